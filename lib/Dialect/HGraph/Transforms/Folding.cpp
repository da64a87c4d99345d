//===- Folding.cpp - Ops and branches whose result is known ---------------===//

#include "dexmlir/Dialect/HGraph/Transforms/Folding.h"

#include "dexmlir/Dialect/HGraph/Analysis/Comparison.h"
#include "dexmlir/Dialect/HGraph/IR/Intrinsics.h"

#include <bit>
#include <cmath>

using namespace dexmlir;
using namespace dexmlir::hgraph;

Value hgraph::getReal(Builder &builder, Kind kind, double value) {
  if (std::isnan(value))
    value = std::numeric_limits<double>::quiet_NaN();
  return builder.getConstant(kind, kind == Kind::Double
                                       ? std::bit_cast<int64_t>(value)
                                       : std::bit_cast<int32_t>(float(value)));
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

/// The result of an integer op for which one operand is enough.
static std::optional<int64_t> absorb(OpKind kind, Value lhs, Value rhs) {
  std::optional<int64_t> left = getConstant(lhs), right = getConstant(rhs);
  auto areComplements = [&] {
    auto notLeft = lhs.getDefiningOp<NotOp>(),
         notRight = rhs.getDefiningOp<NotOp>();
    return (notLeft && notLeft.getInput() == rhs) ||
           (notRight && notRight.getInput() == lhs);
  };
  auto when = [](bool holds, int64_t result) {
    return holds ? std::optional(result) : std::nullopt;
  };
  switch (kind) {
  case OpKind::Sub:
    return when(lhs == rhs, 0);
  case OpKind::Mul:
    return when(left == 0 || right == 0, 0);
  case OpKind::Div:
    return when(left == 0, 0);
  case OpKind::Rem:
    return when(
        left == 0 || right == 1 || right == -1 || lhs == stripChecks(rhs), 0);
  case OpKind::And:
    return when(left == 0 || right == 0 || areComplements(), 0);
  case OpKind::Or:
    return when(left == -1 || right == -1 || areComplements(), -1);
  case OpKind::Xor:
    return lhs == rhs ? 0 : when(areComplements(), -1);
  case OpKind::Shl:
  case OpKind::UShr:
    return when(left == 0, 0);
  case OpKind::Shr:
  case OpKind::Ror:
    return left == 0 || left == -1 ? left : std::nullopt;
  default:
    return std::nullopt;
  }
}

static Value foldBinary(Builder &builder, OpKind opKind, Value lhs, Value rhs) {
  Kind kind = getKind(lhs);
  std::optional<int64_t> left = getConstant(lhs), right = getConstant(rhs);
  if (isFloat(lhs))
    return left && right ? getReal(builder, kind,
                                   evaluateReal(opKind, *getRealConstant(lhs),
                                                *getRealConstant(rhs)))
                         : Value();
  std::optional<int64_t> result =
      !left || !right      ? absorb(opKind, lhs, rhs)
      : kind == Kind::Long ? evaluateInteger<int64_t>(opKind, *left, *right)
                           : evaluateInteger<int32_t>(opKind, *left, *right);
  return result ? builder.getConstant(kind, *result) : Value();
}

static int64_t evaluateUnary(OpKind opKind, Value input, uint64_t bits) {
  if (opKind == OpKind::Not)
    return ~bits;
  if (opKind == OpKind::Abs && int64_t(bits) >= 0)
    return bits;
  uint64_t sign = uint64_t(1) << (8 * getSize(getKind(input)) - 1);
  return isFloat(input) ? bits ^ sign : -bits;
}

static Value foldConversion(Builder &builder, Value input, Kind to) {
  if (std::optional<double> real = getRealConstant(input)) {
    if (to >= Kind::Float)
      return getReal(builder, to, *real);
    Bounds bounds = Bounds::of(to);
    return builder.getConstant(to, std::isnan(*real)             ? 0
                                   : *real <= double(bounds.min) ? bounds.min
                                   : *real >= double(bounds.max)
                                       ? bounds.max
                                       : int64_t(*real));
  }
  int64_t value = *getConstant(input);
  if (to >= Kind::Float)
    return getReal(builder, to,
                   to == Kind::Float ? double(float(value)) : double(value));
  return builder.getConstant(
      to, to == Kind::Char ? uint16_t(value)
                           : llvm::SignExtend64(value, 8 * getSize(to)));
}

static Value foldCompare(Builder &builder, CompareOp op) {
  using namespace outcome;
  Outcomes possible = getOutcomes(op.getLhs(), op.getRhs());
  if (possible & kUnordered)
    possible = (possible & ~kUnordered) |
               (op.getNanGreater() ? kBothGreater : kBothLess);
  bool less = possible & kLess, equal = possible & kEqual,
       greater = possible & kGreater;
  return less + equal + greater == 1 ? builder.getInt(greater - less) : Value();
}

static Value foldIntrinsic(Builder &builder, IntrinsicOp op) {
  if (op->getNumOperands() != 1 || !getConstant(op->getOperand(0)))
    return {};
  Value input = op->getOperand(0);
  Kind kind = getKind(input);
  llvm::APInt bits(8 * getSize(kind), *getConstant(input), /*isSigned=*/true);
  double real = getRealConstant(input).value_or(0);
  switch (op.getIntrinsic()) {
  case Intrinsic::BitCount:
    return builder.getInt(bits.popcount());
  case Intrinsic::LeadingZeros:
    return builder.getInt(bits.countl_zero());
  case Intrinsic::TrailingZeros:
    return builder.getInt(bits.countr_zero());
  case Intrinsic::ReverseBits:
    return builder.getConstant(kind, bits.reverseBits().getSExtValue());
  case Intrinsic::ReverseBytes:
    return builder.getConstant(kind, bits.byteSwap().getSExtValue());
  case Intrinsic::Sqrt:
    return getReal(builder, kind, std::sqrt(real));
  case Intrinsic::Ceil:
    return getReal(builder, kind, std::ceil(real));
  case Intrinsic::Floor:
    return getReal(builder, kind, std::floor(real));
  case Intrinsic::Rint:
    return getReal(builder, kind, std::nearbyint(real));
  default:
    return {};
  }
}

Value hgraph::foldOp(Builder &builder, Operation *op) {
  OpKind kind = getOpKind(op);
  if (kind >= OpKind::Add && kind <= OpKind::Ror)
    return foldBinary(builder, kind, op->getOperand(0), op->getOperand(1));

  auto input = [&] { return op->getOperand(0); };
  switch (kind) {
  case OpKind::Neg:
  case OpKind::Not:
  case OpKind::Abs:
    if (std::optional<int64_t> bits = getConstant(input()))
      return builder.getConstant(getKind(input()),
                                 evaluateUnary(kind, input(), *bits));
    return {};
  case OpKind::Compare:
    return foldCompare(builder, cast<CompareOp>(op));
  case OpKind::Convert:
    return getConstant(input())
               ? foldConversion(builder, input(), cast<ConvertOp>(op).getKind())
               : Value();
  case OpKind::Bitcast:
    if (std::optional<int64_t> bits = getConstant(input()))
      return builder.getConstant(getKind(op->getResult(0)), *bits);
    return {};
  case OpKind::Select:
    if (std::optional<bool> holds = Comparison::of(op).fold())
      return op->getOperand(*holds ? 2 : 3);
    return {};
  case OpKind::Intrinsic:
    return foldIntrinsic(builder, cast<IntrinsicOp>(op));
  case OpKind::DivZeroCheck:
    return getConstant(input()).value_or(0) ? input() : Value();
  case OpKind::InstanceOf:
    return getConstant(input()) ? builder.getInt(0) : Value();
  default:
    return {};
  }
}

Block *hgraph::getCaseTarget(SwitchOp op, int64_t value) {
  ArrayRef<int32_t> keys = op.getKeys();
  const int32_t *key = llvm::lower_bound(keys, value);
  return key != keys.end() && *key == value
             ? op.getCaseTargets()[key - keys.begin()]
             : op.getDefaultTarget();
}

Block *hgraph::findKnownTarget(Operation *terminator) {
  OpKind kind = getOpKind(terminator);
  if (kind != OpKind::If && kind != OpKind::Switch)
    return nullptr;
  if (llvm::all_equal(terminator->getSuccessors()))
    return terminator->getSuccessor(0);
  if (kind == OpKind::If) {
    std::optional<bool> holds = Comparison::of(terminator).fold();
    return holds ? terminator->getSuccessor(!*holds) : nullptr;
  }
  std::optional<int64_t> value = getConstant(terminator->getOperand(0));
  return value ? getCaseTarget(cast<SwitchOp>(terminator), *value) : nullptr;
}

void hgraph::replaceByJump(Builder &builder, Operation *terminator,
                           Block *target) {
  builder.before(terminator).jump(target);
  terminator->erase();
}

bool hgraph::mergeIntoPredecessor(Block *block) {
  if (!block->hasOneUse())
    return false;
  Operation *jump = block->use_begin()->getOwner();
  Block *predecessor = jump->getBlock();
  if (getOpKind(jump) != OpKind::Goto || predecessor == block)
    return false;
  for (BlockArgument phi : block->getArguments())
    phi.replaceAllUsesWith(jump->getOperand(phi.getArgNumber()));
  jump->erase();
  predecessor->getOperations().splice(predecessor->end(),
                                      block->getOperations());
  block->erase();
  return true;
}
