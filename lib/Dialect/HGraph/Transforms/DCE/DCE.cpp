//===- DCE.cpp - Remove dead ops and blocks, and merge blocks -------------===//
//
// Folds the branches whose target is known, erases what nothing needs, and
// joins the blocks that are left. It repeats only if that exposed more.
//
//     %unused = add %x, %x
//     if eq %zero, %zero then ^a else ^b
//   ^a:
//     goto ^merge(%x)                        =>    return %x
//   ^b:
//     goto ^merge(%y)
//   ^merge(%p):
//     return %p
//
//===----------------------------------------------------------------------===//

#include "DCE.h"

#include "dexmlir/Dialect/HGraph/Transforms/Folding.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"
#include "dexmlir/Support/Counter.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_DCEPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numBranches("dce", "branches folded");
static Counter numMerged("dce", "blocks merged");
static Counter numBypassed("dce", "empty blocks removed");

/// Each round takes linear time, and more than two are rare.
static constexpr unsigned kMaxRounds = 6;

/// A phi that is left with one input passes it on, so that one walk follows a
/// chain of branches.
static bool foldBranches(MethodOp method, const ControlFlow &flow) {
  Builder builder(method);
  bool folded = false;
  for (auto [index, block] : llvm::enumerate(flow.getBlocks())) {
    Operation *terminator = &block->back();
    if (folded && block->use_empty()) {
      terminator->dropAllReferences();
      continue;
    }
    if (folded && block->hasOneUse() && !flow.isLoopHeader(index))
      for (BlockArgument phi : block->getArguments())
        phi.replaceAllUsesWith(
            getPhiInput(phi, block->getSinglePredecessor()).get());
    if (Block *target = findKnownTarget(terminator)) {
      ++numBranches;
      replaceByJump(builder, terminator, target);
      folded = true;
    }
  }
  return folded;
}

/// Whether the block only hands its phis, and older values, on to another.
static bool isEmpty(Block *block) {
  Operation *jump = &block->front();
  return getOpKind(jump) == OpKind::Goto && jump->getSuccessor(0) != block &&
         llvm::all_of(block->getArguments(), [&](BlockArgument phi) {
           return llvm::all_of(phi.getUsers(),
                               [&](Operation *user) { return user == jump; });
         });
}

/// Sends the edges into an empty block on to its successor, where they can
/// carry the values. Sets `exposed` if a branch is left with one target.
static bool bypass(Block *block, bool &exposed) {
  Operation *jump = &block->front();
  bool changed = false;
  for (mlir::BlockOperand &edge :
       llvm::make_early_inc_range(block->getUses())) {
    Operation *source = edge.getOwner();
    bool isJump = getOpKind(source) == OpKind::Goto;
    if (!isJump && (jump->getNumOperands() || isa<TryOp>(source)))
      continue;
    if (isJump) {
      SmallVector<Value, 8> values(jump->getOperands());
      for (Value &value : values)
        if (auto phi = dyn_cast<BlockArgument>(value);
            phi && phi.getOwner() == block)
          value = source->getOperand(phi.getArgNumber());
      source->setOperands(values);
    }
    edge.set(jump->getSuccessor(0));
    exposed |= !isJump && llvm::all_equal(source->getSuccessors());
    changed = true;
  }
  if (block->use_empty()) {
    ++numBypassed;
    block->erase();
  }
  return changed;
}

static bool joinBlocks(const ControlFlow &flow, bool &exposed) {
  bool changed = false;
  for (unsigned index = 1; index < flow.size(); ++index) {
    Block *block = flow.getBlock(index);
    if (mergeIntoPredecessor(block)) {
      ++numMerged;
      changed = true;
      continue;
    }
    if (!isEmpty(block))
      continue;
    // The loop passes want one way into a loop, and one way round it.
    if (block->hasOneUse() ||
        !flow.isLoopHeader(flow.getIndex(block->back().getSuccessor(0))))
      changed |= bypass(block, exposed);
  }
  return changed;
}

namespace {
struct DCEPass : impl::DCEPassBase<DCEPass> {
  bool dependsOnMethodAlone() const override { return true; }
  Changed run(MethodOp method) override {
    if (method.getBody().hasOneBlock())
      return eraseDeadValues(method) ? Changed::Values : Changed::Nothing;

    const ControlFlow *flow = &getControlFlow();
    bool changed = false;
    auto noteBlocks = [&](bool changedBlocks) {
      if (changedBlocks) {
        changed = true;
        invalidate(Changed::Blocks);
        flow = &getControlFlow();
      }
      return changedBlocks;
    };
    bool exposed = true;
    for (unsigned round = 0; exposed && round < kMaxRounds; ++round) {
      exposed = false;
      noteBlocks(shortenThrows(method, *flow));
      changed |= eliminateRedundantPhis(method) != Changed::Nothing;
      if (noteBlocks(foldBranches(method, *flow)))
        exposed = eliminateRedundantPhis(method) != Changed::Nothing;
      changed |= eraseDeadValues(method);
      noteBlocks(joinBlocks(*flow, exposed));
      exposed |= noteBlocks(threadBranches(method, *flow, facts));
      exposed |= noteBlocks(removeEmptyLoops(method, *flow));
    }
    // The ControlFlow is up to date.
    return changed ? Changed::Values : Changed::Nothing;
  }

  DominatingFacts facts;
};
} // namespace
