//===- dex-opt.cpp - Runs passes on hgraph IR -----------------------------===//

#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Dialect/HGraph/IR/ClassOps.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Driver/Toolchain.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/ToolOutputFile.h"

using namespace dexmlir;
namespace cl = llvm::cl;

static cl::opt<bool>
    noCoreLibrary("no-core-library",
                  cl::desc("Know only the root classes and the module's own"));
static cl::opt<bool>
    wholeProgram("whole-program",
                 cl::desc("Assume that no other object adds subclasses"));

namespace {
/// Fills the class table, and then runs the passes of the command line. It
/// wraps them because `--pass-pipeline` replaces whatever came before it.
class WithClassesPass
    : public mlir::PassWrapper<WithClassesPass, mlir::OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(WithClassesPass)

  explicit WithClassesPass(const mlir::OpPassManager &pipeline)
      : pipeline(pipeline) {}

  StringRef getName() const override { return "WithClasses"; }
  void getDependentDialects(mlir::DialectRegistry &registry) const override {
    registry.insert<hgraph::HGraphDialect>();
    pipeline.getDependentDialects(registry);
  }
  void runOnOperation() override {
    if (failed(fillTable()) || failed(runPipeline(pipeline, getOperation())))
      signalPassFailure();
  }

private:
  LogicalResult fillTable() {
    ClassTable &table =
        getContext().getLoadedDialect<hgraph::HGraphDialect>()->getClassTable();
    std::string core = getSupportPath("core");
    if (!noCoreLibrary && llvm::sys::fs::is_directory(core))
      if (Error error = table.addCoreLibrary(core))
        return mlir::emitError(getOperation()->getLoc(),
                               toString(std::move(error)));
    if (wholeProgram)
      table.assumeWholeProgram();
    auto module = dyn_cast<mlir::ModuleOp>(getOperation());
    return module ? hgraph::loadClasses(module) : success();
  }

  mlir::OpPassManager pipeline;
};
} // namespace

int main(int argc, char **argv) {
  llvm::InitLLVM initialization(argc, argv);
  mlir::DialectRegistry registry;
  registry.insert<hgraph::HGraphDialect>();
  hgraph::registerTransformPasses();
  auto [inputPath, outputPath] = mlir::registerAndParseCLIOptions(
      argc, argv, "hgraph optimizer\n", registry);

  const auto options = mlir::MlirOptMainConfig::createFromCLOptions();
  if (options.shouldListPasses() || options.shouldShowDialects())
    return mlir::asMainReturnCode(mlir::MlirOptMain(
        llvm::outs(), llvm::MemoryBuffer::getMemBuffer(""), registry, options));
  mlir::MlirOptMainConfig config = options;
  config.setPassPipelineSetupFn([&](mlir::PassManager &manager) {
    if (failed(options.setupPassPipeline(manager)))
      return failure();
    auto wrapper = std::make_unique<WithClassesPass>(manager);
    manager.clear();
    manager.addPass(std::move(wrapper));
    return success();
  });

  std::string message;
  auto input = mlir::openInputFile(inputPath, &message);
  auto output = input ? mlir::openOutputFile(outputPath, &message) : nullptr;
  if (!output)
    return reportOutcome("dex-opt", llvm::createStringError(message));
  if (failed(
          mlir::MlirOptMain(output->os(), std::move(input), registry, config)))
    return EXIT_FAILURE;
  output->keep();
  return EXIT_SUCCESS;
}
