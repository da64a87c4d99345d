//===- BCE.cpp - Bounds-check elimination ---------------------------------===//
//
// First removes each check that constants, dominating tests and induction prove
// (see RangeProver). An innermost loop that still has checks with a linear
// index is then versioned:
//
//   for (i = 0; i < n; i++)          if (a != null && 0 < n <= a.length)
//     s += a[i];                =>     for (i = 0; i < n; i++) s += a[i]; //
//     bare
//                                    else
//                                      for (i = 0; i < n; i++) s += a[i];
//
//===----------------------------------------------------------------------===//

#include "LoopVersioning.h"
#include "RangeProver.h"
#include "dexmlir/Dialect/HGraph/Analysis/BlockFrequency.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Dialect/HGraph/Transforms/Remarks.h"
#include "dexmlir/Support/Counter.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_BCEPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numProved("bce", "checks proved");
static Counter numUnproved("bce", "checks not proved");
static Counter numVersioned("bce", "loops versioned");
static Counter numMoved("bce", "checks moved before their loop");

/// Each versioning analyses the method anew.
static constexpr unsigned kMaxVersionedLoops = 24;
/// Beside a larger body, the checks cost too little to be worth a copy.
static constexpr unsigned kMaxOpsForEachCheck = 60, kMaxLoopSize = 600;

namespace {
class BCEPass : public impl::BCEPassBase<BCEPass> {
  Changed run(MethodOp method) override;
  Changed removeProvedChecks(ArrayRef<BoundsCheckOp> checks);
  /// Returns whether it found one.
  bool versionNextLoop(MethodOp method);

  /// The headers of the innermost loops that may be worth versioning.
  llvm::SmallPtrSet<Block *, 8> candidates;
  DominatingFacts facts;
};
} // namespace

Changed BCEPass::removeProvedChecks(ArrayRef<BoundsCheckOp> checks) {
  const ControlFlow &flow = getControlFlow();
  RangeProver prover(flow, flow.getLoops().empty()
                               ? nullptr
                               : &getAnalysis<InductionAnalysis>());
  SmallVector<BoundsCheckOp> proved;
  for (BoundsCheckOp check : checks) {
    if (prover.prove(check.getInput(), check.getLength(), -1, check) &&
        prover.prove(nullptr, check.getInput(), 0, check)) {
      proved.push_back(check);
      continue;
    }
    ++numUnproved;
    const Loop *loop = flow.getLoop(flow.getIndex(check->getBlock()));
    if (loop && loop->innermost && !loop->irreducible)
      candidates.insert(flow.getBlock(loop->header));
    else
      remarkMissed("bce", check,
                   "nothing proves the index, and it is not in an innermost "
                   "loop with one entry");
  }

  // Only now, since each check is a fact for those that it dominates.
  Changed changed = Changed::Nothing;
  for (BoundsCheckOp check : proved)
    changed |= replaceOp(check, check.getInput());
  numProved += proved.size();
  return changed;
}

/// Whether the loop may well end before the tests have paid: a search does.
static bool isLikelyShort(const ControlFlow &flow,
                          const BlockFrequency &frequency, const Loop &loop) {
  constexpr float kFewestTrips = 4.5;
  unsigned numExits = 0;
  bool isMeasured = false;
  for (unsigned block : llvm::seq(loop.header, loop.end)) {
    for (unsigned target : flow.getSuccessors(block)) {
      if (loop.contains(target) || frequency.isCold(target))
        continue;
      ++numExits;
      isMeasured |= !getWeights(&flow.getBlock(block)->back()).empty();
    }
  }
  return isMeasured ? frequency.getTripCount(loop) < kFewestTrips
                    : numExits > 1;
}

bool BCEPass::versionNextLoop(MethodOp method) {
  // A debugger would put a line's breakpoint in only one of the copies.
  if (method.getDebuggable())
    return false;
  const ControlFlow &flow = getControlFlow();
  facts.reset(method, flow);
  facts.learnAll();
  for (const Loop &loop : flow.getLoops()) {
    if (!candidates.erase(flow.getBlock(loop.header)) ||
        !getLoopEntry(flow, loop))
      continue;
    LoopVersioning versioning(
        method, flow, *getAnalysis<InductionAnalysis>().get(loop), facts);
    unsigned numChecks = versioning.plan();
    if (!numChecks)
      continue;
    if (countOps(flow.getBlocks(loop)) >
        std::min(kMaxLoopSize, numChecks * kMaxOpsForEachCheck)) {
      remarkMissed("bce", &flow.getBlock(loop.header)->front(),
                   "the loop is too large to copy");
      continue;
    }
    BlockFrequency frequency;
    frequency.compute(flow, BlockFrequency::Calls::Ordinary);
    if (isLikelyShort(flow, frequency, loop)) {
      remarkMissed("bce", &flow.getBlock(loop.header)->front(),
                   "the loop may end too soon to be worth its tests");
      continue;
    }
    versioning.apply();
    ++numVersioned;
    numMoved += numChecks;
    return true;
  }
  return false;
}

Changed BCEPass::run(MethodOp method) {
  SmallVector<BoundsCheckOp> checks;
  for (Block *block : getControlFlow().getBlocks())
    for (Operation &op : *block)
      if (getOpKind(&op) == OpKind::BoundsCheck)
        checks.emplace_back(&op);
  if (checks.empty())
    return Changed::Nothing;
  candidates.clear();
  Changed changed = removeProvedChecks(checks);
  if (candidates.empty())
    return changed;
  invalidate(changed);
  Changed preheaders = createPreheaders(method, getControlFlow());
  invalidate(preheaders);
  changed |= preheaders;
  for (unsigned count = 0; count < kMaxVersionedLoops && !candidates.empty() &&
                           versionNextLoop(method);
       ++count)
    invalidate(changed = Changed::Blocks);
  return changed;
}
