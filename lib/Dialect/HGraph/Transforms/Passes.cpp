//===- Passes.cpp - Registers the passes ----------------------------------===//

#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"

namespace dexmlir::hgraph {
#define GEN_PASS_REGISTRATION
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"

void registerTransformPasses() { registerHGraphPasses(); }
} // namespace dexmlir::hgraph
