//===- ScanInstructions.cpp - Intervals begin, split and end --------------===//
//
// All the moves that an instruction needs come before it, as one parallel move.
// Nothing follows it, so it can be guarded.
//
//===----------------------------------------------------------------------===//

#include "LinearScan.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::regalloc;

LogicalResult LinearScan::run(MethodOp method, const Machine &target,
                              RegisterSet registers, const Demands &needs,
                              Plan &result) {
  machine = &target;
  usable = registers;
  demands = &needs;
  plan = &result;
  liveness = result.liveness;
  enterMethod(method);
  for (unsigned block = 0; block < liveness->getOrder().size(); ++block) {
    if (block)
      enterBlock(block);
    for (now = liveness->getLabel(block) + 1;
         now < liveness->getLabel(block + 1); ++now)
      scanInstruction();
    plan->exits[block] = saveState();
  }
  if (error)
    return mlir::emitError(method.getLoc())
           << "cannot allocate " << method.getMethod()->str() << ": " << error;
  return success();
}

/// Where the value was before this instruction's moves.
Place LinearScan::getSource(ValueId value) const {
  const ValueState &state = values[value];
  return getPlace(value, state.movedAt == now ? state.movedFrom : state.number);
}

void LinearScan::copy(ValueId value, Place to) {
  PlannedMove move = {now, value, to, getSource(value), false};
  if (!to.isRegister())
    return plan->moves.push_back(move);
  fills[to.getIndex()] = move;
  filled |= toSet(to);
}

void LinearScan::store(ValueId value) {
  if (isStored(value))
    return;
  copy(value, plan->getHome(value));
  plan->countStore(value, liveness->getFrequency(now));
  unstored &= ~toSet(values[value].number);
}

/// Splits the value's interval here. The rest starts in a free register.
void LinearScan::relocate(ValueId value, Register number) {
  bool stored = isStored(value);
  copy(value, Place::getRegister(number));
  if (values[value].number != kNoRegister)
    release(values[value].number);
  assign(value, number, stored);
}

/// The free registers of a class, after spilling a value if there were none.
RegisterSet LinearScan::makeRoom(bool isFloat, RegisterSet excluded) {
  if (RegisterSet free = getFree(isFloat) & ~excluded)
    return free;
  for (RegisterSet pool : {usable, machine->allocatable}) {
    RegisterSet allowed = pool & getClass(isFloat) & ~excluded;
    if (allowed & ~occupied)
      return allowed & ~occupied;
    if (!(allowed & ~pinned))
      continue;
    Register victim = chooseVictim(allowed & ~pinned);
    store(occupants[victim]);
    release(victim);
    return toSet(victim);
  }
  error = "an op needs more registers than the target has";
  return getClass(isFloat) & ~occupied;
}

void LinearScan::define(ValueId value, Register number) {
  written |= toSet(number);
  if (!liveness->isUsed(value))
    return;
  assign(value, number, /*stored=*/false);
  plan->homes[value].definedIn = Place::getRegister(number);
  if (ValueId phi = demands->ofValue(value).phi;
      phi != kNone && values[phi].preferred == kNoRegister &&
      getInterval(phi).definition > now &&
      demands->ofValue(phi).hint == kNoRegister)
    values[phi].preferred = number;
}

void LinearScan::addLive(ValueId value) {
  if (!getInterval(value).isReference || !liveness->isUsed(value))
    return;
  values[value].referenceIndex = liveReferences.size();
  liveReferences.push_back(value);
}

void LinearScan::kill(ValueId value) {
  ValueState &state = values[value];
  if (state.number != kNoRegister)
    release(state.number);
  const LiveInterval &interval = getInterval(value);
  if (!interval.isReference || interval.isConstant)
    return;
  ValueId moved = liveReferences[state.referenceIndex] = liveReferences.back();
  values[moved].referenceIndex = state.referenceIndex;
  liveReferences.pop_back();
}

