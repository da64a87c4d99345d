//===- CloneBlocks.h - Copies a part of a method ----------------*- C++ -*-===//

#ifndef DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_CLONEBLOCKS_H
#define DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_CLONEBLOCKS_H

#include "dexmlir/Dialect/HGraph/IR/Builder.h"
#include "mlir/IR/IRMapping.h"

namespace dexmlir::hgraph {

/// Which of the copied blocks will be entered from outside the copy.
enum class Entries : bool { First, Any };

/// Copies the blocks, which are in reverse post order, to the end of the
/// method. The copy has the same exits and, as yet, no entry. A value that may
/// now come from either goes through a local, so call promoteLocals() once the
/// copy is reachable.
void cloneBlocks(Builder &builder, ArrayRef<Block *> originals, Entries entries,
                 mlir::IRMapping &copies);

} // namespace dexmlir::hgraph

#endif // DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_CLONEBLOCKS_H
