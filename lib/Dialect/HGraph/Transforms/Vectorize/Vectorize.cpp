//===- Vectorize.cpp - Runs several iterations at once --------------------===//
//
// A vector loop goes before the scalar one, and takes as many whole vectors of
// iterations as are sure to pass the exit test. It has no suspend check, since
// an array bounds it.
//
//                                    for (; i < (n & -8); i += 8)
//   for (; i < n; i++)                 sums += a[i:8];
//     sum += a[i];            =>     sum += reduce(sums);
//                                    for (; i < n; i++)
//                                      sum += a[i];
//
//===----------------------------------------------------------------------===//

#include "../Loops/LoopUtils.h"
#include "Plan.h"
#include "dexmlir/Dialect/HGraph/Analysis/BlockFrequency.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Dialect/HGraph/Transforms/Remarks.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"
#include "dexmlir/Support/Counter.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_VECTORIZEPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numVectorized("vectorize", "loops vectorized");
static Counter numScalar("vectorize", "innermost loops left scalar");

namespace {

class VectorLoopBuilder {
public:
  VectorLoopBuilder(MethodOp method, const VectorPlan &plan, GotoOp entry)
      : builder(method), plan(plan), entry(entry) {}

  void build(const ExitTest &test);

private:
  // Before the loop.
  Value emit(const Sum &sum) {
    return emitSum(builder, sum, Kind::Int, [](Value value) { return value; });
  }
  Value countIterations(const ExitTest &test);
  void skipIf(Condition condition, Value lhs, Value rhs);
  Value splat(Value scalar, Kind lane);
  Value splat(int64_t bits, Kind lane) {
    return splat(builder.getConstant(std::max(lane, Kind::Int), bits), lane);
  }

  // In it.
  mlir::VectorType getType(Kind lane) const;
  Value getVector(Value scalar);
  Value compute(LaneOperator op, Value lhs, Value rhs);
  Value compute(LaneOperator op, Value lhs, int64_t rhs) {
    return compute(op, lhs, splat(rhs, getLaneKind(lhs)));
  }
  Value convertOnce(Value input, Kind to, bool isUnsigned = false);
  Value resize(Value input, Kind to, bool isUnsigned = false);
  void emitAccess(const VectorPlan::Access &access, Value index);
  Value emitOp(Operation *op);
  Value emitShift(Operation *op);
  Value emitConvert(ConvertOp op);
  Value emitSelect(SelectOp op);

  // After it.
  Value getFinalValue(unsigned variable, Value count, Value accumulated);

  Builder builder;
  const VectorPlan &plan;
  GotoOp entry;
  /// Where the vector loop, or a test that skips it, meets the scalar loop.
  Block *rejoin = nullptr, *skip = nullptr;
  /// Enters the vector loop. What all its iterations share goes before this.
  GotoOp start;
  llvm::DenseMap<Value, Value> vectors;
  llvm::DenseMap<std::pair<Value, Kind>, Value> splats;
};

} // namespace

void VectorLoopBuilder::skipIf(Condition condition, Value lhs, Value rhs) {
  Block *next = builder.createBlock(skip);
  setWeights(builder.branch(condition, lhs, rhs, skip, next), {1, 3});
  builder.atEnd(next);
}

/// Those that the vector loop may take over, if any. Each reaches an element
/// with no check, so their number cannot overflow.
Value VectorLoopBuilder::countIterations(const ExitTest &test) {
  Value first = emit(test.initial), limit = emit(Sum::of(test.limit));
  skipIf(Condition::GE, first, limit);
  Value count = builder.compute(OpKind::And,
                                {builder.compute(OpKind::Sub, {limit, first}),
                                 builder.getInt(-int32_t(plan.numLanes))});
  Value zero = builder.getInt(0);
  skipIf(Condition::EQ, count, zero);
  for (auto [earlier, later, lead] : plan.hazards) {
    lead.constant -= 1;
    Value slack = builder.select(Condition::EQ, earlier, later, emit(lead),
                                 builder.getInt(-1));
    skipIf(Condition::ULT, slack, builder.getInt(int32_t(plan.numLanes) - 1));
  }
  return count;
}