/// Fills `operands`, and notes the roles and next reads of their values.
void LinearScan::passUses() {
  operands.clear();
  for (unsigned index : liveness->getUsesAt(now)) {
    const Use &use = liveness->getUse(index);
    const Demands::OfUse &demand = demands->ofUse(index);
    ValueState &state = values[use.value];
    state.nextRead = demand.nextRead;
    bool dies = use.last || (getInterval(use.value).isConstant &&
                             getNextNeed(use.value) == kNone);
    state.roles |=
        (demand.rule.kind <= OperandRule::RegisterOrStack ? Flexible : 0) |
        (demand.rule.late ? Late : 0) | (dies ? Dies : 0);
    operands.push_back({use.value, demand.rule});
  }
}

/// Kills the operands that die here and have no role but these.
void LinearScan::killOperands(uint8_t roles) {
  for (const Operand &operand : operands) {
    uint8_t &held = values[operand.value].roles;
    if ((held | roles) == (Dies | roles)) {
      held = 0;
      kill(operand.value);
    }
  }
}

void LinearScan::scanInstruction() {
  const Instruction &instruction = liveness->getInstruction(now);
  const Demands::OfInstruction &demand = demands->ofInstruction(now);
  Operation *op = instruction.op;
  if (getOpKind(op) == OpKind::Goto || getOpKind(op) == OpKind::Try) {
    // The inputs of phis keep their registers until the edge is resolved.
    for (unsigned use : liveness->getUsesAt(now))
      values[liveness->getUse(use).value].nextRead =
          demands->ofUse(use).nextRead;
    return;
  }

  ValueId result = instruction.result;
  places = &getAllocation(op);
  places->reset(result != kNone, op->getNumOperands() - hasFlag(op, HasEnv),
                demand.temps[0] + demand.temps[1]);
  if (hasFlag(op, Forwards) && liveness->isUsed(std::exchange(result, kNone)))
    error = "the result of a check is used";
  bool isTied =
      result != kNone && demand.result.kind == ResultRule::SameAsOperand;

  pinned = pinnedLate = 0;
  passUses();
  if (hasFlag(op, Commutes))
    commute(op);
  placeFixedOperands();
  placeFlexibleOperands();
  placeTemps();

  Register output = isTied ? placeTiedResult(result) : kNoRegister;
  killOperands(Flexible);
  if (result != kNone && demand.result.kind == ResultRule::Fixed) {
    output = demand.result.place.getIndex();
  } else if (result != kNone && !isTied) {
    output = placeResult(result);
  }
  flushMoves();

  forEachRegister(occupied & demand.destroyed,
                  [&](Register number) { release(number); });
  if (demand.isSafepoint)
    recordSafepoint();
  for (const Operand &operand : operands)
    if (std::exchange(values[operand.value].roles, 0) & Dies)
      kill(operand.value);

  if (result == kNone)
    return;
  places->get(Allocation::Results).front() = Place::getRegister(output);
  define(result, output);
  addLive(result);
}

void LinearScan::flushMoves() {
  forEachRegister(std::exchange(filled, 0), [&](Register number) {
    if (fills[number].from != fills[number].to)
      plan->moves.push_back(fills[number]);
  });
}

void LinearScan::recordSafepoint() {
  RegisterSet roots = 0;
  for (ValueId value : liveReferences) {
    if (values[value].number != kNoRegister)
      roots |= toSet(values[value].number);
    plan->slotRoots.push_back({now, value, isStored(value)});
  }
  ArrayRef<Place> inputs = places->get(Allocation::Operands);
  unsigned numInputs = inputs.size();
  for (auto [place, operand] : llvm::zip(inputs, operands)) {
    const LiveInterval &interval = getInterval(operand.value);
    if (operand.rule.late && interval.isReference && !interval.isConstant)
      roots |= toSet(place);
  }
  forEachRegister(roots, [&](Register number) {
    places->append(Allocation::Roots, Place::getRegister(number));
  });

  if (!isDebuggable)
    return;
  for (const Operand &operand : llvm::drop_begin(operands, numInputs)) {
    ValueId value = operand.value;
    places->append(Allocation::Environment,
                   getInterval(value).isConstant
                       ? Place(Place::Constant)
                       : getPlace(value, values[value].number));
  }
  plan->addSlotUser(now);
}
