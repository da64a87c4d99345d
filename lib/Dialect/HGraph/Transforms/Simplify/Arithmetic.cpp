//===- Arithmetic.cpp - Identities of numbers -----------------------------===//
//
// Constants go to the right and are added, never subtracted. Division by a
// constant is for the back end, unless the dividend is known not to be
// negative.
//
//===----------------------------------------------------------------------===//

#include "Simplifier.h"

#include "dexmlir/Dialect/HGraph/Transforms/Folding.h"

#include <bit>
#include <cmath>

using namespace dexmlir;
using namespace dexmlir::hgraph;
using enum OpKind;

/// A constant of the same type as `like`, as an unsigned number.
static uint64_t zeroExtend(Value like, uint64_t bits) {
  return bits & llvm::maxUIntN(getWidth(like));
}

/// Skips an op that leaves the low `width` bits of its operand as they are.
static Value skipHighBitOp(Value value, unsigned width) {
  uint64_t low = llvm::maxUIntN(width);
  if (Match masked = match(value, And);
      masked.constant && (*masked.constant & low) == low)
    return masked.lhs;
  for (OpKind kind : {Add, Or, Xor})
    if (Match inner = match(value, kind);
        inner.constant && !(*inner.constant & low))
      return inner.lhs;
  auto convert = value.getDefiningOp<ConvertOp>();
  if (convert && convert.getInput().getType() == value.getType() &&
      getWidth(convert.getKind()) >= width)
    return convert.getInput();
  return value;
}

bool Simplifier::visitStore(Operation *op, Kind kind) {
  unsigned index = op->getNumOperands() - 1;
  return kind > Kind::Boolean && kind < Kind::Int &&
         setOperand(op, index,
                    skipHighBitOp(op->getOperand(index), getWidth(kind)));
}

bool Simplifier::visitBinary(Operation *op) {
  Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  if (hasFlag(op, Commutes) && getConstant(lhs) && !getConstant(rhs)) {
    op->setOperands({rhs, lhs});
    return true;
  }
  if (isFloat(lhs))
    return replace(op, simplifyReal(getOpKind(op), lhs, rhs));
  for (unsigned index : {0, 1})
    if (Value known = facts.findEqualConstant(op->getOperand(index), block))
      return setOperand(op, index, known);
  return replace(op, simplifyInteger(getOpKind(op), lhs, rhs));
}

Value Simplifier::simplifyInteger(OpKind kind, Value lhs, Value rhs) {
  std::optional<int64_t> right = getConstant(rhs);
  bool isAssociative =
      kind == Add || kind == Mul || (kind >= And && kind <= Max);
  if (Match inner = match(lhs, kind);
      right && isAssociative && inner.constant && hasOneUser(lhs))
    return make(kind, inner.lhs, make(kind, inner.rhs, rhs));

  switch (kind) {
  case Add:
    return simplifyAdd(lhs, rhs);
  case Sub:
    return simplifySub(lhs, rhs);
  case Mul:
    return right ? simplifyMul(lhs, *right) : Value();
  case Div:
  case Rem:
    return right ? simplifyDivision(kind, lhs, *right) : Value();
  case And:
    return right ? simplifyAnd(lhs, *right) : simplifyBitwise(kind, lhs, rhs);
  case Or:
  case Xor:
    if (right == 0)
      return lhs;
    return right == -1 ? make(Not, lhs) : simplifyBitwise(kind, lhs, rhs);
  case Min:
  case Max:
    for (Condition condition : {Condition::LE, Condition::LT})
      if (std::optional<bool> less = facts.decide({condition, lhs, rhs}, block))
        return *less == (kind == Min) ? lhs : rhs;
    return {};
  default:
    return simplifyShift(kind, lhs, rhs);
  }
}

Value Simplifier::simplifyAdd(Value lhs, Value rhs) {
  if (std::optional<int64_t> right = getConstant(rhs)) {
    Match sum = match(lhs, Add), difference = match(lhs, Sub);
    if (*right == 0)
      return lhs;
    if (sum.constant && !zeroExtend(lhs, uint64_t(*sum.constant) + *right))
      return sum.lhs;
    if (difference && getConstant(difference.lhs) && hasOneUser(lhs))
      return make(Sub, make(Add, difference.lhs, rhs), difference.rhs);
    if (Match inverse = match(lhs, Not); inverse && *right == 1)
      return make(Neg, inverse.lhs);
  }
  Match left = match(lhs, Neg), right = match(rhs, Neg);
  if (left && right && hasOneUser(lhs) && hasOneUser(rhs))
    return make(Neg, make(Add, left.lhs, right.lhs));
  for (auto [first, second] : {std::pair(lhs, rhs), std::pair(rhs, lhs)}) {
    if (Match negation = match(second, Neg); negation && hasOneUser(second))
      return make(Sub, first, negation.lhs);
    if (Match difference = match(first, Sub); difference.rhs == second)
      return difference.lhs;
  }
  return findRotation(Add, lhs, rhs);
}

