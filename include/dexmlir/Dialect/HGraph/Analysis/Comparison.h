//===- Comparison.h - Ranges, and what comparisons give ---------*- C++ -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_ANALYSIS_COMPARISON_H
#define DEXMLIR_DIALECT_HGRAPH_ANALYSIS_COMPARISON_H

#include "dexmlir/Dialect/HGraph/IR/Ops.h"

namespace dexmlir::hgraph {

/// The signed values that an integer can have, bounds included.
struct Bounds {
  int64_t min, max;

  /// Of all that a field of this integral kind can hold.
  static Bounds of(Kind kind);
  /// By a look at the few ops that compute the integer.
  static Bounds of(Value integer);

  bool isWithin(Bounds other) const {
    return min >= other.min && max <= other.max;
  }
  bool contains(int64_t value) const { return min <= value && value <= max; }
};

/// A set of the ways in which two values can compare. Integers are ordered
/// twice, as signed and as unsigned; floats use only the `Both` ones.
using Outcomes = uint8_t;
namespace outcome {
inline constexpr Outcomes kEqual = 1, kBothLess = 2, kBothGreater = 4,
                          kOnlySignedLess = 8, kOnlySignedGreater = 16,
                          kUnordered = 32;
inline constexpr Outcomes kLess = kBothLess | kOnlySignedLess,
                          kGreater = kBothGreater | kOnlySignedGreater;
} // namespace outcome

/// Those for which the condition holds.
Outcomes getOutcomes(Condition condition, bool isFloat);
/// Those that integers within these bounds can have.
Outcomes getOutcomes(Bounds lhs, Bounds rhs);
/// Those that constants, or one value on both sides, leave possible.
Outcomes getOutcomes(Value lhs, Value rhs);

/// The operands and condition of an `hgraph.if` or `hgraph.select`.
struct Comparison {
  Condition condition;
  Value lhs, rhs;

  static Comparison of(Operation *op);
  void assignTo(Operation *op) const;

  Comparison negated() const {
    return {negate(condition, isFloat(lhs)), lhs, rhs};
  }
  Comparison swapped() const { return {swapOperands(condition), rhs, lhs}; }
  bool isEquality() const { return condition <= Condition::NE; }

  /// The result, if it is the same for all of these outcomes.
  std::optional<bool> decide(Outcomes possible) const;
  std::optional<bool> fold() const { return decide(getOutcomes(lhs, rhs)); }

  bool operator==(const Comparison &) const = default;
};

/// Whether the two are one value, or equal constants of one type.
bool isSameValue(Value lhs, Value rhs);

/// The value of an `f32` or `f64` constant.
std::optional<double> getRealConstant(Value value);

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_ANALYSIS_COMPARISON_H
