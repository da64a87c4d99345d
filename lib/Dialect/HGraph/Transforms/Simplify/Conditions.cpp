//===- Conditions.cpp - Branches and selects ------------------------------===//
//
// A test of a value that stands for an earlier comparison becomes that
// comparison, and a select becomes arithmetic where there is an op for it.
//
//===----------------------------------------------------------------------===//

#include "Simplifier.h"

#include "dexmlir/Dialect/HGraph/Transforms/Folding.h"
#include "dexmlir/Support/Counter.h"

#include <bit>

using namespace dexmlir;
using namespace dexmlir::hgraph;
using enum Condition;

static Counter numDecided("simplify", "branches decided");

/// The result of a test against a constant, if its left operand were `value`.
static bool evaluateAt(const Comparison &test, int64_t value) {
  int64_t constant = *getConstant(test.rhs);
  return *test.decide(
      getOutcomes(Bounds{value, value}, Bounds{constant, constant}));
}

static std::optional<Comparison> fuseCompare(const Comparison &test,
                                             CompareOp compare) {
  using namespace outcome;
  bool isReal = isFloat(compare.getLhs());
  Outcomes wanted = 0;
  if (evaluateAt(test, -1))
    wanted |= isReal ? kBothLess : kLess;
  if (evaluateAt(test, 0))
    wanted |= kEqual;
  if (evaluateAt(test, 1))
    wanted |= isReal ? kBothGreater : kGreater;
  if (isReal && evaluateAt(test, compare.getNanGreater() ? 1 : -1))
    wanted |= kUnordered;
  for (Condition condition : {EQ, NE, LT, LE, GT, GE, ULT, ULE, UGT, UGE})
    if (getOutcomes(condition, isReal) == wanted)
      return Comparison{condition, compare.getLhs(), compare.getRhs()};
  return std::nullopt;
}

static std::optional<Comparison> fuseSelect(const Comparison &test,
                                            SelectOp select) {
  auto resultFor = [&](Value arm) {
    return Comparison{test.condition, arm, test.rhs}.fold();
  };
  std::optional<bool> onTrue = resultFor(select.getTrueValue()),
                      onFalse = resultFor(select.getFalseValue());
  if (!onTrue || !onFalse || onTrue == onFalse)
    return std::nullopt;
  Comparison inner = Comparison::of(select);
  return *onTrue ? inner : inner.negated();
}

/// The int that a long was widened from, or null.
static Value getUnwidened(Value value) {
  Value input = match(value, OpKind::Convert).lhs;
  return input && getKind(value) == Kind::Long && getKind(input) == Kind::Int
             ? input
             : Value();
}

/// The operand whose sign bit was flipped, as Integer.compareUnsigned does.
static Value getUnflipped(Value value) {
  for (OpKind kind : {OpKind::Add, OpKind::Xor})
    if (Match flip = match(value, kind);
        flip.constant == Bounds::of(getKind(value)).min)
      return flip.lhs;
  return {};
}

/// Between signed and unsigned.
static Condition toggleSign(Condition condition) {
  constexpr Condition toggled[] = {EQ, NE, ULT, ULE, UGT, UGE, LT, LE, GT, GE};
  return toggled[unsigned(condition)];
}

std::optional<Comparison>
Simplifier::simplifyAgainstConstant(const Comparison &test) {
  auto [condition, lhs, rhs] = test;
  if (auto select = lhs.getDefiningOp<SelectOp>())
    return fuseSelect(test, select);
  if (!isInteger(lhs))
    return std::nullopt;
  if (auto compare = lhs.getDefiningOp<CompareOp>())
    return fuseCompare(test, compare);
  int64_t value = *getConstant(rhs);
  if (Value narrow = getUnwidened(lhs); narrow && llvm::isInt<32>(value))
    return Comparison{condition, narrow, builder.getInt(value)};
  if (Value plain = getUnflipped(lhs))
    return Comparison{toggleSign(condition), plain,
                      constant(lhs, value ^ Bounds::of(getKind(lhs)).min)};
  if (!test.isEquality())
    return std::nullopt;

  if (Match flip = match(lhs, OpKind::Xor); flip.constant)
    return Comparison{condition, flip.lhs,
                      constant(lhs, value ^ *flip.constant)};
  if (value == 1 && Bounds::of(lhs).isWithin({0, 1}))
    return Comparison{condition == EQ ? NE : EQ, lhs, constant(lhs, 0)};
  if (value != 0)
    return std::nullopt;
  for (OpKind kind : {OpKind::Sub, OpKind::Xor})
    if (Match difference = match(lhs, kind); difference && hasOneUser(lhs))
      return Comparison{condition, difference.lhs, difference.rhs};
  if (Match rest = match(lhs, OpKind::Rem);
      rest.constant > 0 && std::has_single_bit(uint64_t(*rest.constant)))
    return Comparison{
        condition,
        make(OpKind::And, rest.lhs, constant(lhs, *rest.constant - 1)), rhs};
  return std::nullopt;
}

