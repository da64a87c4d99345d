//===- Evaluation.cpp - Java's arithmetic on the bits of numbers ----------===//

#include "dexmlir/Dialect/HGraph/Analysis/Evaluation.h"

#include "dexmlir/Dialect/HGraph/Analysis/Comparison.h"

#include <bit>
#include <cmath>

using namespace dexmlir;
using namespace dexmlir::hgraph;

static bool isReal(Kind kind) {
  return kind == Kind::Float || kind == Kind::Double;
}

int64_t hgraph::getRealBits(Kind kind, double value) {
  if (std::isnan(value))
    value = std::numeric_limits<double>::quiet_NaN();
  return kind == Kind::Double ? std::bit_cast<int64_t>(value)
                              : std::bit_cast<int32_t>(float(value));
}

double hgraph::getRealValue(Kind kind, int64_t bits) {
  return kind == Kind::Double ? std::bit_cast<double>(bits)
                              : std::bit_cast<float>(int32_t(bits));
}

template <typename Signed>
static std::optional<int64_t> evaluateInteger(OpKind kind, Signed lhs,
                                              Signed rhs) {
  std::make_unsigned_t<Signed> left = lhs, right = rhs;
  int distance = right % (8 * sizeof(Signed));
  if (!rhs && (kind == OpKind::Div || kind == OpKind::Rem))
    return std::nullopt;
  // clang-format off
  switch (kind) {
  case OpKind::Add:  return Signed(left + right);
  case OpKind::Sub:  return Signed(left - right);
  case OpKind::Mul:  return Signed(left * right);
  case OpKind::Div:  return rhs == -1 ? Signed(-left) : lhs / rhs;
  case OpKind::Rem:  return rhs == -1 ? 0 : lhs % rhs;
  case OpKind::And:  return lhs & rhs;
  case OpKind::Or:   return lhs | rhs;
  case OpKind::Xor:  return lhs ^ rhs;
  case OpKind::Min:  return std::min(lhs, rhs);
  case OpKind::Max:  return std::max(lhs, rhs);
  case OpKind::Shl:  return Signed(left << distance);
  case OpKind::Shr:  return lhs >> distance;
  case OpKind::UShr: return Signed(left >> distance);
  case OpKind::Ror:  return Signed(std::rotr(left, distance));
  default:           llvm_unreachable("not a binary op");
  }
  // clang-format on
}

/// A double is wide enough that rounding its result to a float gives what
/// float arithmetic would.
static double evaluateReal(OpKind kind, double lhs, double rhs) {
  using llvm::APFloat;
  // clang-format off
  switch (kind) {
  case OpKind::Add: return lhs + rhs;
  case OpKind::Sub: return lhs - rhs;
  case OpKind::Mul: return lhs * rhs;
  case OpKind::Div: return lhs / rhs;
  case OpKind::Rem: return std::fmod(lhs, rhs);
  case OpKind::Min: return minimum(APFloat(lhs), APFloat(rhs)).convertToDouble();
  case OpKind::Max: return maximum(APFloat(lhs), APFloat(rhs)).convertToDouble();
  default:          llvm_unreachable("not a binary op on floats");
  }
  // clang-format on
}

static int64_t evaluateUnary(OpKind opKind, Kind kind, uint64_t bits) {
  if (opKind == OpKind::Not)
    return ~bits;
  if (opKind == OpKind::Abs && int64_t(bits) >= 0)
    return bits;
  unsigned width = 8 * getSize(kind);
  return llvm::SignExtend64(
      isReal(kind) ? bits ^ uint64_t(1) << (width - 1) : -bits, width);
}

static int64_t convert(Kind from, Kind to, int64_t bits) {
  if (isReal(from)) {
    double real = getRealValue(from, bits);
    if (isReal(to))
      return getRealBits(to, real);
    Bounds bounds = Bounds::of(to);
    return std::isnan(real)             ? 0
           : real <= double(bounds.min) ? bounds.min
           : real >= double(bounds.max) ? bounds.max
                                        : int64_t(real);
  }
  if (isReal(to))
    return getRealBits(to,
                       to == Kind::Float ? double(float(bits)) : double(bits));
  return to == Kind::Char ? uint16_t(bits)
                          : llvm::SignExtend64(bits, 8 * getSize(to));
}

bool hgraph::evaluate(Condition condition, Kind kind, int64_t lhs,
                      int64_t rhs) {
  using namespace outcome;
  Outcomes actual = getOutcomes(Bounds{lhs, lhs}, Bounds{rhs, rhs});
  if (isReal(kind)) {
    double left = getRealValue(kind, lhs), right = getRealValue(kind, rhs);
    actual = left < right    ? kBothLess
             : left > right  ? kBothGreater
             : left == right ? kEqual
                             : kUnordered;
  }
  return actual & getOutcomes(condition, isReal(kind));
}

std::optional<int64_t> hgraph::evaluate(Operation *op, int64_t lhs,
                                        int64_t rhs) {
  OpKind opKind = getOpKind(op);
  if (opKind < OpKind::Add || opKind > OpKind::Bitcast)
    return std::nullopt;
  Kind kind = getKind(op->getOperand(0));
  switch (opKind) {
  case OpKind::Neg:
  case OpKind::Not:
  case OpKind::Abs:
    return evaluateUnary(opKind, kind, lhs);
  case OpKind::Compare:
    if (evaluate(Condition::LT, kind, lhs, rhs))
      return -1;
    if (evaluate(Condition::GE, kind, lhs, rhs))
      return evaluate(Condition::GT, kind, lhs, rhs);
    return CompareOp(op).getNanGreater() ? 1 : -1;
  case OpKind::Convert:
    return convert(kind, ConvertOp(op).getKind(), lhs);
  case OpKind::Bitcast:
    return lhs;
  default:
    if (isReal(kind))
      return getRealBits(kind, evaluateReal(opKind, getRealValue(kind, lhs),
                                            getRealValue(kind, rhs)));
    return kind == Kind::Long ? evaluateInteger<int64_t>(opKind, lhs, rhs)
                              : evaluateInteger<int32_t>(opKind, lhs, rhs);
  }
}
