//===- ScanMerges.cpp - The state at the start of a block -----------------===//
//
// Any state would be right, since EdgeResolver makes each edge arrive in it. A
// good one leaves the frequent edges nothing to do.
//
//===----------------------------------------------------------------------===//

#include "LinearScan.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::regalloc;

void LinearScan::enterMethod(MethodOp method) {
  isDebuggable = method.getDebuggable();
  error = nullptr;
  now = 0;
  occupied = unstored = written = residents = 0;
  loop = kNone;
  liveReferences.clear();
  values.resize_for_overwrite(liveness->getNumValues());
  for (auto [value, state] : llvm::enumerate(values))
    state = {demands->ofValue(value).firstRead};
  if (tallies.size() < values.size())
    tallies.resize(values.size());

  SmallVector<Place, 16> parameters;
  machine->getParameterPlaces(method, parameters);
  for (auto [value, place] : llvm::zip(liveness->getPhis(0), parameters)) {
    addLive(value);
    if (place.isRegister()) {
      define(value, place.getIndex());
    } else {
      plan->homes[value].slot = place;
      plan->homes[value].alwaysStored = true;
    }
  }
}

Span LinearScan::saveState() {
  unsigned begin = plan->occupants.size();
  forEachRegister(occupied, [&](Register number) {
    plan->occupants.push_back(
        {occupants[number], number, !contains(unstored, number)});
  });
  return {begin, unsigned(plan->occupants.size())};
}

void LinearScan::setLoop(unsigned header) {
  if (header == loop)
    return;
  if (loop != kNone)
    for (const Occupant &occupant : plan->getEntryState(loop))
      values[occupant.value].resident = kNoRegister;
  residents = 0;
  loop = header;
  if (loop == kNone)
    return;
  loopEnd = liveness->getLabel(liveness->getOrder()[loop].loopEnd);
  for (const Occupant &occupant : plan->getEntryState(loop)) {
    values[occupant.value].resident = occupant.number;
    residents |= toSet(occupant.number);
  }
}

void LinearScan::enterBlock(unsigned block) {
  const LinearBlock &entered = liveness->getOrder()[block];
  now = liveness->getLabel(block);
  forEachRegister(occupied, [&](Register number) { release(number); });
  liveReferences.clear();
  for (ValueId value : liveness->getLiveIn(block)) {
    values[value].liveInto = block;
    addLive(value);
  }

  unsigned predecessor = choosePredecessor(block);
  bool isHeader = entered.loopEnd;
  setLoop(isHeader ? kNone : entered.loop);
  if (!plan->isMerge(block)) {
    for (auto [value, number, stored] : plan->getExitState(predecessor))
      if (isLiveInto(value, block))
        assign(value, number, stored);
    return;
  }

  if (isHeader && isWorthPlanning(block)) {
    planLoop(block, predecessor);
  } else {
    mergeStates(block, predecessor);
    placePhis(block, predecessor);
  }
  for (ValueId phi : liveness->getPhis(block)) {
    if (values[phi].number == kNoRegister)
      defineInSlot(phi);
    values[phi].preferred = values[phi].number;
    addLive(phi);
  }
  plan->entries[block] = saveState();
  setLoop(entered.loop);
}

/// A constant is live while it is needed, if it is defined on every path.
bool LinearScan::isLiveInto(ValueId value, unsigned block) const {
  const LiveInterval &interval = getInterval(value);
  return interval.isConstant
             ? interval.block == 0 && getNextNeed(value) != kNone
             : values[value].liveInto == block;
}

/// The most frequent of those already scanned; of equals, the one with the most
/// values in registers.
unsigned LinearScan::choosePredecessor(unsigned block) const {
  const BlockOrder &order = liveness->getOrder();
  auto getRank = [&](unsigned source) {
    return std::pair(order[source].frequency,
                     plan->getExitState(source).size());
  };
  unsigned best = kNone;
  for (unsigned source : order.getPredecessors(block))
    if (source < block && (best == kNone || getRank(source) > getRank(best)))
      best = source;
  return best;
}

Register LinearScan::findRegister(ValueId value, unsigned predecessor) const {
  for (const Occupant &occupant : plan->getExitState(predecessor))
    if (occupant.value == value)
      return occupant.number;
  return kNoRegister;
}

