//===- Vectors.h - The rule on the lives of vectors -------------*- C++ -*-===//

#ifndef DEXMLIR_LIB_DIALECT_HGRAPH_IR_VECTORS_H
#define DEXMLIR_LIB_DIALECT_HGRAPH_IR_VECTORS_H

#include "dexmlir/Dialect/HGraph/IR/Ops.h"

namespace dexmlir::hgraph {

/// Fails if a vector that the block uses is live where it would be damaged.
LogicalResult verifyVectorLives(Block &block);

} // namespace dexmlir::hgraph

#endif // DEXMLIR_LIB_DIALECT_HGRAPH_IR_VECTORS_H
