//===- Peel.cpp - Runs a loop's first iteration before it -----------------===//
//
//                                      if (0 < n) {
//   for (i = 0; i < n; i++)              count++; sum += p.x;
//     { count++; sum += p.x; }   =>      for (i = 1; i < n; i++) // p is not
//     null
//                                          { count++; sum += p.x; }
//                                      }
//
//===----------------------------------------------------------------------===//

#include "../CloneBlocks.h"
#include "HotLoops.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"
#include "dexmlir/Support/Counter.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_PEELPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numPeeled("peel", "loops peeled");

static constexpr unsigned kMaxCopies = 6;

/// Whether each iteration repeats a check that only the first can fail.
static bool hasInvariantCheck(const HotLoop &hot) {
  unsigned latch = hot.flow.getPredecessors(hot.loop.header).back();
  for (unsigned block : llvm::seq(hot.loop.header, hot.loop.end))
    if (hot.flow.dominates(block, latch))
      for (Operation &op : *hot.flow.getBlock(block))
        if (hasFlag(&op, Forwards) &&
            llvm::none_of(getInputs(&op), [&](Value input) {
              return hot.isDefinedInside(input);
            }))
          return true;
  return false;
}

/// Beside a call, a check costs nothing, and no load could leave the loop.
static bool makesCalls(const HotLoop &hot) {
  return llvm::any_of(
      llvm::seq(hot.loop.header, hot.loop.end), [&](unsigned block) {
        return hot.oftenRuns(block) &&
               !hot.flow.getBlock(block)->getOps<InvokeOp>().empty();
      });
}

static void peel(MethodOp method, const HotLoop &hot) {
  GotoOp entry = hot.entry;
  Block *header = entry.getTarget();
  Builder builder(method);
  mlir::IRMapping copies;
  cloneBlocks(builder, hot.flow.getBlocks(hot.loop), Entries::First, copies);
  Block *first = copies.lookup(header);
  first->replaceAllUsesWith(header);
  entry->setSuccessor(first, 0);
  promoteLocals(method);
  ++numPeeled;
}

namespace {
struct PeelPass : impl::PeelPassBase<PeelPass> {
  Changed run(MethodOp method) override {
    if (method.getBody().hasOneBlock() || getControlFlow().getLoops().empty())
      return Changed::Nothing;
    llvm::SmallPtrSet<Block *, 4> peeled;
    auto peelOnce = [&](const HotLoop &hot) {
      if (!hasInvariantCheck(hot) || makesCalls(hot) ||
          !peeled.insert(hot.flow.getBlock(hot.loop.header)).second)
        return false;
      peel(method, hot);
      return true;
    };
    return copyHotLoops(method, kMaxCopies, peelOnce) ? Changed::Blocks
                                                      : Changed::Nothing;
  }
};
} // namespace