void LinearScan::mergeStates(unsigned block, unsigned predecessor) {
  const BlockOrder &order = liveness->getOrder();
  unsigned numScanned = 0;
  for (unsigned source : order.getPredecessors(block)) {
    if (source >= block)
      continue;
    ++numScanned;
    for (auto [value, number, stored] : plan->getExitState(source)) {
      if (!isLiveInto(value, block))
        continue;
      Tally &tally = tallies[value];
      if (!tally.count++)
        tallied.push_back(value);
      tally.registers |= toSet(number);
      tally.unstored |= !stored;
    }
  }

  // What the end of the loop would put back anyway goes back now.
  for (ValueId value : tallied)
    if (Register number = values[value].resident;
        contains(tallies[value].registers, number) &&
        (isNeededBeforeCall(value) || contains(machine->calleeSaved, number)))
      assign(value, number, !tallies[value].unstored);

  // Moves on the way to a handler would take a landing block for each site.
  bool isHandler = getOpKind(&order[predecessor].block->back()) == OpKind::Try;
  for (auto [value, number, stored] : plan->getExitState(predecessor)) {
    const Tally &tally = tallies[value];
    if (!tally.count || values[value].number != kNoRegister)
      continue;
    bool inAll = tally.count == numScanned;
    bool keep = inAll && tally.registers == toSet(number);
    if (!keep && !isHandler && !getInterval(value).isConstant)
      keep = contains(machine->calleeSaved, number)
                 ? inAll || getNextNeed(value) != kNone
                 : isNeededBeforeCall(value);
    if (!keep)
      continue;
    if (!contains(occupied, number))
      assign(value, number, !tally.unstored);
    else if (RegisterSet free = tally.registers & ~occupied)
      assign(value, getLowest(free), !tally.unstored);
  }

  for (ValueId value : tallied)
    tallies[value] = Tally();
  tallied.clear();
}

/// Whether the phi's only read is as the input of another.
bool LinearScan::isOnlyPassedOn(ValueId phi) const {
  unsigned read = values[phi].nextRead;
  return read != kNone && demands->ofUse(read).nextRead == kNone &&
         isa<GotoOp>(
             liveness->getInstruction(liveness->getUse(read).instruction).op);
}

void LinearScan::placePhis(unsigned block, unsigned predecessor) {
  SmallVector<ValueId, 16> unplaced;
  for (ValueId phi : liveness->getPhis(block)) {
    if (!liveness->isUsed(phi))
      continue;
    RegisterSet free = getFree(getInterval(phi).isFloat);
    Register input =
        findRegister(liveness->getPhiInput(phi, predecessor), predecessor);
    ValueId next = demands->ofValue(phi).phi;
    bool flowsToSlot = next != kNone && plan->homes[next].alwaysStored;
    if (flowsToSlot && isOnlyPassedOn(phi))
      continue;
    if (input == kNoRegister && getSavings(phi) < kMinSavings &&
        (flowsToSlot || !isNeededBeforeCall(phi)))
      continue;

    Register number = next != kNone && getInterval(next).definition < now
                          ? getWanted(phi, free)
                          : kNoRegister;
    for (Register other :
         {getSavings(phi) > 0 ? kNoRegister : getHinted(phi, free), input,
          values[phi].preferred})
      if (number == kNoRegister && contains(free, other))
        number = other;
    if (number == kNoRegister)
      unplaced.push_back(phi);
    else
      define(phi, number);
  }

  for (ValueId phi : unplaced) {
    bool isFloat = getInterval(phi).isFloat;
    if (!getFree(isFloat)) {
      Register victim = chooseVictim(usable & getClass(isFloat));
      if (victim == kNoRegister ||
          getInterval(occupants[victim]).block == block ||
          getDistance(occupants[victim]) <= getDistance(phi))
        continue;
      release(victim);
    }
    define(phi, choose(phi, getFree(isFloat)));
  }
}

void LinearScan::defineInSlot(ValueId phi) {
  if (!liveness->isUsed(phi))
    return;
  Plan::Home &home = plan->homes[phi];
  home.definedIn = plan->getHome(phi);
  home.alwaysStored = home.needsSlot = true;
}