mlir::VectorType VectorLoopBuilder::getType(Kind lane) const {
  Type element = lane >= Kind::Int
                     ? builder.getType(lane)
                     : mlir::IntegerType::get(builder.getMethod().getContext(),
                                              8 * abi::getSize(lane));
  return mlir::VectorType::get(plan.numLanes, element);
}

Value VectorLoopBuilder::splat(Value scalar, Kind lane) {
  Value &vector = splats[{scalar, lane}];
  if (!vector)
    vector = Builder(builder.getMethod())
                 .before(start)
                 .create<VectorSplatOp>(getType(lane), scalar);
  return vector;
}

Value VectorLoopBuilder::getVector(Value scalar) {
  if (std::optional<int64_t> bits = getConstant(scalar))
    return splat(*bits, plan.getLaneKind(scalar));
  Value vector = vectors.lookup(scalar);
  return vector ? vector : splat(scalar, plan.getLaneKind(scalar));
}

Value VectorLoopBuilder::compute(LaneOperator op, Value lhs, Value rhs) {
  auto result = builder.create<VectorComputeOp>(lhs.getType(), {lhs, rhs});
  result.setLaneOperator(op);
  return result;
}

Value VectorLoopBuilder::convertOnce(Value input, Kind to, bool isUnsigned) {
  auto result = builder.create<VectorConvertOp>(getType(to), input);
  result.setIsUnsigned(isUnsigned);
  return result;
}

Value VectorLoopBuilder::resize(Value input, Kind to, bool isUnsigned) {
  constexpr Kind bySize[] = {Kind::Byte, Kind::Short, Kind::Int, Kind::Long};
  for (Kind from; (from = getLaneKind(input)) != to;)
    input = convertOnce(input,
                        bySize[abi::getSizeLog2(from) + (from < to ? 1 : -1)],
                        isUnsigned && from < to);
  return input;
}

void VectorLoopBuilder::emitAccess(const VectorPlan::Access &access,
                                   Value index) {
  Operation *op = access.op;
  Kind lane = toLaneKind(access.kind);
  Value stored = isa<ArraySetOp>(op)
                     ? resize(getVector(op->getOperand(2)), lane)
                     : Value();
  Sum offset = access.index;
  offset.add(plan.accesses.front().index, -1);
  if (offset != Sum()) {
    Block *body = builder.getBlock();
    builder.before(start);
    Value distance = emit(offset);
    index = builder.atEnd(body).compute(OpKind::Add, {index, distance});
  }

  if (stored)
    return builder
        .create<VectorSetOp>(nullptr, {op->getOperand(0), index, stored})
        .setKind(access.kind);
  auto get =
      builder.create<VectorGetOp>(getType(lane), {op->getOperand(0), index});
  get.setKind(access.kind);
  vectors[op->getResult(0)] =
      resize(get, plan.getLaneKind(op->getResult(0)), lane != access.kind);
}

Value VectorLoopBuilder::emitShift(Operation *op) {
  using enum LaneOperator;
  Value input = getVector(op->getOperand(0));
  int64_t mask = 8 * abi::getSize(getKind(op->getOperand(0))) - 1;
  std::optional<int64_t> distance = getConstant(op->getOperand(1));
  if (isa<RorOp>(op))
    return compute(Or, compute(UShr, input, *distance & mask),
                   compute(Shl, input, -*distance & mask));
  if (getLaneKind(input) < Kind::Int)
    return compute(Mul, input, int64_t(1) << (*distance & mask));
  LaneOperator shift = *getLaneOperator(getOpKind(op));
  if (distance)
    return compute(shift, input, *distance & mask);
  return compute(shift, input,
                 resize(compute(And, getVector(op->getOperand(1)), mask),
                        getLaneKind(input)));
}