bool Simplifier::simplifyComparison(Operation *op) {
  Comparison test = Comparison::of(op);
  std::optional<Comparison> simpler;
  if (getConstant(test.rhs)) {
    simpler = simplifyAgainstConstant(test);
  } else if (getConstant(test.lhs)) {
    simpler = test.swapped();
  } else if (isInteger(test.lhs)) {
    if (Value lhs = getUnwidened(test.lhs), rhs = getUnwidened(test.rhs);
        lhs && rhs)
      simpler = Comparison{test.condition, lhs, rhs};
    if (Value lhs = getUnflipped(test.lhs), rhs = getUnflipped(test.rhs);
        lhs && rhs)
      simpler = Comparison{toggleSign(test.condition), lhs, rhs};
  }
  if (!simpler)
    return false;
  simpler->assignTo(op);
  release(test.lhs);
  if (test.rhs != test.lhs)
    release(test.rhs);
  return true;
}

bool Simplifier::visitIf(IfOp op) {
  std::optional<bool> holds = facts.decide(Comparison::of(op), block);
  if (!holds)
    return simplifyComparison(op);
  ++numDecided;
  builder.jump(op->getSuccessor(!*holds));
  changed = Changed::Blocks;
  return erase(op);
}

bool Simplifier::visitSwitch(SwitchOp op) {
  Bounds bounds = getBounds(op.getValue());
  SmallVector<int32_t> keys;
  SmallVector<Block *> targets = {op.getDefaultTarget()};
  SmallVector<int32_t, 2> oldWeights = getWeights(op);
  oldWeights.resize(op->getNumSuccessors());
  SmallVector<int32_t> weights = {oldWeights.front()};
  for (auto [key, target, weight] : llvm::zip(op.getKeys(), op.getCaseTargets(),
                                              llvm::drop_begin(oldWeights))) {
    if (!bounds.contains(key))
      continue;
    if (target == op.getDefaultTarget()) {
      weights.front() = std::max(weights.front(), weight);
      continue;
    }
    keys.push_back(key);
    targets.push_back(target);
    weights.push_back(weight);
  }
  if (keys.size() > 1 && keys.size() == op.getKeys().size())
    return false;

  if (keys.empty()) {
    builder.jump(targets[0]);
  } else if (keys.size() == 1) {
    setWeights(builder.branch(EQ, op.getValue(), builder.getInt(keys[0]),
                              targets[1], targets[0]),
               {weights[1], weights[0]});
  } else {
    auto table = builder.create<SwitchOp>(nullptr, op.getValue(), targets);
    table.setKeys(keys);
    setWeights(table, weights);
  }
  changed = Changed::Blocks;
  return erase(op);
}

Value Simplifier::simplifySelect(const Comparison &test, Value onTrue,
                                 Value onFalse) {
  auto [condition, lhs, rhs] = test;
  if (isFloat(lhs) || lhs.getType() != onTrue.getType())
    return {};
  bool picksOperands = isSameValue(onTrue, lhs) && isSameValue(onFalse, rhs);
  if (picksOperands && test.isEquality())
    return condition == EQ ? onFalse : onTrue;
  if (isReference(lhs) || condition >= ULT)
    return {};
  bool isLess = condition == LT || condition == LE;
  if (picksOperands)
    return make(isLess ? OpKind::Min : OpKind::Max, lhs, rhs);

  if (getConstant(rhs) != 0)
    return {};
  if (isLess && onFalse == lhs && match(onTrue, OpKind::Neg).lhs == lhs)
    return make(OpKind::Abs, lhs);
  if (test.isEquality() && getConstant(onTrue) == 1 &&
      getConstant(onFalse) == 0 && Bounds::of(lhs).isWithin({0, 1}))
    return condition == NE ? lhs : make(OpKind::Xor, lhs, onTrue);
  return {};
}

bool Simplifier::visitSelect(SelectOp op) {
  Comparison test = Comparison::of(op);
  Value onTrue = op.getTrueValue(), onFalse = op.getFalseValue();
  if (isSameValue(onTrue, onFalse))
    return replace(op, onTrue);
  if (std::optional<bool> holds = facts.decide(test, block))
    return replace(op, *holds ? onTrue : onFalse);
  for (unsigned arm : {2, 3})
    if (auto inner = op->getOperand(arm).getDefiningOp<SelectOp>();
        inner && Comparison::of(inner) == test)
      return setOperand(op, arm, inner->getOperand(arm));
  return simplifyComparison(op) ||
         replace(op, simplifySelect(test, onTrue, onFalse)) ||
         replace(op, simplifySelect(test.negated(), onFalse, onTrue));
}
