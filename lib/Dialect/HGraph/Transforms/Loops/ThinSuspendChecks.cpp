//===- ThinSuspendChecks.cpp - Drops the checks of short loops ------------===//
//
// A loop that steps through an array ends, or throws, before it has passed the
// array's length. The collector then waits no longer than it would for a copy
// of that array, give or take a constant factor.
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Dialect/HGraph/Analysis/Induction.h"
#include "dexmlir/Dialect/HGraph/IR/Intrinsics.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"
#include "dexmlir/Support/Counter.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_THINSUSPENDCHECKSPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numRemoved("thin-suspend-checks", "suspend checks removed");

/// Beside a larger body, a check costs nothing.
static constexpr unsigned kMaxLoopSize = 48;
static constexpr int64_t kMaxTripCount = 4096;
/// With a larger step, an index could wrap around and be in range again.
static constexpr int64_t kMaxStep = 1 << 16;

static bool stepsThroughArray(Operation &op, LoopInduction &induction) {
  if (!isa<ArrayGetOp, ArraySetOp>(op))
    return false;
  std::optional<Induction> index = induction.classify(op.getOperand(1));
  int64_t step = index && index->type == Induction::Linear
                     ? index->step.getConstant(Kind::Int).value_or(0)
                     : 0;
  return step && std::abs(step) <= kMaxStep;
}

static bool soonEnds(const ControlFlow &flow, LoopInduction &induction) {
  const Loop &loop = induction.getLoop();
  const std::optional<ExitTest> &test = induction.getExitTest();
  bool isBounded = test && test->tripCount.value_or(INT64_MAX) <= kMaxTripCount;
  for (unsigned block : llvm::seq(loop.header, loop.end)) {
    for (Operation &op : *flow.getBlock(block)) {
      // A callee may have no check of its own, and a leaf may take long.
      if (isa<InvokeOp, InvokeResolvedOp, TryOp>(op) ||
          (isa<IntrinsicOp>(op) && isLeafCall(IntrinsicOp(&op).getIntrinsic())))
        return false;
      isBounded = isBounded || (induction.isInEveryIteration(block) &&
                                stepsThroughArray(op, induction));
    }
  }
  return isBounded;
}

static SuspendCheckOp findCheck(const ControlFlow &flow, const Loop &loop) {
  auto checks = flow.getBlock(loop.header)->getOps<SuspendCheckOp>();
  return checks.empty() ? SuspendCheckOp() : *checks.begin();
}

namespace {
struct ThinSuspendChecksPass
    : impl::ThinSuspendChecksPassBase<ThinSuspendChecksPass> {
  Changed run(MethodOp method) override {
    if (method.getBody().hasOneBlock() || method.getDebuggable() ||
        getControlFlow().getLoops().empty())
      return Changed::Nothing;
    const ControlFlow &flow = getControlFlow();
    Changed changed = Changed::Nothing;
    for (const Loop &loop : flow.getLoops()) {
      SuspendCheckOp check = findCheck(flow, loop);
      if (!check || !loop.innermost || loop.irreducible ||
          (loop.parent && !findCheck(flow, *loop.parent)) ||
          countOps(flow.getBlocks(loop)) > kMaxLoopSize ||
          !soonEnds(flow, *getAnalysis<InductionAnalysis>().get(loop)))
        continue;
      ++numRemoved;
      changed |= eraseOp(check);
    }
    return changed;
  }
};
} // namespace
