//===- Plan.h - Whether and how a loop can be vectorized --------*- C++ -*-===//

#ifndef DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_VECTORIZE_PLAN_H
#define DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_VECTORIZE_PLAN_H

#include "dexmlir/Dialect/HGraph/Analysis/Induction.h"

namespace dexmlir::hgraph {

/// A vector iteration does the work of `numLanes` iterations that all pass the
/// exit test. It has a vector for each value that a store or a reduction needs.
class VectorPlan {
public:
  struct Access {
    Operation *op;
    Kind kind;
    /// In the first iteration. It steps by one.
    Sum index;
  };
  /// Two accesses that come in this order, and conflict if their arrays are one
  /// and the later is ahead by less than a vector.
  struct Hazard {
    Value earlier, later;
    Sum lead;
  };
  /// A phi of the header: a counter, or else a reduction.
  struct Variable {
    std::optional<int64_t> step;
    LaneOperator combination = LaneOperator::Add;
  };

  VectorPlan(const ControlFlow &flow, LoopInduction &induction)
      : flow(flow), induction(induction) {}

  /// Returns why the loop must stay scalar, or nothing.
  StringRef compute(unsigned vectorSize);

  Kind getLaneKind(Value scalar) const {
    return getKind(scalar) == Kind::Int ? intLane : getKind(scalar);
  }

  /// Those that get a vector op, in their order.
  SmallVector<Operation *> ops;
  SmallVector<Access, 4> accesses;
  SmallVector<Hazard, 2> hazards;
  SmallVector<Variable, 2> variables;
  unsigned numLanes = 0;

private:
  StringRef checkShape();
  std::optional<Variable> classify(BlockArgument phi);
  StringRef collectOps();
  bool isKnownBefore(const Sum &sum) const;
  bool addAccess(Operation *op);
  void chooseIntLane();
  bool isSupported(Operation *op) const;
  bool findHazards();

  const ControlFlow &flow;
  LoopInduction &induction;
  /// That of an `i32`: narrower if only the low bits of each matter.
  Kind intLane = Kind::Int;
};

/// The operator that does just what the op does, in each lane.
std::optional<LaneOperator> getLaneOperator(OpKind kind);

} // namespace dexmlir::hgraph

#endif // DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_VECTORIZE_PLAN_H
