//===- RangeProver.cpp - Prove that one integer is below another ----------===//

#include "RangeProver.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

// The search gives up rather than let one check cost much.
static constexpr unsigned kFuel = 96, kMaxDepth = 8, kMaxUses = 48;

/// The one name that a number goes by in goals.
static Value canonicalize(Value value) {
  value = stripChecks(value);
  if (auto length = value.getDefiningOp<ArrayLengthOp>())
    if (auto array = stripChecks(length.getArray()).getDefiningOp<NewArrayOp>())
      return stripChecks(array.getLength());
  return value;
}

static bool areSame(Value lhs, Value rhs) {
  if (lhs == rhs || !lhs || !rhs)
    return lhs == rhs;
  auto left = lhs.getDefiningOp<ArrayLengthOp>();
  auto right = rhs.getDefiningOp<ArrayLengthOp>();
  return left && right &&
         stripChecks(left.getArray()) == stripChecks(right.getArray());
}

/// A null `other` in a fact stands for zero.
SmallVector<RangeProver::Fact, 4>
RangeProver::getFacts(Value subject, Operation *point) const {
  SmallVector<Fact, 4> facts;
  Block *here = point->getBlock();
  auto hasPassed = [&](Operation *op) {
    if (op->getBlock() == here)
      return op->isBeforeInBlock(point) && !getGuard(op);
    return flow.dominates(getAvailableBlock(op->getResult(0)), here);
  };
  auto learnFromBranch = [&](IfOp branch) {
    for (unsigned edge : {0, 1}) {
      Block *target = branch->getSuccessor(edge);
      if (!target->getSinglePredecessor() || !flow.dominates(target, here))
        continue;
      Comparison holds = Comparison::of(branch);
      holds = edge ? holds.negated() : holds;
      holds = holds.lhs == subject ? holds : holds.swapped();
      if (holds.condition <= Condition::GE) {
        facts.push_back({holds.condition, holds.rhs});
      } else if (holds.condition <= Condition::ULE) {
        // Unsigned, below something that is not negative.
        if (Bounds::of(holds.rhs).min < 0)
          continue;
        facts.push_back({Condition::GE, nullptr});
        facts.push_back(
            {holds.condition == Condition::ULT ? Condition::LT : Condition::LE,
             holds.rhs});
      }
    }
  };

  unsigned seen = 0;
  for (OpOperand &use : subject.getUses()) {
    Operation *user = use.getOwner();
    if (isEnvironmentUse(use))
      continue;
    if (++seen > kMaxUses)
      break;
    if (auto branch = dyn_cast<IfOp>(user)) {
      learnFromBranch(branch);
    } else if (isa<BoundsCheckOp, NewArrayOp>(user) && hasPassed(user)) {
      facts.push_back({Condition::GE, nullptr});
      if (auto check = dyn_cast<BoundsCheckOp>(user))
        facts.push_back(use.getOperandNumber() == 0
                            ? Fact{Condition::LT, check.getLength()}
                            : Fact{Condition::GT, check.getInput()});
    }
  }
  return facts;
}

/// Interval arithmetic; nothing unless the op is one that it knows.
static std::optional<Bounds> combine(OpKind kind, Bounds lhs, Bounds rhs) {
  if (kind == OpKind::Add)
    return Bounds{lhs.min + rhs.min, lhs.max + rhs.max};
  if (kind == OpKind::Sub)
    return Bounds{lhs.min - rhs.max, lhs.max - rhs.min};
  if (kind == OpKind::Shl) {
    if (rhs.min != rhs.max)
      return std::nullopt;
    rhs.min = rhs.max = int64_t(1) << (rhs.min & 31);
  }
  auto [min, max] = std::minmax({lhs.min * rhs.min, lhs.min * rhs.max,
                                 lhs.max * rhs.min, lhs.max * rhs.max});
  return Bounds{min, max};
}

