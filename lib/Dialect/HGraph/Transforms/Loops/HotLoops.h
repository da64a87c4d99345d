//===- HotLoops.h - The loops that are worth a copy -------------*- C++ -*-===//

#ifndef DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_LOOPS_HOTLOOPS_H
#define DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_LOOPS_HOTLOOPS_H

#include "dexmlir/Dialect/HGraph/Analysis/BlockFrequency.h"
#include "dexmlir/Dialect/HGraph/IR/Ops.h"

namespace dexmlir::hgraph {

/// An innermost loop with a preheader, small and often run.
struct HotLoop {
  bool isDefinedInside(Value value) const {
    return loop.contains(flow.getIndex(value.getParentBlock())) &&
           !isa_and_nonnull<ConstantOp, LoadClassOp>(value.getDefiningOp());
  }
  /// Whether a fair part of the iterations run the block.
  bool oftenRuns(unsigned block) const {
    return 3 * frequency.get(block) >= frequency.get(loop.header);
  }

  const ControlFlow &flow;
  const BlockFrequency &frequency;
  const Loop &loop;
  GotoOp entry;
};

/// Offers each such loop to `copy`, until that returns true for having changed
/// the method; and then starts anew, at most `limit` times.
bool copyHotLoops(MethodOp method, unsigned limit,
                  function_ref<bool(const HotLoop &)> copy);

} // namespace dexmlir::hgraph

#endif // DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_LOOPS_HOTLOOPS_H
