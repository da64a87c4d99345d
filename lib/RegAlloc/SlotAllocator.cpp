//===- SlotAllocator.cpp - Where values are stored, and in which slots ----===//

#include "Plan.h"
#include "dexmlir/Support/Counter.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::regalloc;

static Counter numSpilled("linear-scan", "values spilled");
static Counter numSlots("linear-scan", "spill slots");

/// Trying every slot would be quadratic in a huge method.
static constexpr unsigned kMaxProbes = 32;

void SlotAllocator::run(Plan &plan) {
  placeStores(plan);
  nextToProbe = 0;

  // Phis choose first, while the slots of their inputs can still be had.
  for (const PlannedMove &move : plan.edgeMoves) {
    if (move.to.getKind() != Place::Spill || !plan.homes[move.value].needsSlot)
      continue;
    ValueId phi = move.to.getIndex();
    tryShare(plan, phi, plan.homes[move.value].slot);
    allocate(plan, phi);
    tryShare(plan, move.value, plan.homes[phi].slot);
  }
  for (ValueId value = 0; value < plan.homes.size(); ++value)
    if (plan.homes[value].needsSlot)
      allocate(plan, value);
  numSlots += plan.numSlots;
}

/// One store after the definition replaces all the others, unless they are
/// cheaper, as when only a cold path of a loop needs them.
void SlotAllocator::placeStores(Plan &plan) {
  const Liveness &liveness = *plan.liveness;
  stores.clear();
  for (auto [value, home] : llvm::enumerate(plan.homes)) {
    if (!home.needsSlot || home.alwaysStored)
      continue;
    ++numSpilled;
    const LiveInterval &interval = liveness.getInterval(value);
    if (home.storeCost < liveness.getFrequency(interval.definition))
      continue;
    unsigned next = interval.definition + 1;
    if (getOpKind(liveness.getInstruction(next).op) == OpKind::Try) {
      unsigned normal =
          *liveness.getOrder().getSuccessors(interval.block).begin();
      next = liveness.getLabel(normal) + 1;
    }
    home.alwaysStored = true;
    stores.push_back(
        {next, ValueId(value), plan.getHome(value), home.definedIn, false});
  }

  auto markStored = [&](PlannedMove &move) {
    move.stored |= plan.homes[move.value].alwaysStored;
  };
  llvm::for_each(plan.moves, markStored);
  llvm::for_each(plan.edgeMoves, markStored);
  if (stores.empty())
    return;

  // Only the store of a guarded op's result can be out of order.
  auto isBefore = [](const PlannedMove &lhs, const PlannedMove &rhs) {
    return lhs.instruction < rhs.instruction;
  };
  if (!llvm::is_sorted(stores, isBefore))
    std::ranges::sort(stores, {}, [](const PlannedMove &store) {
      return std::pair(store.instruction, store.value);
    });
  merged.resize_for_overwrite(plan.moves.size() + stores.size());
  std::ranges::merge(plan.moves, stores, merged.begin(), isBefore);
  std::swap(plan.moves, merged);
}

void SlotAllocator::allocate(Plan &plan, ValueId value) {
  if (!plan.homes[value].slot.isNone())
    return;
  if (isVector(plan.liveness->getInterval(value).value))
    return allocateVector(plan, value);
  if (plan.numSlots <= kMaxProbes)
    nextToProbe = 0;
  for (unsigned probes = std::min(plan.numSlots, kMaxProbes); probes--;) {
    if (tryShare(plan, value, Place(Place::Spill, nextToProbe)))
      return;
    nextToProbe = (nextToProbe + 1) % plan.numSlots;
  }
  tryShare(plan, value, addSlot(plan));
}

Place SlotAllocator::addSlot(Plan &plan) {
  if (slots.size() == plan.numSlots)
    slots.emplace_back();
  slots[plan.numSlots].clear();
  return Place(Place::Spill, plan.numSlots++);
}

/// Vectors are seldom spilled, so each keeps its slots to itself.
void SlotAllocator::allocateVector(Plan &plan, ValueId value) {
  plan.homes[value].slot = Place(Place::Spill, plan.numSlots);
  for (unsigned left = Place::kSlotsOfVector; left; --left) {
    Place slot = addSlot(plan);
    slots[slot.getIndex()].emplace_back(0, kNone);
  }
}

bool SlotAllocator::tryShare(Plan &plan, ValueId value, Place slot) {
  if (!plan.homes[value].slot.isNone() || slot.getKind() != Place::Spill ||
      isVector(plan.liveness->getInterval(value).value))
    return false;
  Ranges &taken = slots[slot.getIndex()];
  auto findNext = [&](const LiveRange &range) {
    return llvm::partition_point(
        taken, [&](auto other) { return other.second <= range.start; });
  };
  for (const LiveRange &range : plan.liveness->getRanges(value))
    if (auto *next = findNext(range);
        next != taken.end() && next->first < range.end)
      return false;
  for (const LiveRange &range : plan.liveness->getRanges(value))
    taken.insert(findNext(range), {range.start, range.end});
  plan.homes[value].slot = slot;
  return true;
}
