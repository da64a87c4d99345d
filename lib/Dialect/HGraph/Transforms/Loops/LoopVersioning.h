//===- LoopVersioning.h - Test a loop's checks once, before it --*- C++ -*-===//

#ifndef DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_LOOPS_LOOPVERSIONING_H
#define DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_LOOPS_LOOPVERSIONING_H

#include "LoopUtils.h"
#include "dexmlir/Dialect/HGraph/Analysis/DominatingFacts.h"

namespace dexmlir::hgraph {

/// Puts tests before an innermost loop that prove its bounds checks and its
/// invariant checks for all iterations, and removes those checks. If a test
/// fails, a copy of the loop as it was runs instead, and throws in its own
/// time.
class LoopVersioning {
public:
  /// The loop has a preheader, and `facts` has learned the whole method.
  LoopVersioning(MethodOp method, const ControlFlow &flow,
                 LoopInduction &induction, DominatingFacts &facts);

  /// Returns the number of bounds checks that apply() would remove.
  unsigned plan();
  /// Outdates every analysis.
  void apply();

private:
  struct RangeCheck {
    BoundsCheckOp check;
    Induction index;
    /// Whether it also runs in the iteration that leaves the loop.
    bool precedesExitTest;
  };

  StringRef planCheck(BoundsCheckOp check, unsigned block);
  bool canPrecompute(Value value);
  bool canPrecompute(const Sum &sum);
  ReferenceType getTypeOnEntry(Value reference);

  Value precompute(Value value);
  /// As a 32-bit sum, extended to 64 bits, where nothing that follows
  /// overflows.
  Value precomputeWide(const Sum &sum);
  Value precomputeLastIteration();
  void requireInRange(const RangeCheck &range, Value lastIteration);
  void requireNonNull(Value reference);
  void require(Condition condition, Value lhs, Value rhs);

  Builder builder;
  const ControlFlow &flow;
  LoopInduction &induction;
  DominatingFacts &facts;
  const Loop &loop;
  GotoOp entry;

  SmallVector<RangeCheck, 4> ranges;
  SmallVector<Operation *, 8> invariants;
  llvm::SmallDenseMap<Value, bool, 8> precomputable;
  mlir::IRMapping precomputed;
  SmallVector<Comparison, 8> required;
  Block *fallback = nullptr;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_LOOPS_LOOPVERSIONING_H
