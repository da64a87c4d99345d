//===- LoopVersioning.cpp - Test a loop's checks once, before it ----------===//

#include "LoopVersioning.h"

#include "../CloneBlocks.h"

#include "dexmlir/Dialect/HGraph/Transforms/Remarks.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

LoopVersioning::LoopVersioning(MethodOp method, const ControlFlow &flow,
                               LoopInduction &induction, DominatingFacts &facts)
    : builder(method), flow(flow), induction(induction), facts(facts),
      loop(induction.getLoop()), entry(getLoopEntry(flow, loop)) {}

/// For a value of the loop, that of its precomputed twin.
ReferenceType LoopVersioning::getTypeOnEntry(Value reference) {
  return facts.getType(reference, flow.getPredecessors(loop.header).front());
}

bool LoopVersioning::canPrecompute(Value value) {
  if (!induction.isDefinedInside(value))
    return true;
  if (!induction.isInvariant(value))
    return false;
  if (auto known = precomputable.find(value); known != precomputable.end())
    return known->second;
  Operation *op = value.getDefiningOp();
  bool possible =
      llvm::all_of(getInputs(op), [&](Value v) { return canPrecompute(v); });
  if (isa<FieldGetOp, ArrayGetOp, ArrayLengthOp>(op))
    possible =
        possible && readsWithinType(op, getTypeOnEntry(op->getOperand(0)));
  else if (isa<IntrinsicOp>(op))
    possible &= llvm::none_of(op->getOperands(), isReference);
  return precomputable[value] = possible;
}

bool LoopVersioning::canPrecompute(const Sum &sum) {
  return llvm::all_of(sum.terms, [&](const Sum::Term &term) {
    return canPrecompute(term.value) &&
           (!term.factor || canPrecompute(term.factor));
  });
}

/// Returns why the check cannot be done before the loop, or nothing.
StringRef LoopVersioning::planCheck(BoundsCheckOp check, unsigned block) {
  if (!induction.isInEveryIteration(block))
    return "some iterations skip it, and their index may be out of range";
  if (!canPrecompute(check.getLength()))
    return "the array may change in the loop";
  if (canPrecompute(check.getInput()))
    return {};
  std::optional<Induction> index = induction.classify(check.getInput());
  if (!index || index->type != Induction::Linear ||
      !canPrecompute(index->initial) || !canPrecompute(index->step))
    return "the index is not linear in the loop";
  const std::optional<ExitTest> &test = induction.getExitTest();
  if (!test || !canPrecompute(test->limit) || !canPrecompute(test->initial))
    return "the loop's trip count is unknown";
  unsigned testBlock = flow.getIndex(test->branch->getBlock());
  ranges.push_back({check, *index, flow.dominates(block, testBlock)});
  return {};
}

unsigned LoopVersioning::plan() {
  unsigned numChecks = 0;
  for (unsigned block = loop.header; block < loop.end; ++block) {
    bool alwaysRuns = induction.isInEveryIteration(block);
    for (Operation &op : *flow.getBlock(block)) {
      if (auto check = dyn_cast<BoundsCheckOp>(op)) {
        StringRef obstacle = planCheck(check, block);
        numChecks += obstacle.empty();
        if (!obstacle.empty())
          remarkMissed("bce", check, obstacle);
      }
      if (alwaysRuns && op.getNumResults() && !isa<EnvOp>(op) &&
          canPrecompute(op.getResult(0)))
        invariants.push_back(&op);
    }
  }
  return numChecks;
}

void LoopVersioning::require(Condition condition, Value lhs, Value rhs) {
  Comparison test{condition, lhs, rhs};
  if (test.fold() == true || llvm::is_contained(required, test))
    return;
  required.push_back(test);
  Block *passed = builder.createBlock(entry.getTarget());
  setWeights(builder.branch(condition, lhs, rhs, passed, fallback),
             {kUsualWeight, 1});
  builder.atEnd(passed);
}

void LoopVersioning::requireNonNull(Value reference) {
  Value twin = precompute(reference);
  if (!getTypeOnEntry(stripChecks(reference)).nonNull)
    require(Condition::NE, twin, builder.getNull());
}