Value VectorLoopBuilder::emitConvert(ConvertOp op) {
  Value input = getVector(op.getInput());
  Kind to = op.getKind(), lane = plan.getLaneKind(op);
  if (lane >= Kind::Float)
    return getLaneKind(input) == lane ? input : convertOnce(input, lane);
  input = resize(input, lane);
  if (abi::getSize(to) >= abi::getSize(lane))
    return input;
  if (to == Kind::Char)
    return compute(LaneOperator::And, input, UINT16_MAX);
  int64_t spare = 32 - 8 * abi::getSize(to);
  return compute(LaneOperator::Shr, compute(LaneOperator::Shl, input, spare),
                 spare);
}

Value VectorLoopBuilder::emitSelect(SelectOp op) {
  using enum LaneOperator;
  Comparison test = Comparison::of(op);
  Value onTrue = getVector(op.getTrueValue());
  Value onFalse = getVector(op.getFalseValue());
  if (llvm::is_contained({Condition::NE, Condition::LE, Condition::GE},
                         test.condition)) {
    test = test.negated();
    std::swap(onTrue, onFalse);
  }
  if (test.condition == Condition::LT)
    test = test.swapped();
  Value lhs = getVector(test.lhs), rhs = getVector(test.rhs);
  Value holds = compute(test.isEquality() ? Equal : Greater, lhs, rhs);
  return compute(Xor, onFalse,
                 compute(And, holds, compute(Xor, onTrue, onFalse)));
}

Value VectorLoopBuilder::emitOp(Operation *op) {
  using enum LaneOperator;
  if (isa<ShlOp, ShrOp, UShrOp, RorOp>(op))
    return emitShift(op);
  if (auto convert = dyn_cast<ConvertOp>(op))
    return emitConvert(convert);
  if (auto select = dyn_cast<SelectOp>(op))
    return emitSelect(select);

  Value input = getVector(op->getOperand(0));
  if (op->getNumOperands() == 2)
    return compute(*getLaneOperator(getOpKind(op)), input,
                   getVector(op->getOperand(1)));
  if (isa<NotOp>(op))
    return compute(Xor, input, -1);
  Kind lane = getLaneKind(input);
  if (lane >= Kind::Float) {
    int64_t sign = abi::isWide(lane) ? INT64_MIN : INT32_MIN;
    return isa<NegOp>(op) ? compute(Xor, input, sign)
                          : compute(And, input, ~sign);
  }
  Value negated = compute(Sub, splat(0, lane), input);
  return isa<NegOp>(op) ? negated : compute(Max, input, negated);
}

/// Whether it changes nothing to combine a value with itself.
static bool isIdempotent(LaneOperator op) {
  return op == LaneOperator::And || op == LaneOperator::Or ||
         op == LaneOperator::Min || op == LaneOperator::Max;
}

Value VectorLoopBuilder::getFinalValue(unsigned variable, Value count,
                                       Value accumulated) {
  auto [step, combination] = plan.variables[variable];
  Value initial = entry.getValues()[variable];
  Kind kind = getKind(initial);
  if (step) {
    Value travel = builder.compute(
        OpKind::Mul, {kind == Kind::Int ? count : builder.convert(count, kind),
                      builder.getConstant(kind, *step)});
    return builder.compute(OpKind::Add, {initial, travel});
  }
  auto reduced = builder.create<VectorReduceOp>(initial.getType(), accumulated);
  reduced.setLaneOperator(combination);
  if (isIdempotent(combination))
    return reduced;
  return builder.compute(combination == LaneOperator::Add   ? OpKind::Add
                         : combination == LaneOperator::Mul ? OpKind::Mul
                                                            : OpKind::Xor,
                         {initial, reduced});
}

