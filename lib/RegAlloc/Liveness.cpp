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
  compute(cast<MethodOp>(method), analyses.getAnalysis<ControlFlow>(),
          /*listAllUses=*/true);
}

void Liveness::compute(MethodOp method, const ControlFlow &flow,
                       bool listAllUses) {
  order.compute(flow);
  number(method);

  findLiveIn();
  ranges.clear();
  unsigned unvisited = uses.size(), firstKept = uses.size();
  for (unsigned block = order.size(); block--;)
    buildRanges(block, listAllUses, unvisited, firstKept);
}

/// An op's scratch word is the number of its result, and a terminator's that of
/// its block's first phi.
static ValueId getId(Value value) {
  if (auto phi = dyn_cast<BlockArgument>(value))
    return getScratch(&phi.getOwner()->back()) + phi.getArgNumber();
  return getScratch(value.getDefiningOp());
}

ValueId Liveness::addValue(Value value, unsigned block, bool isConstant) {
  intervals.push_back({value, unsigned(instructions.size()), block, kNone,
                       kNone, isConstant, needsFloatRegister(value),
                       isReference(value)});
  lastForeignUses.push_back(kNone);
  return intervals.size() - 1;
}

inline void Liveness::addUse(Value used, unsigned block, bool byEnvironment) {
  ValueId value = getId(used);
  uses.push_back(
      {value, unsigned(instructions.size()), kNone, byEnvironment, false});
  if (intervals[value].block == block || intervals[value].isConstant)
    return;
  unsigned &last = lastForeignUses[value];
  if (last == kNone || foreignUses[last].block != block)
    foreignUses.push_back({block, std::exchange(last, foreignUses.size())});
}

void Liveness::number(MethodOp method) {
  instructions.clear();
  labels.clear();
  uses.clear();
  intervals.clear();
  foreignUses.clear();
  lastForeignUses.clear();
  bool keepsNumbers =
      method.environmentsKeepAlive(method.getHGraph().getType(Kind::Int));
  bool keepsReferences =
      method.environmentsKeepAlive(method.getHGraph().getType(Kind::Reference));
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
        addUse(input.get(), index, /*byEnvironment=*/false);
      if (hasEnv && keepsReferences)
        addEnvironmentUses(&op, index, keepsNumbers);
      instructions.push_back({&op, index, firstUse, result});
    }
  }
  labels.push_back(instructions.size());
  instructions.push_back({nullptr, kNone, unsigned(uses.size()), kNone});
}

void Liveness::addEnvironmentUses(Operation *op, unsigned block,
                                  bool keepsNumbers) {
  for (EnvOp env = getEnv(op); env; env = env.getCaller()) {
    for (OpOperand &operand :
         env->getOpOperands().take_front(env.getRegisters().size())) {
      if (keepsNumbers || isReference(operand.get()))
        addUse(operand.get(), block, /*byEnvironment=*/true);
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
  for (ValueId value = 0; !foreignUses.empty() && value < getNumValues();
       ++value) {
    size_t visited = found.size();
    for (const ForeignUse &use :
         Chain(foreignUses.data(), lastForeignUses[value]))
      markLiveIn(value, use.block);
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

/// Also takes the uses from below `unvisited`, and links and packs those that
/// are listed below `firstKept`.
void Liveness::buildRanges(unsigned block, bool listAllUses,
                           unsigned &unvisited, unsigned &firstKept) {
  Position start = toPosition(labels[block]);
  for (unsigned successor : order.getSuccessors(block))
    for (ValueId value : getLiveIn(successor))
      addRange(intervals[value], start, toPosition(labels[block + 1]));

  for (unsigned index = getTerminator(block); index > labels[block]; --index) {
    Position position = toPosition(index);
    if (ValueId result = instructions[index].result; result != kNone)
      define(intervals[result], position);
    for (unsigned first = instructions[index].firstUse; unvisited > first;) {
      Use use = uses[--unvisited];
      LiveInterval &interval = intervals[use.value];
      use.last = !interval.isConstant &&
                 addRange(interval, start, position + use.byEnvironment);
      // In a loop, a value may have no last use. It keeps one all the same.
      if (use.byEnvironment && !use.last && !listAllUses &&
          interval.firstUse != kNone)
        continue;
      use.next = std::exchange(interval.firstUse, --firstKept);
      uses[firstKept] = use;
    }
    instructions[index].firstUse = firstKept;
  }
  instructions[labels[block]].firstUse = firstKept;
  for (ValueId phi : getPhis(block))
    define(intervals[phi], start);
}