Bounds RangeProver::getBounds(Value value, Operation *point, unsigned level) {
  if (!value)
    return {0, 0};
  value = stripChecks(value);
  Bounds bounds = Bounds::of(value);
  if (bounds.min == bounds.max)
    return bounds;
  auto narrow = [&](std::optional<Bounds> more) {
    if (more && more->isWithin(Bounds::of(Kind::Int)))
      bounds = {std::max(bounds.min, more->min),
                std::min(bounds.max, more->max)};
  };

  Operation *op = value.getDefiningOp();
  if (op && level < 3 && isa<AddOp, SubOp, MulOp, ShlOp>(op))
    narrow(combine(getOpKind(op),
                   getBounds(op->getOperand(0), point, level + 1),
                   getBounds(op->getOperand(1), point, level + 1)));
  if (const Loop *loop = flow.getLoop(flow.getIndex(value.getParentBlock())))
    if (LoopInduction *values = induction->get(*loop))
      narrow(values->getBounds(value));

  for (auto [condition, other] : getFacts(value, point)) {
    Bounds limit = other ? Bounds::of(other) : Bounds{0, 0};
    using enum Condition;
    if (condition == LT || condition == LE || condition == EQ)
      bounds.max = std::min(bounds.max, limit.max - (condition == LT));
    if (condition == GT || condition == GE || condition == EQ)
      bounds.min = std::max(bounds.min, limit.min + (condition == GT));
  }
  return bounds;
}

bool RangeProver::proveWith(const Goal &goal, Side side, Value bound,
                            int64_t offset, Operation *point) {
  return prove(side == Side::Low ? Goal{bound, goal.high, goal.slack - offset}
                                 : Goal{goal.low, bound, goal.slack + offset},
               point);
}

bool RangeProver::proveByFacts(const Goal &goal, Side side, Operation *point) {
  bool isLow = side == Side::Low;
  for (auto [condition, other] :
       getFacts(isLow ? goal.low : goal.high, point)) {
    using enum Condition;
    if (condition == NE) {
      // Not equal to the bound, so one step less than it is enough.
      std::optional<int64_t> constant = getConstant(other);
      Value opposite = isLow ? goal.high : goal.low;
      int64_t excluded = (isLow ? goal.slack + 1 : -goal.slack - 1);
      bool matches = opposite
                         ? areSame(canonicalize(other), opposite) && !excluded
                         : constant == excluded;
      if (matches && prove({goal.low, goal.high, goal.slack + 1}, point))
        return true;
      continue;
    }
    bool isStrict = condition == (isLow ? LT : GT);
    if ((isStrict || condition == EQ || condition == (isLow ? LE : GE)) &&
        proveWith(goal, side, other, isStrict ? (isLow ? -1 : 1) : 0, point))
      return true;
  }
  return false;
}

/// `x - y` for a `y` that is not negative, as in `a[n - 1 - i]`.
bool RangeProver::proveByDifference(const Goal &goal, Side side, SubOp op,
                                    Operation *point) {
  Value x = op.getLhs(), y = op.getRhs();
  if (!isNonNegative(y, point))
    return false;
  if (side == Side::High)
    return !goal.low && goal.slack <= 0 && prove({y, x, goal.slack}, point);
  return prove({y, x, 0}, point) && (proveWith(goal, side, x, 0, point) ||
                                     (prove({nullptr, y, -1}, point) &&
                                      proveWith(goal, side, x, -1, point)));
}