void VectorLoopBuilder::build(const ExitTest &test) {
  Block *header = entry.getTarget();
  mlir::Location location = entry.getLoc();
  skip = builder.createBlock(header);
  rejoin = builder.createBlock(header);
  builder.atEnd(skip).jump(rejoin, SmallVector<Value>(entry.getValues()));
  SmallVector<Value> resumed;
  for (Type type : header->getArgumentTypes())
    resumed.push_back(rejoin->addArgument(type, location));
  builder.atEnd(rejoin).jump(header, resumed);

  builder.atEnd(entry->getBlock());
  Value count = countIterations(test);
  Value first = emit(plan.accesses.front().index);
  Value end = builder.compute(OpKind::Add, {first, count});
  Block *body = builder.createBlock(skip);
  Value index = body->addArgument(first.getType(), location);
  start = builder.jump(body, first);

  for (auto [phi, initial, variable] :
       llvm::zip(header->getArguments(), entry.getValues(), plan.variables)) {
    if (variable.step)
      continue;
    Kind lane = getKind(phi);
    start.getValuesMutable().append(
        isIdempotent(variable.combination)
            ? splat(initial, lane)
            : splat(variable.combination == LaneOperator::Mul, lane));
    vectors[phi] = body->addArgument(getType(lane), location);
  }

  builder.atEnd(body);
  ArrayRef<VectorPlan::Access> accesses = plan.accesses;
  for (Operation *op : plan.ops) {
    if (isa<ArrayGetOp, ArraySetOp>(op)) {
      emitAccess(accesses.consume_front(), index);
      continue;
    }
    Value vector = emitOp(op);
    vectors[op->getResult(0)] = vector;
  }
  SmallVector<Value> carried = {builder.compute(
      OpKind::Add, {index, builder.getInt(int32_t(plan.numLanes))})};
  Block *latch = builder.createBlock(skip), *exit = builder.createBlock(skip);
  builder.branch(Condition::NE, carried.front(), end, latch, exit);

  Operation *backEdge =
      *llvm::find_if(header->getUsers(), [&](Operation *jump) {
        return jump != entry && jump->getBlock() != rejoin;
      });
  builder.atEnd(exit);
  for (auto [number, variable] : llvm::enumerate(plan.variables)) {
    if (!variable.step)
      carried.push_back(vectors.at(backEdge->getOperand(number)));
    resumed[number] = getFinalValue(number, count, carried.back());
  }
  builder.create(OpKind::VectorEnd, nullptr, {});
  builder.jump(rejoin, resumed);
  builder.atEnd(latch).jump(body, carried);
  entry.erase();
}

namespace {
struct VectorizePass : impl::VectorizePassBase<VectorizePass> {
  using Base::Base;

  Changed run(MethodOp method) override {
    if (vectorSize != 16 && vectorSize != 32) {
      method.emitError("hgraph-vectorize needs a vector-size of 16 or 32");
      signalPassFailure();
      return Changed::Nothing;
    }
    if (method.getBody().hasOneBlock() || method.getDebuggable() ||
        getControlFlow().getLoops().empty())
      return Changed::Nothing;
    Changed changed = createPreheaders(method, getControlFlow());
    invalidate(changed);
    const ControlFlow &flow = getControlFlow();
    BlockFrequency frequency;
    frequency.compute(flow, BlockFrequency::Calls::Ordinary);

    // All plans come first, since the analyses do not know new blocks.
    SmallVector<std::pair<VectorPlan, LoopInduction *>, 1> plans;
    for (const Loop &loop : flow.getLoops()) {
      if (!loop.innermost || !getLoopEntry(flow, loop) ||
          frequency.isCold(loop.header))
        continue;
      LoopInduction *induction = getAnalysis<InductionAnalysis>().get(loop);
      VectorPlan plan(flow, *induction);
      if (StringRef obstacle = plan.compute(vectorSize); !obstacle.empty()) {
        ++numScalar;
        remarkMissed("vectorize", &flow.getBlock(loop.header)->front(),
                     "the loop stays scalar: " + obstacle);
        continue;
      }
      plans.emplace_back(std::move(plan), induction);
    }

    for (auto &[plan, induction] : plans)
      VectorLoopBuilder(method, plan, getLoopEntry(flow, induction->getLoop()))
          .build(*induction->getExitTest());
    numVectorized += plans.size();
    return plans.empty() ? changed : Changed::Blocks;
  }
};
} // namespace
