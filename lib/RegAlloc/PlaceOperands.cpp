//===- PlaceOperands.cpp - The constraints of one instruction -------------===//

#include "LinearScan.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::regalloc;

/// Puts second the operand that can stay in its slot, or whose register the
/// result would rather not have.
void LinearScan::commute(Operation *op) {
  ValueId result = liveness->getInstruction(now).result;
  auto getMerit = [&](const Operand &operand) {
    const ValueState &state = values[operand.value];
    if (state.number == kNoRegister)
      return 1; // It can be loaded straight into the result.
    RegisterSet own = toSet(state.number);
    if ((state.roles & (Dies | Late)) != Dies)
      return 0;
    return getWanted(result, own) != kNoRegister   ? 5
           : own & residents                       ? 2
           : getHinted(result, own) != kNoRegister ? 4
                                                   : 3;
  };
  Operand &lhs = operands[0], &rhs = operands[1];
  if (getInterval(lhs.value).isConstant || getInterval(rhs.value).isConstant ||
      lhs.rule.late || rhs.rule.late || rhs.rule.kind == OperandRule::Fixed ||
      lhs.rule.kind == OperandRule::Fixed)
    return;
  const ResultRule &rule = demands->ofInstruction(now).result;
  bool isBetter = rule.kind == ResultRule::SameAsOperand
                      ? rule.operand == 0 && getMerit(rhs) > getMerit(lhs)
                      : rhs.rule.kind == OperandRule::RegisterOrStack &&
                            values[lhs.value].number == kNoRegister &&
                            values[rhs.value].number != kNoRegister;
  if (!isBetter)
    return;
  std::swap(lhs.value, rhs.value);
  op->setOperand(0, getInterval(lhs.value).value);
  op->setOperand(1, getInterval(rhs.value).value);
}

/// A fixed place gets a copy that lasts for this instruction alone.
void LinearScan::placeFixedOperands() {
  RegisterSet overwritten = 0;
  for (auto [place, operand] :
       llvm::zip(places->get(Allocation::Operands), operands)) {
    if (operand.rule.kind == OperandRule::Immediate)
      place = Place(Place::Constant);
    if (operand.rule.kind != OperandRule::Fixed)
      continue;
    place = operand.rule.place;
    pinned |= toSet(place);
    pinnedLate |= operand.rule.late ? toSet(place) : 0;
    if (place != getSource(operand.value)) {
      copy(operand.value, place);
      overwritten |= toSet(place);
    }
  }
  if (!(occupied & (overwritten | demands->ofInstruction(now).destroyed)))
    return;
  killOperands(0);
  vacate(overwritten);
}

/// Saves the values in the registers that this instruction overwrites with its
/// operands, or destroys.
void LinearScan::vacate(RegisterSet overwritten) {
  RegisterSet destroyed = demands->ofInstruction(now).destroyed;
  SmallVector<ValueId, 16> threatened;
  forEachRegister(occupied & (overwritten | destroyed), [&](Register number) {
    ValueId value = occupants[number];
    if (contains(overwritten, number) ||
        values[value].roles != (Flexible | Dies))
      threatened.push_back(value);
  });
  if (threatened.size() > 1)
    std::ranges::sort(threatened, {}, [&](ValueId value) {
      return std::pair(-getSavings(value), value);
    });

  for (ValueId value : threatened) {
    Register number = values[value].number;
    rescue(value, pinned | destroyed);
    if (values[value].number != number)
      continue;
    uint8_t roles = values[value].roles;
    if (roles != (Flexible | Dies))
      store(value);
    if (!contains(overwritten, number) && !(roles & Late))
      continue;
    // An operand can still be read from a register that the op destroys.
    RegisterSet free =
        getFree(getInterval(value).isFloat) & ~pinned & destroyed;
    if ((roles & (Flexible | Late)) == Flexible && free) {
      relocate(value, getLowest(free));
    } else {
      store(value);
      release(number);
    }
  }
}

/// Moves the value to a safe register, if that is better than storing it.
void LinearScan::rescue(ValueId value, RegisterSet excluded) {
  const LiveInterval &interval = getInterval(value);
  RegisterSet free = getFree(interval.isFloat) & ~excluded;
  if (!demands->ofInstruction(now).isCall) {
    bool isNeeded = (values[value].roles & Flexible) ||
                    (!interval.isConstant && getNextNeed(value) != kNone);
    if (free && isNeeded)
      relocate(value, choose(value, free));
    return;
  }

  float savings = getSavings(value);
  if (savings == 0)
    return;
  Register saved = chooseSaved(savings, free);
  if (!free && savings >= kMinSavings) {
    // Take the register of a value that has much less to gain from it.
    float least = savings / 4;
    forEachRegister(usable & getClass(interval.isFloat) & ~excluded &
                        ~residents,
                    [&](Register number) {
                      float other = getSavings(occupants[number]);
                      if (other < least) {
                        least = other;
                        saved = number;
                      }
                    });
    if (saved != kNoRegister) {
      store(occupants[saved]);
      release(saved);
    }
  }
  if (saved != kNoRegister)
    relocate(value, saved);
}

/// Whether an operand that could be read from its slot is read again soon.
bool LinearScan::isWorthLoading(ValueId value) const {
  unsigned need = getNextNeed(value);
  return !(values[value].roles & Dies) && isNeededBeforeCall(value) &&
         (loop == kNone || need < loopEnd) &&
         liveness->getFrequency(need) >= liveness->getFrequency(now);
}

