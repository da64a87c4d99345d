//===- dex-opt.cpp - Runs passes on hgraph IR -----------------------------===//

#include "dexmlir/Dialect/HGraph/IR/ClassOps.h"
#include "dexmlir/Driver/CommandLine.h"
#include "dexmlir/Driver/Files.h"
#include "dexmlir/Driver/Inspector.h"
#include "dexmlir/Driver/Messages.h"
#include "dexmlir/Driver/Pipelines.h"
#include "dexmlir/Driver/Program.h"
#include "dexmlir/Driver/ReadIR.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace dexmlir;
namespace cl = llvm::cl;

static Options options;
static cl::cat ours(getOptionCategory());
static cl::opt<std::string> inputPath(cl::Positional, ours, cl::init("-"),
                                      cl::desc("<input>"));
static cl::opt<std::string> outputPath("o", ours, cl::init("-"),
                                       cl::value_desc("file"),
                                       cl::desc("Where to write the output"));
/// The one that pipelines are built for.
static const target::Target *currentTarget;

/// The others stay as declarations, and the inliner has its copies of them.
static void keepChosenMethods(mlir::ModuleOp module, Program &program,
                              Inspector &inspector) {
  for (Operation &op : llvm::make_early_inc_range(*module.getBody()))
    if (auto method = dyn_cast<hgraph::MethodOp>(op);
        !method || !inspector.isChosen(*method.getMethod()))
      op.erase();
  hgraph::exportClasses(module, [&](const Class *definition) {
    return program.getVerifier().getError(definition);
  });
}

namespace {
/// Loads the module as a program, and then runs the passes of the command line.
/// It wraps them because `--pass-pipeline` replaces whatever came before it.
class WithProgramPass
    : public mlir::PassWrapper<WithProgramPass,
                               mlir::OperationPass<mlir::ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(WithProgramPass)

  WithProgramPass(const mlir::MlirOptMainConfig &config, Inspector &inspector,
                  mlir::OpPassManager replayed, bool mayInline)
      : config(config), inspector(inspector), replayed(std::move(replayed)),
        mayInline(mayInline) {}

  StringRef getName() const override { return "WithProgram"; }
  void getDependentDialects(mlir::DialectRegistry &registry) const override {
    registry.insert<hgraph::HGraphDialect>();
  }
  void runOnOperation() override {
    Program program(getContext(), options);
    if (reportOutcome(program.load(getOperation(), mayInline)))
      return signalPassFailure();
    if (inspector.isSelective())
      keepChosenMethods(getOperation(), program, inspector);
    // Only now is the module's own target known.
    llvm::SaveAndRestore restore(currentTarget, &program.getTarget());
    auto pipeline = mlir::PassManager::on<mlir::ModuleOp>(
        &getContext(), mlir::PassManager::Nesting::Implicit);
    if (!replayed.empty())
      static_cast<mlir::OpPassManager &>(pipeline) = replayed;
    if (failed(config.setupPassPipeline(pipeline)) ||
        failed(runPipeline(pipeline, getOperation())))
      return signalPassFailure();
    for (auto method : getOperation().getOps<hgraph::MethodOp>())
      if (failed(inspector.drawResult(method)))
        return signalPassFailure();
    // The pipeline has verified what it changed; this spares a second round.
    markAllAnalysesPreserved();
  }

private:
  const mlir::MlirOptMainConfig &config;
  Inspector &inspector;
  mlir::OpPassManager replayed;
  bool mayInline;
};
} // namespace

static bool mentions(const mlir::OpPassManager &pipeline, StringRef word) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  pipeline.printAsTextualPipeline(stream);
  return StringRef(text).contains(word);
}

int main(int argc, char **argv) {
  llvm::InitLLVM initialization(argc, argv);
  mlir::DialectRegistry registry;
  registry.insert<hgraph::HGraphDialect>();
  CommandLine commandLine({argv, size_t(argc)});
  registerProgramOptions(options);
  registerPipelines([]() -> const target::Target & { return *currentTarget; });
  mlir::registerCLIOptions("dex-opt", registry);
  commandLine.parse(options, "Runs passes on hgraph IR.\n");

  // The IR may replace its input, since it is written only at the end.
  if (Error error = checkOutputs(options, {}, inputPath.getValue()))
    return reportOutcome(std::move(error));
  if (Error error = checkOutputs(options, {outputPath}, {}))
    return reportOutcome(std::move(error));
  Expected<Inspector> inspector = Inspector::create(options.inspection);
  if (!inspector)
    return reportOutcome(inspector.takeError());
  inspector->setFocused(true);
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
    bool mayInline = mentions(manager, "hgraph-inline");
    if (options.inspection.needsOrder() || given.shouldEmitRemarks() ||
        mentions(manager, "hgraph-print-") ||
        mentions(manager, "print-phis=true"))
      manager.getContext()->disableMultithreading();
    inspector->watch(manager);
    manager.clear();
    manager.addPass(std::make_unique<WithProgramPass>(given, *inspector,
                                                      replayed, mayInline));
    return success();
  });

  auto input = readIR(inputPath);
  if (!input)
    return reportOutcome(input.takeError());
  auto optimize = [&](raw_ostream &stream) -> Error {
    if (failed(mlir::MlirOptMain(stream, std::move(*input), registry, config)))
      return llvm::make_error<ReportedError>();
    stream.flush();
    return inspector->finish();
  };
  // What passes print on standard output stays in order with the IR.
  return reportOutcome(outputPath == "-" ? optimize(llvm::outs())
                                         : writeOutput(outputPath, optimize));
}
