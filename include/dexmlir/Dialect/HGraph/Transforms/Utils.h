//===- Utils.h - Edits that keep a method valid -----------------*- C++ -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_UTILS_H
#define DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_UTILS_H

#include "dexmlir/Dialect/HGraph/IR/Builder.h"
#include "dexmlir/Dialect/HGraph/Transforms/MethodPass.h"

namespace dexmlir::hgraph {

/// Turns the `hgraph.try` after `op`, if there is one, into a goto. That may
/// leave the handler unreachable; the method's ControlFlow then has an edge too
/// many, so its dominators remain safe to use.
Changed removeGuard(Operation *op);

/// Erases the op and its guard, and kills its result in environments. It must
/// have no other use. The op after it may be erased too, if it is a terminator.
Changed eraseOp(Operation *op);
/// Gives the op's uses to `value`, and erases it as eraseOp() does.
Changed replaceOp(Operation *op, Value value);

/// Kills every register that holds `value`.
void killInEnvironments(Value value);

/// Erases the phis, which nothing uses any more, and their inputs.
void erasePhis(Block *block, const llvm::BitVector &phis);

/// Puts a new block on an edge of an `hgraph.if` or `hgraph.switch`.
Block *splitEdge(Builder &builder, mlir::BlockOperand &edge);

/// The number of those that will become code.
unsigned countOps(ArrayRef<Block *> blocks);

/// A vector can neither pass through a local nor live across an allocation.
bool hasVectors(MethodOp method);

/// Returns whether there were any.
bool eraseUnreachableBlocks(MethodOp method, const ControlFlow &flow);

/// Removes the locals that a pass has added to a method in SSA form, which is
/// the easy way to merge several definitions of a value. May change blocks.
void promoteLocals(MethodOp method);

/// `hgraph-dead-phis` and `hgraph-redundant-phis`, for other passes to call.
Changed eliminateDeadPhis(MethodOp method);
Changed eliminateRedundantPhis(MethodOp method);

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_UTILS_H
