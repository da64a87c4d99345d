//===- Demands.cpp - What the ops ask of the registers --------------------===//

#include "Demands.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::regalloc;

static bool passesPhiInputs(Operation *op) {
  OpKind kind = getOpKind(op);
  return kind == OpKind::Goto || kind == OpKind::Try;
}

void Demands::compute(MethodOp method, const Machine &target,
                      const Liveness &intervals) {
  machine = &target;
  liveness = &intervals;
  unsigned numInstructions = liveness->getNumInstructions();
  instructions.resize_for_overwrite(numInstructions + 1);
  instructions[0] = {};
  uses.resize_for_overwrite(*liveness->getAllUses().end());
  values.assign(liveness->getNumValues(), OfValue());
  clobbered = 0;

  bool isDebuggable = method.getDebuggable();
  for (unsigned index = 0; index < numInstructions; ++index)
    addInstruction(index, isDebuggable);
  for (unsigned index = numInstructions; index--;) {
    if (liveness->getUsesAt(index).empty())
      continue;
    linkReads(index);
    addHints(index);
  }

  if (clobbered || getCalls(0, numInstructions) > 0) {
    for (ValueId value = 0; value < values.size(); ++value)
      addSavings(value);
    for (unsigned index : llvm::reverse(liveness->getAllUses()))
      if (OfUse &use = uses[index]; use.nextRead != kNone)
        use.savings += uses[use.nextRead].savings;
  }

  const BlockOrder &order = liveness->getOrder();
  if (!order.hasLoops())
    return;
  pressures.assign(order.size(), {});
  for (unsigned block = 0; block < order.size(); ++block)
    if (order[block].loop != kNone)
      addPressure(block);
}

void Demands::addInstruction(unsigned index, bool isDebuggable) {
  OfInstruction &demand = instructions[index];
  OfInstruction &next = instructions[index + 1] = {};
  next.callsBefore = demand.callsBefore;
  next.clobbersBefore = demand.clobbersBefore;
  Operation *op = liveness->getInstruction(index).op;
  if (!op)
    return;
  if (passesPhiInputs(op)) {
    for (unsigned use : liveness->getUsesAt(index))
      uses[use].rule = OperandRule::RegisterOrStack;
    return;
  }

  constraints.reset(op->getNumOperands() - hasFlag(op, HasEnv));
  machine->getConstraints(op, constraints);
  demand.destroyed = machine->getDestroyed(constraints);
  demand.result = constraints.result;
  demand.temps = {constraints.generalTemps, constraints.floatTemps};
  demand.isCall = constraints.isCall;
  demand.isSafepoint = constraints.safepoint == Safepoint::WhenThrowing
                           ? isDebuggable || getGuard(op)
                           : constraints.safepoint == Safepoint::Always;
  if (demand.isCall) {
    next.callsBefore += liveness->getFrequency(index);
  } else if (demand.destroyed) {
    ++next.clobbersBefore;
    clobbered |= demand.destroyed;
  }

  // A move fills the result's register with this operand, from wherever it is.
  if (demand.result.kind == ResultRule::SameAsOperand && !hasFlag(op, Commutes))
    constraints.operands[demand.result.operand].kind =
        OperandRule::RegisterOrStack;

  OperandRule throughout = OperandRule::Unused;
  throughout.late = true;
  for (auto [operand, use] : llvm::enumerate(liveness->getUsesAt(index)))
    uses[use].rule = operand < constraints.operands.size()
                         ? constraints.operands[operand]
                         : throughout;
}

void Demands::linkReads(unsigned index) {
  bool isPhiInput = passesPhiInputs(liveness->getInstruction(index).op);
  for (unsigned useIndex : llvm::reverse(liveness->getUsesAt(index))) {
    ValueId value = liveness->getUse(useIndex).value;
    OfUse &use = uses[useIndex];
    // Making a constant where it is wanted costs no more than copying it there.
    use.isRead =
        liveness->getInterval(value).isConstant
            ? use.rule.kind <= OperandRule::RegisterOrStack && !isPhiInput
            : use.rule.kind <= OperandRule::Fixed;
    use.savings = 0;
    use.nextRead = values[value].firstRead;
    if (use.isRead)
      values[value].firstRead = useIndex;
  }
}

