//===- PhiElimination.cpp - Remove dead and redundant phis ----------------===//
//
// A phi is dead if only environments and other dead phis use it, and redundant
// if it merges a single value. Here %i is dead and %p is redundant:
//
//   ^loop(%i: i32, %p: i32):                    ^loop:
//     %e = env pc 2 [v0 = %i, v1 = %p]    =>      %e = env pc 2 [v1 = %a]
//     use %p                                      use %a
//     goto ^loop(%b, %p)                          goto ^loop
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"
#include "dexmlir/Support/Counter.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_DEADPHISPASS
#define GEN_PASS_DEF_REDUNDANTPHISPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numDead("dead-phis", "phis removed");
static Counter numRedundant("redundant-phis", "phis removed");

using PhiSet = llvm::SmallDenseSet<Value, 16>;

static SmallVector<BlockArgument, 16> collectPhis(MethodOp method) {
  SmallVector<BlockArgument, 16> phis;
  for (Block &block : llvm::drop_begin(method.getBody()))
    llvm::append_range(phis, block.getArguments());
  return phis;
}

/// The phi that this use is an input of, or null.
static BlockArgument getFedPhi(OpOperand &use) {
  Operation *user = use.getOwner();
  if (!isa<GotoOp, TryOp>(user))
    return {};
  Block *target = user->getSuccessor(user->getNumSuccessors() - 1);
  return target->getArgument(use.getOperandNumber());
}

static Changed eraseAll(MethodOp method, const PhiSet &doomed) {
  if (doomed.empty())
    return Changed::Nothing;
  llvm::BitVector erased;
  for (Block &block : method.getBody()) {
    erased.clear();
    for (BlockArgument phi : block.getArguments())
      erased.push_back(doomed.contains(phi));
    if (erased.none())
      continue;
    // Doomed phis of other blocks may still have these as inputs.
    for (unsigned index : erased.set_bits())
      block.getArgument(index).dropAllUses();
    erasePhis(&block, erased);
  }
  return Changed::Values;
}

Changed hgraph::eliminateDeadPhis(MethodOp method) {
  auto isStrong = [debuggable = method.getDebuggable()](OpOperand &use) {
    return isEnvironmentUse(use) ? debuggable : !getFedPhi(use);
  };
  PhiSet dead;
  SmallVector<BlockArgument, 16> live;
  for (BlockArgument phi : collectPhis(method)) {
    if (llvm::any_of(phi.getUses(), isStrong))
      live.push_back(phi);
    else
      dead.insert(phi);
  }
  while (!live.empty() && !dead.empty()) {
    BlockArgument phi = live.pop_back_val();
    for (Block *predecessor : phi.getOwner()->getPredecessors())
      if (Value input = getPhiInput(phi, predecessor).get(); dead.erase(input))
        live.push_back(cast<BlockArgument>(input));
  }

  for (Value phi : dead)
    killInEnvironments(phi);
  numDead += dead.size();
  return eraseAll(method, dead);
}

static bool areSame(Value lhs, Value rhs) {
  if (lhs == rhs)
    return true;
  // Constants in the entry block dominate everything, so either will do.
  std::optional<int64_t> bits = getConstant(lhs);
  return bits && bits == getConstant(rhs) &&
         lhs.getParentBlock()->isEntryBlock();
}

/// The one value, other than itself, that the phi merges; or null.
static Value getSoleInput(BlockArgument phi) {
  Value sole;
  for (Block *predecessor : phi.getOwner()->getPredecessors()) {
    Value input = getPhiInput(phi, predecessor).get();
    if (input == phi)
      continue;
    if (!sole)
      sole = input;
    else if (!areSame(sole, input))
      return {};
  }
  return sole;
}

Changed hgraph::eliminateRedundantPhis(MethodOp method) {
  PhiSet redundant;
  SmallVector<BlockArgument, 16> worklist = collectPhis(method);
  std::ranges::reverse(worklist);
  while (!worklist.empty()) {
    BlockArgument phi = worklist.pop_back_val();
    Value sole = redundant.contains(phi) ? Value() : getSoleInput(phi);
    if (!sole)
      continue;
    for (OpOperand &use : phi.getUses())
      if (BlockArgument fed = getFedPhi(use))
        worklist.push_back(fed);
    phi.replaceAllUsesWith(sole);
    redundant.insert(phi);
  }
  numRedundant += redundant.size();
  return eraseAll(method, redundant);
}

namespace {
struct DeadPhisPass : impl::DeadPhisPassBase<DeadPhisPass> {
  Changed run(MethodOp method) override { return eliminateDeadPhis(method); }
};

struct RedundantPhisPass : impl::RedundantPhisPassBase<RedundantPhisPass> {
  Changed run(MethodOp method) override {
    getControlFlow(); // An unreachable predecessor's input does not count.
    return eliminateRedundantPhis(method);
  }
};
} // namespace
