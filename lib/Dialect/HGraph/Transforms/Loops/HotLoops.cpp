//===- HotLoops.cpp - The loops that are worth a copy ---------------------===//

#include "HotLoops.h"

#include "LoopUtils.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"

#include <cmath>

using namespace dexmlir;
using namespace dexmlir::hgraph;

/// How often the header must run, as the inliner reckons, and on each entry.
static constexpr float kLeastHeat = 32, kLeastTrips = 3;
static constexpr unsigned kMaxLoopSize = 150;

bool hgraph::copyHotLoops(MethodOp method, unsigned limit,
                          function_ref<bool(const HotLoop &)> copy) {
  // A debugger would put a line's breakpoint in only one of the copies.
  if (method.getDebuggable())
    return false;
  float least = kLeastHeat / std::exp2(float(method.getHeat()));
  BlockFrequency frequency;
  auto copyNext = [&] {
    ControlFlow flow(method);
    eraseUnreachableBlocks(method, flow);
    frequency.compute(flow, BlockFrequency::Calls::Ordinary);
    return llvm::any_of(flow.getLoops(), [&](const Loop &loop) {
      GotoOp entry = loop.innermost ? getLoopEntry(flow, loop) : GotoOp();
      return entry && !frequency.isCold(loop.header) &&
             frequency.get(loop.header) >= least &&
             frequency.getTripCount(loop) >= kLeastTrips &&
             countOps(flow.getBlocks(loop)) <= kMaxLoopSize &&
             !hasVectors(method) && copy({flow, frequency, loop, entry});
    });
  };
  unsigned count = 0;
  while (count < limit && copyNext())
    ++count;
  return count;
}