Value Simplifier::simplifySub(Value lhs, Value rhs) {
  if (std::optional<int64_t> right = getConstant(rhs))
    return make(Add, lhs, constant(lhs, -uint64_t(*right)));
  if (getConstant(lhs) == 0)
    return make(Neg, rhs);
  if (Match negation = match(rhs, Neg))
    return make(Add, lhs, negation.lhs);
  if (Match negation = match(lhs, Neg); negation && hasOneUser(lhs))
    return make(Neg, make(Add, negation.lhs, rhs));

  Match leftSum = match(lhs, Add), rightSum = match(rhs, Add);
  if (leftSum.lhs == rhs || leftSum.rhs == rhs)
    return leftSum.lhs == rhs ? leftSum.rhs : leftSum.lhs;
  if (rightSum.lhs == lhs || rightSum.rhs == lhs)
    return make(Neg, rightSum.lhs == lhs ? rightSum.rhs : rightSum.lhs);
  if (leftSum && leftSum.lhs == rightSum.lhs)
    return make(Sub, leftSum.rhs, rightSum.rhs);
  if (Match difference = match(lhs, Sub); difference.lhs == rhs)
    return make(Neg, difference.rhs);
  Match difference = match(rhs, Sub);
  if (difference.lhs == lhs)
    return difference.rhs;

  if (!getConstant(lhs) || !hasOneUser(rhs))
    return {};
  if (rightSum.constant)
    return make(Sub, make(Sub, lhs, rightSum.rhs), rightSum.lhs);
  if (difference && getConstant(difference.lhs))
    return make(Add, difference.rhs, make(Sub, lhs, difference.lhs));
  return {};
}

Value Simplifier::simplifyMul(Value lhs, int64_t factor) {
  if (factor == -1)
    return make(Neg, lhs);
  auto shift = [&](uint64_t power) {
    return make(Shl, lhs, builder.getInt(std::countr_zero(power)));
  };
  uint64_t bits = zeroExtend(lhs, factor);
  if (std::has_single_bit(bits))
    return shift(bits);
  if (std::has_single_bit(bits - 1))
    return make(Add, shift(bits - 1), lhs);
  if (std::has_single_bit(bits + 1))
    return make(Sub, shift(bits + 1), lhs);
  return {};
}

Value Simplifier::simplifyDivision(OpKind kind, Value lhs, int64_t divisor) {
  if (kind == Div && (divisor == 1 || divisor == -1))
    return divisor == 1 ? lhs : make(Neg, lhs);
  Bounds dividend = getBounds(lhs);
  if (divisor <= 0 || dividend.min < 0)
    return {};
  if (dividend.max < divisor)
    return kind == Div ? constant(lhs, 0) : lhs;
  if (!std::has_single_bit(uint64_t(divisor)))
    return {};
  return kind == Div ? make(Shr, lhs, builder.getInt(llvm::Log2_64(divisor)))
                     : make(And, lhs, constant(lhs, divisor - 1));
}

Value Simplifier::simplifyAnd(Value lhs, int64_t mask) {
  if (mask == -1)
    return lhs;
  if (mask < 0)
    return {};
  unsigned width = std::bit_width(uint64_t(mask));
  if (llvm::isMask_64(mask)) {
    if (getBounds(lhs).isWithin({0, mask}))
      return lhs;
    if (Match shift = match(lhs, Shr); shift.constant == getWidth(lhs) - width)
      return make(UShr, shift.lhs, shift.rhs);
  }
  Value plain = skipHighBitOp(lhs, width);
  return plain != lhs ? make(And, plain, constant(lhs, mask)) : Value();
}

Value Simplifier::simplifyBitwise(OpKind kind, Value lhs, Value rhs) {
  if (lhs == rhs)
    return lhs;
  if (Match left = match(lhs, Not), right = match(rhs, Not);
      left && right && hasOneUser(lhs) && hasOneUser(rhs))
    return kind == Xor
               ? make(Xor, left.lhs, right.lhs)
               : make(Not, make(kind == And ? Or : And, left.lhs, right.lhs));
  for (auto [first, second] : {std::pair(lhs, rhs), std::pair(rhs, lhs)}) {
    Match inner = match(first, kind);
    if (inner.lhs == second || inner.rhs == second)
      return kind != Xor ? first : inner.lhs == second ? inner.rhs : inner.lhs;
  }
  return kind == And ? Value() : findRotation(kind, lhs, rhs);
}

