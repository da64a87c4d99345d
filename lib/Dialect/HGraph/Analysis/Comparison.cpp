//===- Comparison.cpp - Ranges, and what comparisons give -----------------===//

#include "dexmlir/Dialect/HGraph/Analysis/Comparison.h"

#include "dexmlir/Dialect/HGraph/IR/Intrinsics.h"

#include <bit>
#include <cmath>

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::hgraph::outcome;

/// How many ops are looked through to bound an integer.
static constexpr unsigned kMaxDepth = 3;
static constexpr unsigned kMaxPhiInputs = 4;

Bounds Bounds::of(Kind kind) {
  unsigned width = 8 * getSize(kind);
  // Nothing stops hand-written code from storing 2 in a boolean.
  if (kind == Kind::Boolean || kind == Kind::Char)
    return {0, int64_t(llvm::maxUIntN(width))};
  return {llvm::minIntN(width), llvm::maxIntN(width)};
}

static Bounds unite(Bounds first, Bounds second) {
  return {std::min(first.min, second.min), std::max(first.max, second.max)};
}

static Bounds computeBounds(Value integer, unsigned depth);

static Bounds boundPhi(BlockArgument phi, Bounds all, unsigned depth) {
  std::optional<Bounds> united;
  unsigned count = 0;
  for (Block *predecessor : phi.getOwner()->getPredecessors()) {
    if (++count > kMaxPhiInputs)
      return all;
    Bounds input = computeBounds(getPhiInput(phi, predecessor).get(), depth);
    if (all.isWithin(input))
      return all;
    united = unite(united.value_or(input), input);
  }
  return united.value_or(all);
}

static Bounds boundBinary(OpKind kind, Bounds lhs, Bounds rhs, Bounds all) {
  unsigned width = std::bit_width(uint64_t(all.max)) + 1;
  unsigned distance = rhs.min == rhs.max ? rhs.min & (width - 1) : 0;
  switch (kind) {
  case OpKind::Add: {
    Bounds sum;
    bool wraps = llvm::AddOverflow(lhs.min, rhs.min, sum.min) ||
                 llvm::AddOverflow(lhs.max, rhs.max, sum.max);
    return !wraps && sum.isWithin(all) ? sum : all;
  }
  case OpKind::Rem: {
    if (rhs.min <= 0)
      return lhs.min >= 0 ? Bounds{0, lhs.max} : all;
    return {lhs.min >= 0 ? 0 : 1 - rhs.max, rhs.max - 1};
  }
  case OpKind::And:
    if (lhs.min < 0 && rhs.min < 0)
      return all;
    return {0, std::min(lhs.min < 0 ? all.max : lhs.max,
                        rhs.min < 0 ? all.max : rhs.max)};
  case OpKind::Or:
  case OpKind::Xor:
    if (lhs.min < 0 || rhs.min < 0)
      return all;
    return {0, int64_t(std::bit_ceil(uint64_t(lhs.max | rhs.max) + 1) - 1)};
  case OpKind::Min:
    return {std::min(lhs.min, rhs.min), std::min(lhs.max, rhs.max)};
  case OpKind::Max:
    return {std::max(lhs.min, rhs.min), std::max(lhs.max, rhs.max)};
  case OpKind::UShr:
    if (lhs.min < 0)
      return distance ? Bounds{0, all.max >> (distance - 1)} : all;
    [[fallthrough]];
  default:
    return distance ? Bounds{lhs.min >> distance, lhs.max >> distance}
                    : unite(lhs, {0, 0});
  }
}

static Bounds computeBounds(Value integer, unsigned depth) {
  if (std::optional<int64_t> constant = getConstant(integer))
    return {*constant, *constant};
  Bounds all = Bounds::of(getKind(integer));
  if (depth++ > kMaxDepth)
    return all;
  Operation *op = integer.getDefiningOp();
  if (!op)
    return boundPhi(cast<BlockArgument>(integer), all, depth);

  auto operand = [&](unsigned index) {
    return computeBounds(op->getOperand(index), depth);
  };
  switch (OpKind kind = getOpKind(op)) {
  case OpKind::Add:
  case OpKind::Rem:
  case OpKind::And:
  case OpKind::Or:
  case OpKind::Xor:
  case OpKind::Min:
  case OpKind::Max:
  case OpKind::Shr:
  case OpKind::UShr:
    return boundBinary(kind, operand(0), operand(1), all);
  case OpKind::Compare:
    return {-1, 1};
  case OpKind::InstanceOf:
  case OpKind::CompareAndSet:
    return {0, 1};
  case OpKind::Convert: {
    Bounds target = Bounds::of(cast<ConvertOp>(op).getKind());
    Bounds input = isInteger(op->getOperand(0)) ? operand(0) : target;
    return input.isWithin(target) ? input : target;
  }
  case OpKind::Select:
    return unite(operand(2), operand(3));
  case OpKind::Intrinsic:
    return llvm::is_contained({Intrinsic::BitCount, Intrinsic::LeadingZeros,
                               Intrinsic::TrailingZeros},
                              cast<IntrinsicOp>(op).getIntrinsic())
               ? Bounds{0, int64_t(8 * getSize(getKind(op->getOperand(0))))}
               : all;
  case OpKind::BoundsCheck:
    return {0, all.max - 1};
  case OpKind::DivZeroCheck:
    return operand(0);
  case OpKind::ArrayLength:
    return {0, all.max};
  case OpKind::ArrayGet:
    return Bounds::of(cast<ArrayGetOp>(op).getKind());
  case OpKind::FieldGet:
    return Bounds::of(cast<FieldGetOp>(op).getField()->getKind());
  default:
    return all;
  }
}

