//===- DCE.h - The steps of hgraph-dce --------------------------*- C++ -*-===//

#ifndef DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_DCE_DCE_H
#define DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_DCE_DCE_H

#include "dexmlir/Dialect/HGraph/Analysis/DominatingFacts.h"

namespace dexmlir::hgraph {

/// Whether the op does nothing but give its result.
bool isRemovable(Operation *op);

// Each returns whether it changed anything. All blocks must be reachable.

/// Keeps the blocks and edges as they are.
bool eraseDeadValues(MethodOp method);
/// These may leave blocks unreachable.
bool threadBranches(MethodOp method, const ControlFlow &flow,
                    DominatingFacts &facts);
bool shortenThrows(MethodOp method, const ControlFlow &flow);
bool removeEmptyLoops(MethodOp method, const ControlFlow &flow);

} // namespace dexmlir::hgraph

#endif // DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_DCE_DCE_H