void LinearScan::placeFlexibleOperands() {
  const Demands::OfInstruction &demand = demands->ofInstruction(now);
  MutableArrayRef<Place> inputs = places->get(Allocation::Operands);
  RegisterSet fixed = pinned;
  bool allInRegisters = true;
  auto pin = [&](unsigned index) {
    const ValueState &state = values[operands[index].value];
    inputs[index] = Place::getRegister(state.number);
    pinned |= toSet(state.number);
  };
  auto isFlexible = [&](unsigned index) {
    return operands[index].rule.kind <= OperandRule::RegisterOrStack;
  };
  for (unsigned index = 0; index < inputs.size(); ++index) {
    if (!isFlexible(index))
      continue;
    if (values[operands[index].value].number == kNoRegister)
      allInRegisters = false;
    else
      pin(index);
  }
  if (allInRegisters)
    return;

  for (unsigned index = 0; index < inputs.size(); ++index) {
    if (!isFlexible(index) || !inputs[index].isNone())
      continue;
    auto [value, rule] = operands[index];
    if (values[value].number != kNoRegister) {
      pin(index);
      continue;
    }
    if (demand.result.kind == ResultRule::SameAsOperand &&
        demand.result.operand == index)
      continue;

    const LiveInterval &interval = getInterval(value);
    RegisterSet excluded =
        fixed | (values[value].roles & Late ? demand.destroyed : 0);
    RegisterSet free = rule.kind == OperandRule::Register || interval.isConstant
                           ? makeRoom(interval.isFloat, excluded)
                       : isWorthLoading(value)
                           ? getFree(interval.isFloat) & ~excluded &
                                 ~demand.destroyed &
                                 (written | ~machine->calleeSaved)
                           : 0;
    if (free) {
      relocate(value, choose(value, free));
      pin(index);
    } else {
      inputs[index] = plan->getHome(value);
      plan->addSlotUser(now);
    }
  }
}

void LinearScan::placeTemps() {
  const Demands::OfInstruction &demand = demands->ofInstruction(now);
  for (auto [index, temp] : llvm::enumerate(places->get(Allocation::Temps))) {
    bool isFloat = index >= demand.temps[0];
    temp = Place::getRegister(
        chooseAny(makeRoom(isFloat, pinned | demand.destroyed), false));
    pinned |= toSet(temp);
    pinnedLate |= toSet(temp);
    written |= toSet(temp);
  }
}

Register LinearScan::placeTiedResult(ValueId result) {
  const Demands::OfInstruction &demand = demands->ofInstruction(now);
  ValueId value = operands[demand.result.operand].value;
  Register own = values[value].number, output = own;
  bool canOverwrite = own != kNoRegister && !(values[value].roles & Late) &&
                      !contains(demand.destroyed, own);
  if (!canOverwrite || !(values[value].roles & Dies)) {
    RegisterSet free =
        makeRoom(getInterval(result).isFloat, pinned | demand.destroyed);
    if (canOverwrite && values[value].resident != kNoRegister &&
        getInterval(value).block == loop &&
        getWanted(result, toSet(own)) == own) {
      // The old value of a phi steps aside, so that the new one need not move.
      relocate(value, choose(value, free));
    } else {
      output = choose(result, free);
      copy(value, Place::getRegister(output));
    }
  }
  places->get(Allocation::Operands)[demand.result.operand] =
      Place::getRegister(output);
  return output;
}

/// If the result is an argument of a call, and its register holds a value that
/// just waits for that call to evict it, evicts that value now.
void LinearScan::clearHint(ValueId result) {
  const Demands::OfValue &demand = demands->ofValue(result);
  if (!contains(occupied & usable & ~pinnedLate, demand.hint) ||
      !demands->ofInstruction(demand.hintAt).isCall ||
      demands->getCalls(now, demand.hintAt) > 0 ||
      liveness->getFrequency(demand.hintAt) <
          0.9F * liveness->getFrequency(now) ||
      getSavings(result) >= kMinSavings)
    return;
  ValueId waiting = occupants[demand.hint];
  if (getNextNeed(waiting) <= demand.hintAt || (values[waiting].roles & Late))
    return;
  Register saved = chooseSaved(getSavings(waiting),
                               getFree(getInterval(waiting).isFloat) & ~pinned &
                                   ~demands->ofInstruction(now).destroyed);
  if (saved != kNoRegister)
    return relocate(waiting, saved);
  store(waiting);
  release(demand.hint);
}

/// A two-address target does best if the result replaces the first operand, and
/// worst if it replaces another that it cannot exchange with the first.
Register LinearScan::placeResult(ValueId result) {
  clearHint(result);
  RegisterSet free =
      makeRoom(getInterval(result).isFloat,
               pinnedLate | demands->ofInstruction(now).destroyed);
  Operation *op = liveness->getInstruction(now).op;
  RegisterSet inPlace = 0;
  for (auto [index, place] : llvm::enumerate(places->get(Allocation::Operands)))
    if (canWorkInPlace(op, index))
      inPlace |= toSet(place);
  Register wanted = getWanted(result, free);
  if (wanted != kNoRegister)
    return wanted;
  RegisterSet awkward = hasFlag(op, NoEffect) ? pinned & ~inPlace : 0;
  RegisterSet cheap = free & ~residents & (written | ~machine->calleeSaved);
  return choose(result, cheap & ~awkward ? free & ~awkward : free, inPlace);
}
