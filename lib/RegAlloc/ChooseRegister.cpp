//===- ChooseRegister.cpp - Which register to take, and which to free -----===//

#include "LinearScan.h"

using namespace dexmlir;
using namespace dexmlir::regalloc;

/// How far to follow phis that flow into phis.
static constexpr unsigned kMaxPhiChain = 4;

/// The register that would save a move on an edge, if it is free.
Register LinearScan::getWanted(ValueId value, RegisterSet free) const {
  if (contains(free, values[value].resident))
    return values[value].resident;
  Register wanted = kNoRegister;
  ValueId phi = demands->ofValue(value).phi;
  for (unsigned steps = kMaxPhiChain; phi != kNone && steps--;
       phi = demands->ofValue(phi).phi) {
    if (wanted == kNoRegister && contains(free, values[phi].preferred))
      wanted = values[phi].preferred;
    // A loop's phi has its register for good, and the others just a wish.
    if (getInterval(phi).definition <= now)
      return contains(free, values[phi].preferred) ? values[phi].preferred
                                                   : wanted;
  }
  return wanted;
}

/// The register that would save a move to a fixed place, if it is free and no
/// call comes first.
Register LinearScan::getHinted(ValueId value, RegisterSet free) const {
  if (unsigned read = values[value].nextRead; read != kNone) {
    Place fixed = demands->ofUse(read).rule.place;
    if ((toSet(fixed) & free) &&
        isBeforeCall(liveness->getUse(read).instruction))
      return fixed.getIndex();
  }
  for (unsigned steps = kMaxPhiChain; value != kNone && steps--;
       value = demands->ofValue(value).phi) {
    const Demands::OfValue &demand = demands->ofValue(value);
    if (contains(free, demand.hint) && demand.hintAt > now &&
        isBeforeCall(demand.hintAt))
      return demand.hint;
  }
  return kNoRegister;
}

/// A callee-saved register, if one is free and pays.
Register LinearScan::chooseSaved(float savings, RegisterSet free) const {
  free &= machine->calleeSaved;
  if (savings < kMinSavings)
    free &= written;
  return free && savings > 0 ? chooseAny(free, false) : kNoRegister;
}

Register LinearScan::chooseAny(RegisterSet free, bool avoidClobbers) const {
  for (RegisterSet unwanted :
       {residents, machine->calleeSaved & ~written,
        avoidClobbers ? demands->getClobbered() : 0, machine->calleeSaved})
    if (free & ~unwanted)
      free &= ~unwanted;
  return getLowest(free);
}

/// `free` is not empty. `inPlace` has the registers of operands.
Register LinearScan::choose(ValueId value, RegisterSet free,
                            RegisterSet inPlace) const {
  Register chosen = getWanted(value, free);
  if (chosen == kNoRegister)
    chosen = chooseSaved(getSavings(value), free);
  bool avoidClobbers = demands->ofValue(value).meetsClobber;
  RegisterSet safe = avoidClobbers ? free & ~demands->getClobbered() : free;
  if (chosen == kNoRegister)
    chosen = getHinted(value, safe);
  if (chosen == kNoRegister && (inPlace &= safe & ~residents))
    chosen = getLowest(inPlace);
  return chosen == kNoRegister ? chooseAny(free, avoidClobbers) : chosen;
}

Register LinearScan::chooseVictim(RegisterSet among) const {
  Register victim = kNoRegister;
  float farthest = -1;
  forEachRegister(among, [&](Register number) {
    if (float distance = getDistance(occupants[number]); distance > farthest) {
      farthest = distance;
      victim = number;
    }
  });
  return victim;
}

float LinearScan::getSavings(ValueId value) const {
  unsigned read = values[value].nextRead;
  return read == kNone ? 0 : demands->ofUse(read).savings;
}

/// The next instruction that wants the value in a register, or kNone. The end
/// of a loop wants those that its header has in registers.
unsigned LinearScan::getNextNeed(ValueId value) const {
  const ValueState &state = values[value];
  unsigned need = state.nextRead == kNone
                      ? kNone
                      : liveness->getUse(state.nextRead).instruction;
  return state.resident == kNoRegister ? need : std::min(need, loopEnd - 1);
}

/// A call on a rare path does not count.
bool LinearScan::isBeforeCall(unsigned instruction) const {
  return instruction != kNone &&
         demands->getCalls(now, instruction) < liveness->getFrequency(now) / 2;
}

/// The way to the value's next need, made longer by whatever makes it cheap to
/// be without a register.
float LinearScan::getDistance(ValueId value) const {
  constexpr float kNever = 1e30F, kAfterLoop = 1e6F, kCheaper = 2;
  unsigned need = getNextNeed(value);
  float distance = kNever;
  if (need != kNone) {
    distance =
        float(need - now + 1) * std::max(1.F, liveness->getFrequency(now) /
                                                  liveness->getFrequency(need));
    if (loop != kNone && need >= loopEnd)
      distance *= kAfterLoop;
    if (!isNeededBeforeCall(value) &&
        !contains(machine->calleeSaved, values[value].number))
      distance *= kCheaper * kCheaper;
  }
  if (isStored(value))
    distance *= kCheaper;
  if (getInterval(value).isConstant)
    distance *= kCheaper;
  return values[value].resident == kNoRegister ? distance * kCheaper : distance;
}
