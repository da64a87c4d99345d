//===- EmptyLoops.cpp - Remove loops that only count ----------------------===//
//
// A loop without effects may go if it is sure to end, and nothing uses what it
// computes. A counter with an odd step takes every value in turn, so it is
// enough that some value fails the test.
//
//===----------------------------------------------------------------------===//

#include "DCE.h"

#include "dexmlir/Dialect/HGraph/Transforms/Folding.h"
#include "dexmlir/Support/Counter.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numLoops("dce", "empty loops removed");

namespace {
struct EmptyLoopFinder {
  const ControlFlow &flow;
  const Loop &loop;

  bool contains(Block *block) const {
    return loop.contains(flow.getIndex(block));
  }

  bool isUsedOutside(ValueRange values) const {
    return llvm::any_of(values, [&](Value value) {
      return llvm::any_of(value.getUsers(), [&](Operation *user) {
        return !contains(user->getBlock());
      });
    });
  }

  /// The only edge out of the loop, unless the loop does something.
  mlir::BlockOperand *findSoleExit() const {
    mlir::BlockOperand *exit = nullptr;
    for (unsigned index = loop.header; index < loop.end; ++index) {
      Block *block = flow.getBlock(index);
      for (Operation &op : *block)
        if ((!isRemovable(&op) && !isa<SuspendCheckOp, GotoOp, IfOp>(op)) ||
            isUsedOutside(op.getResults()))
          return nullptr;
      if (isUsedOutside(block->getArguments()))
        return nullptr;
      for (mlir::BlockOperand &edge : block->back().getBlockOperands())
        if (!contains(edge.get()) && std::exchange(exit, &edge))
          return nullptr;
    }
    return exit;
  }

  /// Whether `value` changes by one odd step each time that `test` is passed.
  bool isCounter(Value value, Block *test) const {
    if (auto next = value.getDefiningOp<AddOp>();
        next && getConstant(next.getRhs()))
      value = next.getLhs();
    auto phi = dyn_cast<BlockArgument>(value);
    if (!phi || !isInteger(phi) || phi.getOwner() != flow.getBlock(loop.header))
      return false;
    AddOp step;
    for (Block *latch : phi.getOwner()->getPredecessors()) {
      if (!contains(latch))
        continue;
      auto add = getPhiInput(phi, latch).get().getDefiningOp<AddOp>();
      if (!add || (step && add != step) || !flow.dominates(test, latch))
        return false;
      step = add;
    }
    return step.getLhs() == phi && getConstant(step.getRhs()).value_or(0) % 2;
  }

  bool mustFail(Comparison stays, Block *test) const {
    if (!isCounter(stays.lhs, test) ||
        (!getConstant(stays.rhs) && contains(stays.rhs.getParentBlock())))
      return false;
    Bounds all = Bounds::of(getKind(stays.rhs)), limit = Bounds::of(stays.rhs);
    switch (stays.condition) {
    case Condition::LE:
      return limit.max < all.max;
    case Condition::GE:
      return limit.min > all.min;
    default:
      return stays.condition != Condition::ULE &&
             stays.condition != Condition::UGE;
    }
  }

  /// The edge that the loop is sure to leave by, having done nothing.
  mlir::BlockOperand *find() const {
    mlir::BlockOperand *exit = findSoleExit();
    if (!exit)
      return nullptr;
    Comparison stays = Comparison::of(exit->getOwner());
    if (exit->getOperandNumber() == 0)
      stays = stays.negated();
    Block *test = exit->getOwner()->getBlock();
    return mustFail(stays, test) || mustFail(stays.swapped(), test) ? exit
                                                                    : nullptr;
  }
};
} // namespace

bool hgraph::removeEmptyLoops(MethodOp method, const ControlFlow &flow) {
  bool changed = false;
  for (const Loop &loop : flow.getLoops()) {
    if (!loop.innermost || loop.irreducible)
      continue;
    if (mlir::BlockOperand *exit = EmptyLoopFinder{flow, loop}.find()) {
      ++numLoops;
      Builder builder(method);
      replaceByJump(builder, exit->getOwner(), exit->get());
      changed = true;
    }
  }
  return changed;
}