bool RangeProver::proveByOp(const Goal &goal, Side side, Operation *op,
                            Operation *point) {
  bool isLow = side == Side::Low;
  auto by = [&](Value bound, int64_t offset = 0) {
    return proveWith(goal, side, bound, offset, point);
  };
  if (auto select = dyn_cast<SelectOp>(op))
    return by(select.getTrueValue()) && by(select.getFalseValue());
  if (op->getNumOperands() != 2 || !hasFlag(op, NoEffect))
    return false;
  Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  if (hasFlag(op, Commutes) && getConstant(lhs))
    std::swap(lhs, rhs);
  std::optional<int64_t> constant = getConstant(rhs);

  switch (getOpKind(op)) {
  case OpKind::Sub:
    if (!constant)
      return proveByDifference(goal, side, SubOp(op), point);
    constant = -*constant;
    [[fallthrough]];
  case OpKind::Add:
    if (!constant)
      return !isLow && isNonNegative(lhs, point) && isNonNegative(rhs, point) &&
             getBounds(lhs, point, 0).max + getBounds(rhs, point, 0).max <=
                 INT32_MAX &&
             (by(lhs) || by(rhs));
    // Wrapping around only helps in one direction; rule out the other.
    if (isLow ? *constant < 0 &&
                    !prove({nullptr, lhs, *constant - INT32_MIN}, point)
              : *constant > 0 &&
                    !prove({lhs, nullptr, INT32_MAX - *constant}, point))
      return false;
    return by(lhs, *constant);
  case OpKind::Min:
  case OpKind::Max:
    return isLow == isa<MinOp>(op) ? by(lhs) || by(rhs) : by(lhs) && by(rhs);
  case OpKind::And:
    return llvm::any_of(std::array{lhs, rhs}, [&](Value mask) {
      return isNonNegative(mask, point) && by(isLow ? mask : nullptr);
    });
  case OpKind::Rem:
    return isNonNegative(lhs, point) &&
           (isLow ? isNonNegative(rhs, point) && by(rhs, -1) : by(nullptr));
  case OpKind::Div:
    if (constant.value_or(0) <= 0)
      return false;
    [[fallthrough]];
  case OpKind::Shr:
  case OpKind::UShr:
    return isNonNegative(lhs, point) && by(isLow ? lhs : nullptr);
  default:
    return false;
  }
}

bool RangeProver::proveByInputs(const Goal &goal, Side side,
                                BlockArgument phi) {
  Block *block = phi.getOwner();
  // The other side must be one value, whichever edge the phi's came by.
  Value other = side == Side::Low ? goal.high : goal.low;
  if (block->isEntryBlock() ||
      (other && (other.getParentBlock() == block ||
                 !flow.dominates(getAvailableBlock(other), block))))
    return false;
  auto isSameQuestion = [&](const Goal &assumed) {
    return assumed.low == goal.low && assumed.high == goal.high;
  };
  if (llvm::any_of(hypotheses, isSameQuestion))
    return llvm::any_of(hypotheses, [&](const Goal &assumed) {
      return isSameQuestion(assumed) && assumed.slack <= goal.slack;
    });

  hypotheses.push_back(goal);
  bool holds = llvm::all_of(block->getPredecessors(), [&](Block *source) {
    return proveWith(goal, side, getPhiInput(phi, source).get(), 0,
                     &source->back());
  });
  hypotheses.pop_back();
  return holds;
}

bool RangeProver::prove(Goal goal, Operation *point) {
  if (!fuel || depth == kMaxDepth)
    return false;
  --fuel;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  auto getBoundsOf = [&](Value value) { return getBounds(value, point, 0); };
  for (Value *side : {&goal.low, &goal.high}) {
    if (!*side)
      continue;
    // The length of a new array is not negative, which its operand may not
    // show.
    if (side == &goal.high && !goal.low &&
        Bounds::of(*side).min + goal.slack >= 0)
      return true;
    *side = canonicalize(*side);
    if (std::optional<int64_t> constant = getConstant(*side)) {
      goal.slack += side == &goal.low ? -*constant : *constant;
      *side = nullptr;
    }
  }
  if (areSame(goal.low, goal.high))
    return goal.slack >= 0;
  if (getBoundsOf(goal.low).max <= getBoundsOf(goal.high).min + goal.slack)
    return true;

  for (Side side : {Side::Low, Side::High}) {
    Value value = side == Side::Low ? goal.low : goal.high;
    if (!value)
      continue;
    Operation *op = value.getDefiningOp();
    if (proveByFacts(goal, side, point) ||
        (op ? proveByOp(goal, side, op, point)
            : proveByInputs(goal, side, cast<BlockArgument>(value))))
      return true;
  }
  return false;
}

bool RangeProver::prove(Value low, Value high, int64_t slack,
                        Operation *point) {
  fuel = kFuel;
  return prove({low, high, slack}, point);
}
