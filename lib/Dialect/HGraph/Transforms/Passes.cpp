//===- Passes.cpp - Registers the passes ----------------------------------===//

#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"

namespace dexmlir::hgraph {
#define GEN_PASS_REGISTRATION
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"

void registerTransformPasses() {
  registerBuildSSAPass();
  registerConstantFoldingPass();
  registerDCEPass();
  registerDeadPhisPass();
  registerInlinePass();
  registerPrintControlFlowPass();
  registerPrintReferenceTypesPass();
  registerRedundantPhisPass();
  registerSelectPass();
  registerSharpeningPass();
  registerSimplifyPass();
}
} // namespace dexmlir::hgraph
