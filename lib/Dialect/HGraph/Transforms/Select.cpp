//===- Select.cpp - Turn diamonds without side effects into selects -------===//
//
// Both arms are computed before the test, so they must be short and unable to
// fault. Inner diamonds go first, and so may become arms of outer ones.
//
//     if lt %x, %zero then ^a else ^b
//   ^a:
//     %n = neg %r                            %n = neg %r
//     goto ^merge(%n)                  =>    %s = add %r, %k
//   ^b:                                      %p = select lt %x, %zero
//     %s = add %r, %k                               then %n else %s
//     goto ^merge(%s)
//   ^merge(%p):
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Dialect/HGraph/Analysis/Comparison.h"
#include "dexmlir/Dialect/HGraph/Transforms/Folding.h"
#include "dexmlir/Dialect/HGraph/Transforms/MethodPass.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Support/Counter.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_SELECTPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numDiamonds("select", "branches removed");
static Counter numSelects("select", "selects made");

/// A longer merge block cannot become an arm, so joining it is left to DCE.
static constexpr unsigned kMaxMergedOps = 8;

static bool isSpeculatable(OpKind kind) {
  return kind >= OpKind::Add && kind <= OpKind::Select && kind != OpKind::Div &&
         kind != OpKind::Rem;
}

/// The processor predicts such a branch, which then costs less than a select.
static bool isBiased(IfOp branch) {
  constexpr int64_t kOdds = 30;
  auto [rare, usual] =
      std::minmax({branch.getTrueWeight(), branch.getFalseWeight()});
  return rare * kOdds < usual;
}

namespace {
struct SelectPass : impl::SelectPassBase<SelectPass> {
  using Base::Base;

  bool isArm(Block *block) const {
    if (!block->hasOneUse())
      return false;
    unsigned cost = 0;
    for (Operation &op : block->without_terminator())
      if (!isConstantLike(&op) && getOpKind(&op) != OpKind::Env &&
          (!isSpeculatable(getOpKind(&op)) || ++cost > maxArmOps))
        return false;
    return isa<GotoOp, ReturnOp>(block->back());
  }

  bool isDiamond(Block *first, Block *second) const {
    if (!isArm(first) || !isArm(second))
      return false;
    Operation *firstEnd = &first->back(), *secondEnd = &second->back();
    if (!llvm::equal(firstEnd->getSuccessors(), secondEnd->getSuccessors()))
      return false;
    unsigned differences = 0;
    for (auto [lhs, rhs] :
         llvm::zip_equal(firstEnd->getOperands(), secondEnd->getOperands()))
      differences += !isSameValue(lhs, rhs);
    return differences <= maxSelects;
  }

  static void flatten(Builder &builder, IfOp branch) {
    Block *block = branch->getBlock();
    Block *arms[] = {branch.getTrueTarget(), branch.getFalseTarget()};
    Operation *end = &arms[0]->back(), *otherEnd = &arms[1]->back();
    Comparison test = Comparison::of(branch);
    branch.erase();
    block->getOperations().splice(block->end(), arms[1]->getOperations(),
                                  arms[1]->begin(), otherEnd->getIterator());
    block->getOperations().splice(block->end(), arms[0]->getOperations());

    builder.before(end);
    for (auto [operand, other] :
         llvm::zip_equal(end->getOpOperands(), otherEnd->getOperands())) {
      if (isSameValue(operand.get(), other))
        continue;
      ++numSelects;
      operand.set(builder.select(test.condition, test.lhs, test.rhs,
                                 operand.get(), other));
    }
    for (Block *arm : arms)
      arm->erase();
    if (end->getNumSuccessors() &&
        llvm::hasNItemsOrLess(*end->getSuccessor(0), kMaxMergedOps))
      mergeIntoPredecessor(end->getSuccessor(0));
  }

  Changed run(MethodOp method) override {
    if (method.getBody().hasOneBlock())
      return Changed::Nothing;
    Builder builder(method);
    Changed changed = Changed::Nothing;
    // Backwards, since flatten() erases only blocks later than the branch.
    for (Block *block : llvm::reverse(getControlFlow().getBlocks())) {
      auto branch = dyn_cast<IfOp>(block->back());
      if (!branch || isBiased(branch) ||
          !isDiamond(branch.getTrueTarget(), branch.getFalseTarget()))
        continue;
      ++numDiamonds;
      flatten(builder, branch);
      changed = Changed::Blocks;
    }
    return changed;
  }
};
} // namespace
