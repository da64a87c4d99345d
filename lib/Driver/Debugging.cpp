//===- Debugging.cpp - Finding the guilty pass and replaying it -----------===//

#include "dexmlir/Driver/Debugging.h"

#include "dexmlir/Dex/Names.h"
#include "dexmlir/Driver/Pipelines.h"
#include "mlir/IR/AsmState.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CrashRecoveryContext.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

using PassFilter = std::function<bool(const mlir::Pass &, MethodOp)>;

/// Runs only the passes that `filter` accepts, also those within the inliner.
static void filterPasses(MLIRContext &context, PassFilter filter) {
  context.registerActionHandler(
      [filter = std::move(filter)](function_ref<void()> run,
                                   const mlir::tracing::Action &action) {
        const auto *execution = dyn_cast<mlir::PassExecutionAction>(&action);
        if (!execution ||
            filter(execution->getPass(), cast<MethodOp>(execution->getOp())))
          run();
      });
}

static bool isRequired(const mlir::Pass &pass) {
  return llvm::is_contained<StringRef>(
      {"hgraph-build-ssa", "hgraph-prepare-for-allocation",
       "hgraph-linear-scan", "hgraph-check-allocation"},
      pass.getArgument());
}

PassLimit::PassLimit(MLIRContext &context, unsigned limit) : context(context) {
  filterPasses(context, [=, this](const mlir::Pass &pass, MethodOp method) {
    if (isRequired(pass))
      return true;
    if (count == limit)
      return false;
    ++count;
    lastPass = pass.getArgument();
    lastMethod = method.getMethod();
    return true;
  });
}

PassLimit::~PassLimit() {
  context.registerActionHandler(nullptr);
  if (lastMethod)
    llvm::errs() << "last optimization: " << count << ", " << lastPass << " on "
                 << dex::toUTF8(lastMethod->str()) << '\n';
}

/// Gives the methods that the pipeline works on until it ends, fails or
/// crashes. A crash leaves things in an unknown state, so nothing is freed.
static llvm::DenseSet<const Method *>
findInvolvedMethods(mlir::PassManager &pipeline, mlir::ModuleOp module) {
  llvm::DenseSet<const Method *> involved;
  filterPasses(*module.getContext(), [&](const mlir::Pass &, MethodOp method) {
    involved.insert(method.getMethod()->resolve());
    return true;
  });
  llvm::CrashRecoveryContext::Enable();
  llvm::CrashRecoveryContext().RunSafely([&] {
    for (MethodOp method : module.getOps<MethodOp>())
      if (failed(pipeline.run(method)))
        return;
  });
  llvm::CrashRecoveryContext::Disable();
  module.getContext()->registerActionHandler(nullptr);
  llvm::BuryPointer(&pipeline);
  llvm::BuryPointer(module.getOperation());
  return involved;
}

Error dexmlir::writeReproducer(Program &program,
                               function_ref<bool(const Method &)> wanted,
                               raw_ostream &stream) {
  auto &pipeline = *new mlir::PassManager(&program.getContext(),
                                          MethodOp::getOperationName());
  buildPipeline([&]() -> mlir::OpPassManager & { return pipeline; },
                program.getTarget(), program.getOptions().pipeline);
  std::string passes;
  llvm::raw_string_ostream text(passes);
  pipeline.printAsTextualPipeline(text);

  auto involved =
      findInvolvedMethods(pipeline, program.import(wanted).release());
  if (involved.empty())
    return llvm::createStringError("no method with code matches --method");
  mlir::OwningOpRef<mlir::ModuleOp> module = program.import(
      [&](const Method &method) { return involved.contains(&method); });
  mlir::AsmState state(*module);
  state.attachResourcePrinter(
      "mlir_reproducer", [&](Operation *, mlir::AsmResourceBuilder &builder) {
        builder.buildString("pipeline", "builtin.module(" + passes + ")");
        builder.buildBool("verify_each", true);
      });
  module->print(stream, state);
  return Error::success();
}
