//===- Pipelines.cpp - The passes of each level, in order -----------------===//
//
// Side effects, induction and liveness are analyses, which the passes that need
// them ask for.
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Driver/Pipelines.h"

#include "dexmlir/Dialect/HGraph/IR/Ops.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/RegAlloc/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using mlir::OpPassManager;

static void addOptimizer(OpPassManager &pipeline, const target::Target &target,
                         OptLevel level) {
  pipeline.addPass(createSharpeningPass());
  pipeline.addPass(createConstantFoldingPass());
  pipeline.addPass(createSimplifyPass());
  pipeline.addPass(createDCEPass());

  pipeline.addPass(createInlinePass());

  pipeline.addPass(createSelectPass());
  pipeline.addPass(createConstantFoldingPass());
  pipeline.addPass(createGVNPass());
  pipeline.addPass(createLICMPass());
  pipeline.addPass(createBCEPass());
  if (level == OptLevel::O2)
    pipeline.addPass(createStrengthReducePass());
  pipeline.addPass(createConstantFoldingPass());
  pipeline.addPass(createSimplifyPass());
  pipeline.addPass(createLSEPass());
  pipeline.addPass(createDCEPass());
  pipeline.addPass(createSimplifyPass());

  target.addSimplifier(pipeline);
  pipeline.addPass(createGVNPass());
}

void dexmlir::buildPipeline(OpPassManager &pipeline,
                            const target::Target &target,
                            const PipelineOptions &options, Stage from) {
  if (from < Stage::Lowered) {
    pipeline.addPass(createBuildSSAPass());
    if (options.level != OptLevel::O0)
      addOptimizer(pipeline, target, options.level);
    pipeline.addPass(regalloc::createPrepareForAllocationPass());
  }
  if (from < Stage::Allocated)
    pipeline.addPass(
        regalloc::createLinearScanPass({.registers = options.registers}));
  // The code generator trusts an allocation, and this one is not ours.
  if (options.checkAllocation || from == Stage::Allocated)
    pipeline.addPass(regalloc::createCheckAllocationPass());
}

void dexmlir::registerPassesAndPipelines(
    std::function<const target::Target &()> getTarget) {
  registerTransformPasses();
  regalloc::registerPasses();

  auto add = [&](StringRef name, StringRef summary, OptLevel level) {
    mlir::PassPipelineRegistration<>(name, summary, [=](OpPassManager &outer) {
      bool isOnMethods = outer.getOpName() == MethodOp::getOperationName();
      buildPipeline(isOnMethods ? outer : outer.nest<MethodOp>(), getTarget(),
                    {.level = level});
    });
  };
  add("hgraph-O0", "Build SSA and allocate registers", OptLevel::O0);
  add("hgraph-O1", "Run ART's pipeline and allocate registers", OptLevel::O1);
  add("hgraph-O2", "Run every optimization and allocate registers",
      OptLevel::O2);
}
