//===- Pipelines.cpp - The passes of each level, in order -----------------===//
//
// Side effects, induction and liveness are analyses, which the passes that need
// them ask for.
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Driver/Pipelines.h"

#include "dexmlir/Dialect/HGraph/IR/Ops.h"
#include "dexmlir/Dialect/HGraph/Transforms/Extensions.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/RegAlloc/Machine.h"
#include "dexmlir/RegAlloc/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using mlir::OpPassManager;

/// ART's passes, in ART's order.
static void addO1(OpPassManager &pipeline) {
  pipeline.addPass(createIntrinsicsPass());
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
  pipeline.addPass(createConstantFoldingPass());
  pipeline.addPass(createSimplifyPass());
  pipeline.addPass(createLSEPass());
  pipeline.addPass(createDCEPass());
  pipeline.addPass(createSimplifyPass());
}

/// The simplifier also folds and sharpens.
static void addCleanUp(OpPassManager &pipeline) {
  pipeline.addPass(createFoldStaticsPass());
  pipeline.addPass(createSimplifyPass());
  pipeline.addPass(createDCEPass());
}

static void addO2(OpPassManager &pipeline, unsigned vectorSize) {
  pipeline.addPass(createIntrinsicsPass());
  pipeline.addPass(createFuseConcatenationPass());
  addCleanUp(pipeline);
  InlinePassOptions inlining{.maxCalleeSize = 44,
                             .maxHotCalleeSize = 250,
                             .argumentBonus = 20,
                             .loadFactor = 3,
                             .maxMethodSize = 2000,
                             .maxDepth = 12,
                             .maxGuards = 2,
                             .fuseConcatenation = true};
  pipeline.addPass(createInlinePass(inlining));
  addCleanUp(pipeline);
  pipeline.addPass(createSplitColdPathsPass());
  pipeline.addPass(createSimplifyPass());
  pipeline.addPass(createGVNPass());
  pipeline.addPass(createLSEPass());
  pipeline.addPass(createSinkAllocationsPass());
  pipeline.addPass(createLSEPass());
  addCleanUp(pipeline);

  // Again, for the receivers that were hidden in fields and boxes.
  inlining.maxCalleeSize = 20;
  inlining.maxHotCalleeSize = 60;
  inlining.inlineBoxing = true;
  pipeline.addPass(createInlinePass(inlining));
  addCleanUp(pipeline);

  pipeline.addPass(createSelectPass({.maxArmOps = 2, .maxSelects = 2}));
  pipeline.addPass(createSimplifyPass());
  pipeline.addPass(createGVNPass());
  pipeline.addPass(createLICMPass());
  pipeline.addPass(createUnswitchPass());
  pipeline.addPass(createBCEPass());
  pipeline.addPass(createPeelPass());
  pipeline.addPass(createStrengthReducePass());
  pipeline.addPass(createSimplifyPass());
  pipeline.addPass(createSinkAllocationsPass());
  pipeline.addPass(createLSEPass());
  if (vectorSize)
    pipeline.addPass(createVectorizePass({.vectorSize = vectorSize}));
  addCleanUp(pipeline);
  pipeline.addPass(createThinSuspendChecksPass());
}

static void addOptimizer(OpPassManager &pipeline, const target::Target &target,
                         OptLevel level) {
  if (level == OptLevel::O1)
    addO1(pipeline);
  else
    addO2(pipeline, target.getMachine().vectorSize);
  addExtensions(ExtensionPoint::AfterOptimizer, pipeline);
  target.addSimplifier(pipeline);
  pipeline.addPass(createGVNPass());
}

void dexmlir::buildPipeline(function_ref<OpPassManager &()> beginPhase,
                            const target::Target &target,
                            const PipelineOptions &options, Stage from) {
  if (from < Stage::Lowered) {
    OpPassManager &first = beginPhase();
    first.addPass(
        createBuildSSAPass({.trimEnvironments = options.passes.empty()}));
    addExtensions(ExtensionPoint::AfterSSA, first);
    if (!options.passes.empty())
      (void)mlir::parsePassPipeline(options.passes, first);
    else if (options.level != OptLevel::O0)
      addOptimizer(first, target, options.level);
  }
  OpPassManager &pipeline = beginPhase();
  if (from < Stage::Lowered)
    pipeline.addPass(regalloc::createPrepareForAllocationPass());
  if (from < Stage::Allocated)
    pipeline.addPass(
        regalloc::createLinearScanPass({.registers = options.registers}));
  // The code generator trusts an allocation, and this one is not ours.
  if (options.checkAllocation || from == Stage::Allocated)
    pipeline.addPass(regalloc::createCheckAllocationPass());
}

void dexmlir::registerPasses() {
  registerTransformPasses();
  regalloc::registerPasses();
  target::registerTargetPasses();
}

void dexmlir::registerPipelines(
    std::function<const target::Target &()> getTarget) {
  auto add = [&](StringRef name, StringRef summary, OptLevel level) {
    mlir::PassPipelineRegistration<>(name, summary, [=](OpPassManager &outer) {
      bool isOnMethods = outer.getOpName() == MethodOp::getOperationName();
      OpPassManager &inner = isOnMethods ? outer : outer.nest<MethodOp>();
      buildPipeline([&]() -> OpPassManager & { return inner; }, getTarget(),
                    {.level = level});
    });
  };
  add("hgraph-O0", "Build SSA and allocate registers", OptLevel::O0);
  add("hgraph-O1", "Run ART's pipeline and allocate registers", OptLevel::O1);
  add("hgraph-O2", "Run every optimization and allocate registers",
      OptLevel::O2);
}