Value Simplifier::findRotation(OpKind kind, Value lhs, Value rhs) {
  if (match(lhs, Shl))
    std::swap(lhs, rhs);
  Match right = match(lhs, UShr), left = match(rhs, Shl);
  if (!right || right.lhs != left.lhs)
    return {};
  int64_t mask = getWidth(lhs) - 1;
  auto isNegation = [&](Value negated, Value distance) {
    Match difference = match(negated, Sub);
    return match(negated, Neg).lhs == distance ||
           (difference.rhs == distance &&
            !(getConstant(difference.lhs).value_or(1) & mask));
  };
  // By a distance of zero the halves overlap, which only `or` does not mind.
  bool rotates = right.constant && left.constant
                     ? (*right.constant & mask) &&
                           !((*right.constant + *left.constant) & mask)
                     : kind == Or && (isNegation(left.rhs, right.rhs) ||
                                      isNegation(right.rhs, left.rhs));
  return rotates ? make(Ror, right.lhs, right.rhs) : Value();
}

Value Simplifier::simplifyShift(OpKind kind, Value lhs, Value rhs) {
  int64_t width = getWidth(lhs);
  std::optional<int64_t> distance = getConstant(rhs);
  if (!distance) {
    Value plain = skipHighBitOp(rhs, llvm::Log2_32(width));
    if (Match difference = match(rhs, Sub);
        difference && getConstant(difference.lhs).value_or(1) % width == 0)
      plain = make(Neg, difference.rhs);
    return plain != rhs ? make(kind, lhs, plain) : Value();
  }
  if (*distance < 0 || *distance >= width)
    return make(kind, lhs, builder.getInt(*distance & (width - 1)));
  if (*distance == 0)
    return lhs;

  if (Match inner = match(lhs, kind); inner.constant) {
    int64_t total = *distance + (*inner.constant & (width - 1));
    if (total >= width && (kind == Shl || kind == UShr))
      return constant(lhs, 0);
    if (hasOneUser(lhs))
      return make(
          kind, inner.lhs,
          builder.getInt(kind == Shr ? std::min(total, width - 1) : total));
  }
  Match up = match(lhs, Shl);
  if (up.constant != distance || width != 32)
    return {};
  if (kind == Shr && (distance == 16 || distance == 24))
    return builder.convert(up.lhs, distance == 16 ? Kind::Short : Kind::Byte);
  if (kind == UShr)
    return make(And, up.lhs, builder.getInt(UINT32_MAX >> *distance));
  return {};
}

/// Only what holds for every NaN, infinity and zero.
Value Simplifier::simplifyReal(OpKind kind, Value lhs, Value rhs) {
  if (Match negation = match(rhs, Neg); negation && kind <= Sub)
    return make(kind == Add ? Sub : Add, lhs, negation.lhs);
  std::optional<double> right = getRealConstant(rhs);
  if (!right)
    return {};
  if (kind <= Sub)
    return right == 0 && std::signbit(*right) == (kind == Add) ? lhs : Value();
  if (kind != Mul && kind != Div)
    return {};
  if (right == 1)
    return lhs;
  if (kind == Mul)
    return right == 2 ? make(Add, lhs, lhs) : Value();
  if (right == -1)
    return make(Neg, lhs);
  bool hasExactInverse =
      (getKind(lhs) == Kind::Float ? llvm::APFloat(float(*right))
                                   : llvm::APFloat(*right))
          .getExactInverse(nullptr);
  return hasExactInverse
             ? make(Mul, lhs, getReal(builder, getKind(lhs), 1 / *right))
             : Value();
}

Value Simplifier::simplifyUnary(OpKind kind, Value input) {
  if (Match inner = match(input, kind))
    return kind == Abs ? input : inner.lhs;
  if (kind == Abs) {
    if (Match negation = match(input, Neg))
      return make(Abs, negation.lhs);
    return isInteger(input) && getBounds(input).min >= 0 ? input : Value();
  }
  // For floats the sign of a zero would change.
  if (Match difference = match(input, Sub);
      difference && kind == Neg && isInteger(input) && hasOneUser(input))
    return make(Sub, difference.rhs, difference.lhs);
  return {};
}

Value Simplifier::simplifyConversion(Value input, Kind to) {
  Kind from = getKind(input);
  bool isIntegral = isInteger(input) && to <= Kind::Long;
  if (from == to || (from == Kind::Int && to < Kind::Int &&
                     getBounds(input).isWithin(Bounds::of(to))))
    return input;
  if (isIntegral && getWidth(to) < getWidth(from))
    if (Value plain = skipHighBitOp(input, getWidth(to)); plain != input)
      return builder.convert(plain, to);

  auto first = input.getDefiningOp<ConvertOp>();
  if (!first)
    return {};
  Value source = first.getInput();
  Kind origin = getKind(source), middle = first.getKind();
  // The first conversion loses nothing, or only what the second drops anyway.
  bool isLossless = origin == Kind::Int
                        ? middle == Kind::Long || middle == Kind::Double
                        : origin == Kind::Float && middle == Kind::Double;
  bool isSubsumed =
      isIntegral && isInteger(source) && getWidth(to) <= getWidth(middle);
  bool fits = origin == Kind::Long && to == Kind::Long && middle <= Kind::Int &&
              getBounds(source).isWithin(Bounds::of(middle));
  return isLossless || isSubsumed || fits ? builder.convert(source, to)
                                          : Value();
}
