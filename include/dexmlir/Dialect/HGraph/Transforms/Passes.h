//===- Passes.h - SSA construction and the optimizer ------------*- C++ -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_PASSES_H
#define DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_PASSES_H

#include "mlir/Pass/Pass.h"

namespace dexmlir::hgraph {

#define GEN_PASS_DECL
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"

/// Makes the passes of Passes.td known by name.
void registerTransformPasses();

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_PASSES_H