Bounds Bounds::of(Value integer) { return computeBounds(integer, 0); }

Outcomes hgraph::getOutcomes(Condition condition, bool isFloat) {
  constexpr Outcomes below = kBothLess | kOnlySignedGreater,
                     above = kBothGreater | kOnlySignedLess;
  constexpr Outcomes outcomes[] = {
      kEqual,   kLess | kGreater,  kLess, kLess | kEqual,
      kGreater, kGreater | kEqual, below, below | kEqual,
      above,    above | kEqual};
  Outcomes set = outcomes[unsigned(condition)];
  if (!isFloat)
    return set;
  set &= kEqual | kBothLess | kBothGreater;
  bool acceptsNaN = condition == Condition::NE || condition >= Condition::ULT;
  return acceptsNaN ? set | kUnordered : set;
}

Outcomes hgraph::getOutcomes(Bounds lhs, Bounds rhs) {
  // The two orders disagree exactly if the signs differ.
  bool maySignsAgree =
      (lhs.min < 0 && rhs.min < 0) || (lhs.max >= 0 && rhs.max >= 0);
  Outcomes set = 0;
  if (lhs.min <= rhs.max && rhs.min <= lhs.max)
    set |= kEqual;
  if (maySignsAgree && lhs.min < rhs.max)
    set |= kBothLess;
  if (maySignsAgree && lhs.max > rhs.min)
    set |= kBothGreater;
  if (lhs.min < 0 && rhs.max >= 0)
    set |= kOnlySignedLess;
  if (lhs.max >= 0 && rhs.min < 0)
    set |= kOnlySignedGreater;
  return set;
}

static Outcomes getRealOutcomes(Value lhs, Value rhs) {
  std::optional<double> left = getRealConstant(lhs),
                        right = getRealConstant(rhs);
  if ((left && std::isnan(*left)) || (right && std::isnan(*right)))
    return kUnordered;
  if (left && right)
    return *left < *right ? kBothLess : *left > *right ? kBothGreater : kEqual;
  return kEqual | kUnordered | (lhs == rhs ? 0 : kBothLess | kBothGreater);
}

/// Whether `fresh` is a new object, and `other` cannot be that one.
static bool isNewerThan(Value fresh, Value other) {
  auto isAllocation = llvm::IsaPred<NewInstanceOp, NewArrayOp>;
  Operation *op = fresh.getDefiningOp(), *otherOp = other.getDefiningOp();
  if (!op || !isAllocation(op))
    return false;
  return otherOp ? isAllocation(otherOp) || isConstantLike(otherOp)
                 : other.getParentBlock()->isEntryBlock();
}

static Outcomes getReferenceOutcomes(Value lhs, Value rhs) {
  lhs = stripChecks(lhs);
  rhs = stripChecks(rhs);
  if (isSameValue(lhs, rhs))
    return kEqual;
  Operation *left = lhs.getDefiningOp(), *right = rhs.getDefiningOp();
  bool differ =
      (left && right && isConstantLike(left) && isConstantLike(right)) ||
      isNewerThan(lhs, rhs) || isNewerThan(rhs, lhs);
  return kLess | kGreater | (differ ? 0 : kEqual);
}

Outcomes hgraph::getOutcomes(Value lhs, Value rhs) {
  if (isReference(lhs))
    return getReferenceOutcomes(lhs, rhs);
  if (isFloat(lhs))
    return getRealOutcomes(lhs, rhs);
  if (lhs == rhs)
    return kEqual;
  std::optional<int64_t> left = getConstant(lhs), right = getConstant(rhs);
  return left && right
             ? getOutcomes(Bounds{*left, *left}, Bounds{*right, *right})
             : kEqual | kLess | kGreater;
}

Comparison Comparison::of(Operation *op) {
  auto branch = dyn_cast<IfOp>(op);
  return {branch ? branch.getCondition() : cast<SelectOp>(op).getCondition(),
          op->getOperand(0), op->getOperand(1)};
}

void Comparison::assignTo(Operation *op) const {
  if (auto branch = dyn_cast<IfOp>(op))
    branch.setCondition(condition);
  else
    cast<SelectOp>(op).setCondition(condition);
  op->setOperand(0, lhs);
  op->setOperand(1, rhs);
}

std::optional<bool> Comparison::decide(Outcomes possible) const {
  Outcomes accepted = possible & getOutcomes(condition, isFloat(lhs));
  if (accepted && accepted != possible)
    return std::nullopt;
  return accepted != 0;
}

bool hgraph::isSameValue(Value lhs, Value rhs) {
  if (lhs == rhs)
    return true;
  Operation *left = lhs.getDefiningOp(), *right = rhs.getDefiningOp();
  if (!left || !right || getOpKind(left) != getOpKind(right))
    return false;
  switch (getOpKind(left)) {
  case OpKind::Constant:
    return lhs.getType() == rhs.getType() &&
           getConstant(lhs) == getConstant(rhs);
  case OpKind::LoadClass:
    return cast<LoadClassOp>(left).getJavaType() ==
           cast<LoadClassOp>(right).getJavaType();
  case OpKind::LoadString:
    return cast<LoadStringOp>(left).getValue() ==
           cast<LoadStringOp>(right).getValue();
  default:
    return false;
  }
}

std::optional<double> hgraph::getRealConstant(Value value) {
  std::optional<int64_t> bits = getConstant(value);
  if (!bits || !isFloat(value))
    return std::nullopt;
  return getKind(value) == Kind::Double ? std::bit_cast<double>(*bits)
                                        : std::bit_cast<float>(int32_t(*bits));
}