/// Computes an invariant before the loop, with a test for all that it relies
/// on.
Value LoopVersioning::precompute(Value value) {
  if (Value twin = precomputed.lookupOrNull(value))
    return twin;
  if (!induction.isDefinedInside(value))
    return value;
  Operation *op = value.getDefiningOp();
  SmallVector<Value, 4> inputs;
  for (Value input : getInputs(op))
    inputs.push_back(precompute(input));

  switch (getOpKind(op)) {
  case OpKind::InstanceOf:
    if (!InstanceOfOp(op).getNonNull())
      break;
    [[fallthrough]];
  case OpKind::NullCheck:
  case OpKind::ArrayLength:
  case OpKind::ClassOf:
  case OpKind::FieldGet:
    requireNonNull(op->getOperand(0));
    break;
  case OpKind::ArrayGet:
    requireNonNull(op->getOperand(0));
    if (!isCheckedIndex(ArrayGetOp(op)))
      require(Condition::ULT, inputs[1], builder.arrayLength(inputs[0]));
    break;
  case OpKind::BoundsCheck:
    require(Condition::ULT, inputs[0], inputs[1]);
    break;
  case OpKind::CheckCast:
    require(Condition::NE,
            builder.create<InstanceOfOp>(builder.getType(Kind::Int), inputs),
            builder.getInt(0));
    break;
  case OpKind::Div:
  case OpKind::Rem:
  case OpKind::DivZeroCheck:
    if (isInteger(value))
      require(Condition::NE, inputs.back(),
              builder.getConstant(getKind(value), 0));
    break;
  default:
    break;
  }

  if (hasFlag(op, Forwards))
    precomputed.map(value, inputs.front());
  else
    builder.getBlock()->push_back(op->clone(precomputed));
  return precomputed.lookup(value);
}

Value LoopVersioning::precomputeWide(const Sum &sum) {
  if (std::optional<int64_t> constant = sum.getConstant(Kind::Int))
    return builder.getConstant(Kind::Long, *constant);
  Value narrow =
      emitSum(builder, sum, Kind::Int, [&](Value v) { return precompute(v); });
  return builder.convert(narrow, Kind::Long);
}

/// The number, from zero, of the last iteration that passes the exit test. If
/// none does, it is zero or negative.
Value LoopVersioning::precomputeLastIteration() {
  const ExitTest &test = *induction.getExitTest();
  auto constant = [&](int64_t v) { return builder.getConstant(Kind::Long, v); };
  bool ascends = test.step > 0;
  bool inclusive =
      test.condition == Condition::LE || test.condition == Condition::GE;
  int64_t stride = std::abs(test.step);
  Value first = precomputeWide(test.initial);
  Value limit = precomputeWide(Sum::of(test.limit));

  // The counter must fail the test before it wraps around.
  int64_t overshoot = stride - 1 + inclusive;
  if (test.condition == Condition::NE)
    require(ascends ? Condition::LE : Condition::GE, first, limit);
  else if (overshoot && ascends)
    require(Condition::LE, limit, constant(INT32_MAX - overshoot));
  else if (overshoot)
    require(Condition::GE, limit, constant(INT32_MIN + overshoot));

  Value distance = builder.compute(
      OpKind::Sub, {ascends ? limit : first, ascends ? first : limit});
  if (!inclusive)
    distance = builder.compute(OpKind::Add, {distance, constant(-1)});
  if (stride == 1)
    return distance;
  return llvm::isPowerOf2_64(stride)
             ? builder.compute(
                   OpKind::Shr,
                   {distance, builder.getInt(llvm::Log2_64(stride))})
             : builder.compute(OpKind::Div, {distance, constant(stride)});
}

/// A linear index whose first and last values are in range cannot have wrapped
/// around between them.
void LoopVersioning::requireInRange(const RangeCheck &range,
                                    Value lastIteration) {
  BoundsCheckOp check = range.check;
  Value length = builder.convert(precompute(check.getLength()), Kind::Long);
  Value first = precomputeWide(range.index.initial);
  if (range.precedesExitTest)
    lastIteration = builder.compute(
        OpKind::Add, {lastIteration, builder.getConstant(Kind::Long, 1)});
  Value travel = builder.compute(
      OpKind::Mul, {lastIteration, precomputeWide(range.index.step)});
  require(Condition::ULT, first, length);
  require(Condition::ULT, builder.compute(OpKind::Add, {travel, first}),
          length);
}

void LoopVersioning::apply() {
  Block *header = entry.getTarget(), *preheader = entry->getBlock();
  fallback = builder.createBlock();
  // The tests join the method only when done, so as not to mislead `facts`.
  Block *firstTest = builder.createBlock(header);
  builder.atEnd(firstTest);
  for (Operation *op : invariants)
    precompute(op->getResult(0));
  if (!ranges.empty()) {
    Value lastIteration = precomputeLastIteration();
    for (const RangeCheck &range : ranges)
      requireInRange(range, lastIteration);
  }
  entry->moveBefore(builder.getBlock(), builder.getBlock()->end());
  builder.atEnd(preheader).jump(firstTest);

  mlir::IRMapping copies;
  cloneBlocks(builder, flow.getBlocks(loop), Entries::First, copies);
  builder.atEnd(fallback).jump(copies.lookup(header),
                               SmallVector<Value>(entry.getValues()));

  for (RangeCheck &range : ranges)
    replaceOp(range.check, range.check.getInput());
  for (Operation *op : invariants)
    replaceOp(op, precomputed.lookup(op->getResult(0)));
  promoteLocals(builder.getMethod());
}
