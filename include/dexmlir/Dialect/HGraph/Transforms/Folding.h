//===- Folding.h - Ops and branches whose result is known -------*- C++ -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_FOLDING_H
#define DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_FOLDING_H

#include "dexmlir/Dialect/HGraph/IR/Builder.h"

namespace dexmlir::hgraph {

/// The constant or operand that the op is sure to give, without throwing; or
/// null. It looks no further than the operands, and changes nothing.
Value foldOp(Builder &builder, Operation *op);

/// An `f32` or `f64` constant. Every NaN becomes Java's own, whatever the host.
Value getReal(Builder &builder, Kind kind, double value);

/// The successor that `hgraph.switch` takes for this value.
Block *getCaseTarget(SwitchOp op, int64_t value);
/// The one successor that an `hgraph.if` or `hgraph.switch` can take, or null.
Block *findKnownTarget(Operation *terminator);
void replaceByJump(Builder &builder, Operation *terminator, Block *target);

/// Erases the block if a goto is the only way into it, and puts its ops in the
/// place of that goto.
bool mergeIntoPredecessor(Block *block);

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_FOLDING_H
