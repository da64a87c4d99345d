//===- Passes.cpp - Registers the passes ----------------------------------===//

#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"

namespace dexmlir::hgraph {
#define GEN_PASS_REGISTRATION
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"

void registerTransformPasses() {
  registerBCEPass();
  registerBuildSSAPass();
  registerConstantFoldingPass();
  registerDCEPass();
  registerDeadPhisPass();
  registerFoldStaticsPass();
  registerGVNPass();
  registerInlinePass();
  registerIntrinsicsPass();
  registerLICMPass();
  registerLSEPass();
  registerPrintControlFlowPass();
  registerPrintInductionPass();
  registerPrintReferenceTypesPass();
  registerPrintSideEffectsPass();
  registerRedundantPhisPass();
  registerSelectPass();
  registerSharpeningPass();
  registerSimplifyPass();
  registerStrengthReducePass();
}
} // namespace dexmlir::hgraph
