//===- dex-opt.cpp - Runs passes on hgraph IR -----------------------------===//

#include "dexmlir/Driver/Pipelines.h"
#include "dexmlir/Driver/Program.h"
#include "dexmlir/Driver/ReadIR.h"
#include "dexmlir/Driver/Toolchain.h"
#include "dexmlir/Support/Counter.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace dexmlir;

static Options options;
/// The one that pipelines are built for.
static const target::Target *currentTarget;

namespace {
/// Loads the module as a program, and then runs the passes of the command line.
/// It wraps them because `--pass-pipeline` replaces whatever came before it.
class WithProgramPass
    : public mlir::PassWrapper<WithProgramPass,
                               mlir::OperationPass<mlir::ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(WithProgramPass)

  explicit WithProgramPass(const mlir::MlirOptMainConfig &config,
                           mlir::OpPassManager replayed, bool mayInline)
      : config(config), replayed(std::move(replayed)), mayInline(mayInline) {}

  StringRef getName() const override { return "WithProgram"; }
  void getDependentDialects(mlir::DialectRegistry &registry) const override {
    registry.insert<hgraph::HGraphDialect>();
  }
  void runOnOperation() override {
    Program program(getContext(), options);
    if (reportOutcome(program.load(getOperation(), mayInline)))
      return signalPassFailure();
    // Only now is the module's own target known.
    llvm::SaveAndRestore restore(currentTarget, &program.getTarget());
    auto pipeline = mlir::PassManager::on<mlir::ModuleOp>(
        &getContext(), mlir::PassManager::Nesting::Implicit);
    if (!replayed.empty())
      static_cast<mlir::OpPassManager &>(pipeline) = replayed;
    if (failed(config.setupPassPipeline(pipeline)) ||
        failed(runPipeline(pipeline, getOperation())))
      signalPassFailure();
  }

private:
  const mlir::MlirOptMainConfig &config;
  mlir::OpPassManager replayed;
  bool mayInline;
};
} // namespace

static bool hasInliner(const mlir::OpPassManager &pipeline) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  pipeline.printAsTextualPipeline(stream);
  return StringRef(text).contains("hgraph-inline");
}

int main(int argc, char **argv) {
  llvm::InitLLVM initialization(argc, argv);
  mlir::DialectRegistry registry;
  registry.insert<hgraph::HGraphDialect>();
  registerProgramOptions(options);
  registerPasses();
  registerPipelines([]() -> const target::Target & { return *currentTarget; });
  auto [inputPath, outputPath] = mlir::registerAndParseCLIOptions(
      argc, argv, "hgraph optimizer\n", registry);

  auto target = target::createTarget(options.target, options.cpu);
  if (!target)
    return reportOutcome(target.takeError());
  currentTarget = target->get();

  const auto given = mlir::MlirOptMainConfig::createFromCLOptions();
  if (given.shouldListPasses() || given.shouldShowDialects())
    return mlir::asMainReturnCode(mlir::MlirOptMain(
        llvm::outs(), llvm::MemoryBuffer::getMemBuffer(""), registry, given));
  mlir::MlirOptMainConfig config = given;
  config.setPassPipelineSetupFn([&](mlir::PassManager &manager) {
    // So far it holds only the passes that a reproducer names.
    mlir::OpPassManager replayed = manager;
    if (failed(given.setupPassPipeline(manager)))
      return failure();
    bool mayInline = hasInliner(manager);
    manager.clear();
    manager.addPass(
        std::make_unique<WithProgramPass>(given, replayed, mayInline));
    return success();
  });

  auto input = readIR(inputPath);
  if (!input)
    return reportOutcome(input.takeError());
  auto optimize = [&](raw_ostream &stream) -> Error {
    if (failed(mlir::MlirOptMain(stream, std::move(*input), registry, config)))
      return llvm::make_error<ReportedError>();
    return Error::success();
  };
  // What passes print on standard output stays in order with the IR.
  int status =
      reportOutcome(outputPath == "-" ? optimize(llvm::outs())
                                      : writeOutput(outputPath, optimize));
  if (options.printCounters)
    Counter::printAll(llvm::errs());
  return status;
}
