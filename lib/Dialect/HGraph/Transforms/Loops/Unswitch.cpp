//===- Unswitch.cpp - Moves invariant branches out of loops ---------------===//
//
//                                      if (latin1)
//   for (i = 0; i < n; i++)              for (i = 0; i < n; i++) use(bytes[i]);
//     use(latin1 ? bytes[i]      =>    else
//                : chars[i]);            for (i = 0; i < n; i++) use(chars[i]);
//
//===----------------------------------------------------------------------===//

#include "../CloneBlocks.h"
#include "HotLoops.h"
#include "dexmlir/Dialect/HGraph/Transforms/Folding.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"
#include "dexmlir/Support/Counter.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_UNSWITCHPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numUnswitched("unswitch", "branches moved");

static constexpr unsigned kMaxCopies = 6;

/// The most frequent branch of the loop that always goes the same way.
static IfOp findInvariantBranch(const HotLoop &hot) {
  IfOp best;
  float mostRuns = 0;
  for (unsigned block : llvm::seq(hot.loop.header, hot.loop.end)) {
    auto branch = dyn_cast<IfOp>(hot.flow.getBlock(block)->back());
    if (branch && hot.oftenRuns(block) && hot.frequency.get(block) > mostRuns &&
        !hot.isDefinedInside(branch.getLhs()) &&
        !hot.isDefinedInside(branch.getRhs()) &&
        llvm::all_of(hot.flow.getSuccessors(block), [&](unsigned target) {
          return hot.loop.contains(target);
        })) {
      best = branch;
      mostRuns = hot.frequency.get(block);
    }
  }
  return best;
}

static bool unswitch(MethodOp method, const HotLoop &hot) {
  IfOp branch = findInvariantBranch(hot);
  if (!branch)
    return false;
  GotoOp entry = hot.entry;
  Block *header = entry.getTarget(), *preheader = entry->getBlock();
  for (Value input : branch->getOperands())
    if (Operation *constant = input.getDefiningOp();
        constant && hot.loop.contains(hot.flow.getIndex(constant->getBlock())))
      constant->moveBefore(entry);

  Builder builder(method);
  mlir::IRMapping copies;
  cloneBlocks(builder, hot.flow.getBlocks(hot.loop), Entries::First, copies);
  Block *ifTrue = preheader->splitBlock(entry),
        *ifFalse = builder.createBlock();
  builder.atEnd(ifFalse).jump(copies.lookup(header),
                              SmallVector<Value>(entry.getValues()));
  builder.atEnd(preheader).copy(branch, {branch.getLhs(), branch.getRhs()},
                                {ifTrue, ifFalse});

  Operation *twin = &copies.lookup(branch->getBlock())->back();
  replaceByJump(builder, twin, twin->getSuccessor(1));
  replaceByJump(builder, branch, branch.getTrueTarget());
  promoteLocals(method);
  ++numUnswitched;
  return true;
}

namespace {
struct UnswitchPass : impl::UnswitchPassBase<UnswitchPass> {
  Changed run(MethodOp method) override {
    if (method.getBody().hasOneBlock() || getControlFlow().getLoops().empty())
      return Changed::Nothing;
    return copyHotLoops(
               method, kMaxCopies,
               [&](const HotLoop &hot) { return unswitch(method, hot); })
               ? Changed::Blocks
               : Changed::Nothing;
  }
};
} // namespace
