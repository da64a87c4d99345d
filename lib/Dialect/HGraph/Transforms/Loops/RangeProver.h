//===- RangeProver.h - Prove that one integer is below another --*- C++ -*-===//

#ifndef DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_LOOPS_RANGEPROVER_H
#define DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_LOOPS_RANGEPROVER_H

#include "dexmlir/Dialect/HGraph/Analysis/Induction.h"

namespace dexmlir::hgraph {

/// Proves `low <= high + slack` for 32-bit values, in exact arithmetic. It
/// searches on demand, from how the values are computed and from the tests and
/// checks that dominate a point, and handles phis by induction.
class RangeProver {
public:
  /// `induction` may be null if the method has no loop.
  RangeProver(const ControlFlow &flow, InductionAnalysis *induction)
      : flow(flow), induction(induction) {}

  /// Just before `point`. A null value stands for zero.
  bool prove(Value low, Value high, int64_t slack, Operation *point);

private:
  struct Goal {
    Value low, high;
    int64_t slack;
  };
  /// The side of a goal that a step replaces by a bound of it.
  enum class Side : bool { Low, High };
  /// `subject <condition> other`, signed.
  struct Fact {
    Condition condition;
    Value other;
  };

  bool prove(Goal goal, Operation *point);
  bool proveByFacts(const Goal &goal, Side side, Operation *point);
  bool proveByOp(const Goal &goal, Side side, Operation *op, Operation *point);
  bool proveByDifference(const Goal &goal, Side side, SubOp op,
                         Operation *point);
  bool proveByInputs(const Goal &goal, Side side, BlockArgument phi);
  /// Proves the goal with one side replaced by `bound + offset`.
  bool proveWith(const Goal &goal, Side side, Value bound, int64_t offset,
                 Operation *point);
  bool isNonNegative(Value value, Operation *point) {
    return prove({nullptr, value, 0}, point);
  }

  SmallVector<Fact, 4> getFacts(Value subject, Operation *point) const;
  Bounds getBounds(Value value, Operation *point, unsigned depth);

  const ControlFlow &flow;
  InductionAnalysis *induction;
  /// The goals on phis that are being proved, and so hold one iteration back.
  SmallVector<Goal, 4> hypotheses;
  unsigned fuel = 0, depth = 0;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_LOOPS_RANGEPROVER_H