/// Runs backwards, so the earliest fixed use has the last word.
void Demands::addHints(unsigned index) {
  const Instruction &instruction = liveness->getInstruction(index);
  auto flowInto = [](OfValue &value, ValueId phi, float frequency) {
    if (frequency < value.phiFrequency)
      return;
    value.phi = phi;
    value.phiFrequency = frequency;
  };

  if (passesPhiInputs(instruction.op)) {
    const BlockOrder &order = liveness->getOrder();
    unsigned target = *std::prev(order.getSuccessors(instruction.block).end());
    float frequency =
        std::min(order[instruction.block].frequency, order[target].frequency);
    for (auto [use, phi] :
         llvm::zip(liveness->getUsesAt(index), liveness->getPhis(target)))
      flowInto(values[liveness->getUse(use).value], phi, frequency);
    return;
  }

  const ResultRule &result = instructions[index].result;
  auto isReplaced = [&](unsigned operand) {
    if (instruction.result == kNone || result.kind == ResultRule::Fixed)
      return false;
    return canWorkInPlace(instruction.op, operand) ||
           (result.kind == ResultRule::SameAsOperand &&
            operand == result.operand);
  };
  for (auto [operand, useIndex] : llvm::enumerate(liveness->getUsesAt(index))) {
    const Use &use = liveness->getUse(useIndex);
    const OperandRule &rule = uses[useIndex].rule;
    OfValue &value = values[use.value];
    if (rule.place.isRegister()) {
      value.hint = rule.place.getIndex();
      value.hintAt = index;
    } else if (use.last && !rule.late && isReplaced(operand)) {
      const OfValue &output = values[instruction.result];
      value.hint = output.hint;
      value.hintAt = output.hintAt;
      flowInto(value, output.phi, output.phiFrequency);
    }
  }
}

/// Gives each read the load that the calls since the read before would cost it.
void Demands::addSavings(ValueId value) {
  unsigned read = values[value].firstRead;
  unsigned definition = liveness->getInterval(value).definition;
  float calls = 0;
  for (const LiveRange &range : liveness->getRanges(value)) {
    unsigned from = std::max(range.start / 2, definition + 1);
    unsigned end = (range.end + 1) / 2;
    values[value].meetsClobber |= hasClobber(from, end);
    for (; read != kNone; read = uses[read].nextRead) {
      unsigned user = liveness->getUse(read).instruction;
      if (user > end)
        break;
      calls += getCalls(std::exchange(from, user), user);
      if (calls > 0)
        uses[read].savings =
            std::min(std::exchange(calls, 0), liveness->getFrequency(user));
    }
    calls += getCalls(from, end);
  }
}

void Demands::addPressure(unsigned block) {
  std::array<unsigned, 2> live = {}, &most = pressures[block];
  auto count = [&](ValueId value) -> unsigned & {
    return live[liveness->getInterval(value).isFloat];
  };
  auto record = [&](std::array<uint8_t, 2> temps) {
    for (unsigned isFloat : {0, 1})
      most[isFloat] = std::max(most[isFloat], live[isFloat] + temps[isFloat]);
  };
  auto release = [&](unsigned index, bool late) {
    for (unsigned use : liveness->getUsesAt(index))
      if (liveness->getUse(use).last && uses[use].rule.late == late)
        --count(liveness->getUse(use).value);
  };

  for (ValueId value : liveness->getLiveIn(block))
    ++count(value);
  for (ValueId phi : liveness->getPhis(block))
    count(phi) += liveness->isUsed(phi);
  for (unsigned index = liveness->getLabel(block) + 1;
       index < liveness->getLabel(block + 1); ++index) {
    record(instructions[index].temps);
    release(index, /*late=*/false);
    ValueId result = liveness->getInstruction(index).result;
    if (result != kNone && liveness->isUsed(result)) {
      ++count(result);
      record(instructions[index].temps);
    }
    release(index, /*late=*/true);
  }
}
