//===- Induction.h - Induction variables and trip counts --------*- C++ -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_ANALYSIS_INDUCTION_H
#define DEXMLIR_DIALECT_HGRAPH_ANALYSIS_INDUCTION_H

#include "dexmlir/Dialect/HGraph/Analysis/Comparison.h"
#include "dexmlir/Dialect/HGraph/Analysis/SideEffects.h"

namespace dexmlir::hgraph {

/// A sum of multiples of values, wrapping around as Java's integers do. Only
/// the low half of each number counts in a 32-bit sum.
struct Sum {
  /// `coefficient * value`, times `factor` if there is one.
  struct Term {
    uint64_t coefficient;
    Value value, factor = {};
    bool operator==(const Term &) const = default;
  };

  uint64_t constant = 0;
  SmallVector<Term, 2> terms = {};

  static Sum of(Value value);
  void add(const Sum &other, uint64_t times = 1);
  /// Fails if a term would get a second factor.
  std::optional<Sum> times(Value factor) const;
  /// Its value as an integer of this kind, if it has no terms.
  std::optional<int64_t> getConstant(Kind kind) const;
  bool operator==(const Sum &) const = default;
};

/// The values that an integer takes in the iterations of a loop: those of the
/// `prefix`, and then `initial`, `initial + step` and so on. All are invariant.
struct Induction {
  enum Class : uint8_t {
    Invariant,
    Linear,
    /// Has a prefix.
    WrapAround,
    /// Has only the prefix, again and again.
    Periodic,
  };

  Class type;
  Sum initial = {}, step = {};
  SmallVector<Sum, 0> prefix = {};
};

/// A branch that every iteration meets, and that leaves the loop unless
/// `counter <condition> limit`. The counter is linear, and its constant step
/// takes it towards the invariant limit, though it may overflow on the way.
struct ExitTest {
  IfOp branch;
  /// The successor that is in the loop.
  unsigned stay;
  Condition condition;
  Value counter, limit;
  Sum initial;
  int64_t step;
  /// How often it stays, if that is constant and nothing overflows.
  std::optional<int64_t> tripCount;
};

/// Classifies, on demand, the values of a loop that has one entry.
class LoopInduction {
public:
  LoopInduction(const ControlFlow &flow, const Loop &loop, Effects effects)
      : flow(flow), loop(loop), effects(effects) {}

  const Loop &getLoop() const { return loop; }
  bool isDefinedInside(Value value) const {
    return loop.contains(flow.getIndex(value.getParentBlock()));
  }
  /// Whether every iteration that completes runs the block.
  bool isInEveryIteration(unsigned block) const;
  /// Whether it has one value throughout, even if the loop computes it, and
  /// even if a check may throw on the way.
  bool isInvariant(Value value) { return isInvariant(value, 0); }

  std::optional<Induction> classify(Value integer);
  /// Of a 32-bit counter; the one with the lowest trip count, if any has one.
  const std::optional<ExitTest> &getExitTest();
  /// What a 32-bit integer stays within, if its induction is all constants.
  std::optional<Bounds> getBounds(Value integer);

private:
  bool isInvariant(Value value, unsigned depth);
  bool isHeaderPhi(Value value) const;
  /// In terms of invariants and the header's phis.
  std::optional<Sum> expand(Value integer, unsigned depth);
  std::optional<Sum> expandOp(Operation *op, unsigned depth);
  std::optional<Sum> expandInputs(BlockArgument phi, bool retreating,
                                  unsigned depth);
  std::optional<Induction> classifyPhi(BlockArgument phi);
  std::optional<Induction> solvePhi(BlockArgument phi);
  std::optional<Induction> findPeriod(BlockArgument phi);
  std::optional<ExitTest> matchExitTest(unsigned block);

  const ControlFlow &flow;
  const Loop &loop;
  Effects effects;
  llvm::SmallDenseMap<Value, bool, 8> invariants;
  llvm::SmallDenseMap<Value, std::optional<Induction>, 2> phis;
  bool soughtExitTest = false;
  std::optional<ExitTest> exitTest;
};

/// The LoopInduction of each loop of a method.
class InductionAnalysis {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(InductionAnalysis)

  InductionAnalysis(Operation *method, mlir::AnalysisManager &analyses)
      : flow(analyses.getAnalysis<ControlFlow>()), effects(flow),
        loops(flow.getLoops().size()) {}

  /// Null for an irreducible loop, which has no first iteration to start from.
  LoopInduction *get(const Loop &loop);

private:
  const ControlFlow &flow;
  SideEffects effects;
  SmallVector<std::unique_ptr<LoopInduction>, 4> loops;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_ANALYSIS_INDUCTION_H
