//===- Liveness.cpp - Live intervals and use positions --------------------===//
//
// A value is live into the blocks on the paths back from its uses to its
// definition. Walking those paths needs no fixed point and no shape of loop,
// and costs no more than its answer is long.
//
//===----------------------------------------------------------------------===//

#include "dexmlir/RegAlloc/Liveness.h"

#include <numeric>

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::regalloc;

Liveness::Liveness(Operation *method, mlir::AnalysisManager &analyses) {
  compute(cast<MethodOp>(method), analyses.getAnalysis<ControlFlow>());
}

void Liveness::compute(MethodOp method, const ControlFlow &flow) {
  order.compute(flow);
  number(method);
  for (unsigned index = uses.size(); index--;)
    uses[index].next =
        std::exchange(intervals[uses[index].value].firstUse, index);
  findLiveIn();
  ranges.clear();
  for (unsigned block = order.size(); block--;)
    buildRanges(block);
}

/// An op's scratch word is the number of its result, and a terminator's that of
/// its block's first phi.
static ValueId getId(Value value) {
  if (auto phi = dyn_cast<BlockArgument>(value))
    return getScratch(&phi.getOwner()->back()) + phi.getArgNumber();
  return getScratch(cast<mlir::OpResult>(value).getOwner());
}

ValueId Liveness::addValue(Value value, unsigned block, bool isConstant) {
  intervals.push_back({value, unsigned(instructions.size()), block, kNone,
                       kNone, isConstant, isFloat(value), isReference(value)});
  return intervals.size() - 1;
}

void Liveness::number(MethodOp method) {
  instructions.clear();
  labels.clear();
  uses.clear();
  intervals.clear();
  for (unsigned index = 0; index < order.size(); ++index) {
    Block *block = order[index].block;
    ValueId firstPhi = getScratch(&block->back()) = intervals.size();
    for (BlockArgument phi : block->getArguments())
      addValue(phi, index, /*isConstant=*/false);
    labels.push_back(instructions.size());
    instructions.push_back({nullptr, index, unsigned(uses.size()), firstPhi});

    for (Operation &op : *block) {
      if (getOpKind(&op) == OpKind::Env)
        continue;
      bool isConstant = isConstantLike(&op);
      ValueId result = kNone;
      if (op.getNumResults())
        result = getScratch(&op) = addValue(op.getResult(0), index, isConstant);
      if (isConstant)
        continue;

      unsigned firstUse = uses.size();
      bool hasEnv = hasFlag(&op, HasEnv);
      for (OpOperand &input : op.getOpOperands().drop_back(hasEnv))
        uses.push_back({getId(input.get()), unsigned(instructions.size()),
                        kNone, false, false});
      if (hasEnv)
        addEnvironmentUses(method, &op);
      instructions.push_back({&op, index, firstUse, result});
    }
  }
  labels.push_back(instructions.size());
  instructions.push_back({nullptr, kNone, unsigned(uses.size()), kNone});
}

void Liveness::addEnvironmentUses(MethodOp method, Operation *op) {
  bool keepsAll = method.getDebuggable();
  if (!keepsAll && method.getDeadReferenceSafe())
    return;
  for (EnvOp env = getEnv(op); env; env = env.getCaller()) {
    for (OpOperand &operand :
         env->getOpOperands().take_front(env.getRegisters().size())) {
      Value value = operand.get();
      if (keepsAll || isReference(value))
        uses.push_back(
            {getId(value), unsigned(instructions.size()), kNone, true, false});
    }
  }
}

void Liveness::markLiveIn(ValueId value, unsigned block) {
  if (block != intervals[value].block &&
      std::exchange(lastFound[block], value) != value)
    found.emplace_back(block, value);
}

void Liveness::findLiveIn() {
  found.clear();
  lastFound.assign(order.size(), kNone);
  for (ValueId value = 0; order.size() > 1 && value < getNumValues(); ++value) {
    if (intervals[value].isConstant)
      continue;
    size_t visited = found.size();
    for (const Use &use : getUsesOf(value))
      markLiveIn(value, instructions[use.instruction].block);
    for (; visited < found.size(); ++visited)
      for (unsigned predecessor : order.getPredecessors(found[visited].first))
        markLiveIn(value, predecessor);
  }

  // Sort by block, by counting.
  liveInStarts.assign(order.size() + 1, 0);
  for (auto [block, value] : found)
    ++liveInStarts[block];
  std::partial_sum(liveInStarts.begin(), liveInStarts.end(),
                   liveInStarts.begin());
  liveIn.resize_for_overwrite(found.size());
  for (auto [block, value] : llvm::reverse(found))
    liveIn[--liveInStarts[block]] = value;
}

/// Ranges come last to first, and each starts with its block until define().
/// Returns false if the value is live further on in the block.
bool Liveness::addRange(LiveInterval &interval, Position start, Position end) {
  if (interval.firstRange != kNone) {
    LiveRange &first = ranges[interval.firstRange];
    if (first.start <= end)
      return std::exchange(first.start, start) != start;
  }
  ranges.push_back({start, end, interval.firstRange});
  interval.firstRange = ranges.size() - 1;
  return true;
}

void Liveness::define(LiveInterval &interval, Position position) {
  if (interval.firstRange == kNone)
    addRange(interval, position, position + 1);
  else
    ranges[interval.firstRange].start = position;
}

void Liveness::buildRanges(unsigned block) {
  Position start = toPosition(labels[block]);
  for (unsigned successor : order.getSuccessors(block))
    for (ValueId value : getLiveIn(successor))
      addRange(intervals[value], start, toPosition(labels[block + 1]));

  for (unsigned index = getTerminator(block); index > labels[block]; --index) {
    Position position = toPosition(index);
    if (ValueId result = instructions[index].result; result != kNone)
      define(intervals[result], position);
    for (unsigned useIndex : llvm::reverse(getUsesAt(index))) {
      Use &use = uses[useIndex];
      if (LiveInterval &interval = intervals[use.value]; !interval.isConstant)
        use.last = addRange(interval, start, position + use.byEnvironment);
    }
  }
  for (ValueId phi : getPhis(block))
    define(intervals[phi], start);
}
