//===- Joining.h - Making one instruction of several ops --------*- C++ -*-===//
//
// What the targets' simplifiers share.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_TARGET_JOINING_H
#define DEXMLIR_TARGET_JOINING_H

#include "dexmlir/Dialect/HGraph/IR/Intrinsics.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"

namespace dexmlir::target {

inline bool is(Operation *op, hgraph::OpKind kind) {
  return op && hgraph::getOpKind(op) == kind;
}

/// The op that defines the operand, if `user` can take all of its work.
inline Operation *getOwnOperand(Operation *user, unsigned index) {
  Value operand = user->getOperand(index);
  Operation *op = operand.getDefiningOp();
  return op && op->getBlock() == user->getBlock() && operand.hasOneUse()
             ? op
             : nullptr;
}

/// Puts an intrinsic in the place of `op`, and erases `parts`: users first.
void join(hgraph::Builder &builder, Operation *op, hgraph::Intrinsic intrinsic,
          ArrayRef<Value> inputs, ArrayRef<Operation *> parts);

/// Makes `intrinsic(a, b)` of a bitwise `a op ~b`, if `op` is one.
bool joinComplement(hgraph::Builder &builder, Operation *op,
                    hgraph::Intrinsic intrinsic);

/// Offers each op to `visit`, which may join it and tells whether it changed
/// anything. Users come first, so that the largest pattern wins.
template <typename Visitor>
hgraph::Changed joinBackwards(hgraph::MethodOp method, Visitor visit) {
  hgraph::Builder builder(method);
  bool changed = false;
  for (Block &block : method.getBody()) {
    for (Operation *op = &block.back(); op; op = op->getPrevNode()) {
      Operation *after = op->getNextNode();
      if (!visit(builder, op))
        continue;
      changed = true;
      if (after)
        op = after->getPrevNode();
    }
  }
  return changed ? hgraph::Changed::Values : hgraph::Changed::Nothing;
}

} // namespace dexmlir::target

#endif // DEXMLIR_TARGET_JOINING_H
