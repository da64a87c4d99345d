//===- Scavenger.cpp - Minor collections ----------------------------------===//
//
// Copies the young objects that the roots and the dirty cards reach. It goes
// depth first, which keeps an object near those that it refers to. An object
// that has been copied has its new address, plus one, in place of its class.
//
//===----------------------------------------------------------------------===//

#include "heap/References.h"
#include "heap/Tracing.h"

#include <algorithm>
#include <cstring>
#include <utility>

using namespace dexrt;
using namespace dexrt::heap;

namespace {

/// The part of a minor collection that its inner loop keeps in registers.
struct Copier {
  static constexpr uint32_t kForwarded = 1;

  bool isYoung(uintptr_t address) const {
    return address - youngBegin < youngSize;
  }
  void pushIfYoung(Slot &slot) {
    if (isYoung(slot.address)) {
      __builtin_prefetch(slot.get(), 1);
      slots.push(&slot);
    }
  }
  [[gnu::always_inline]] uintptr_t forward(Object *object);
  [[gnu::always_inline]] void drain();

  uintptr_t youngBegin = spaces.youngBegin, youngSize = spaces.youngSize;
  uintptr_t edenEnd = spaces.eden.top;
  uintptr_t survivorTop = spaces.spare.begin, survivorEnd;
  uintptr_t oldTop = spaces.old.top;
  /// Each holds a young object that may not have been copied yet.
  WorkStack<Slot> slots = {};
  ReferenceProcessor *references;
};

class Scavenger final : Tracer, RootVisitor {
public:
  explicit Scavenger(size_t survivorLimit)
      : copier{.survivorEnd = spaces.spare.begin + survivorLimit,
               .references = &references} {}
  void run();

private:
  void drain();
  void scanCard(size_t card);
  void flushBatch();
  void visit(Slot &root) override;
  Object *findLive(Object *object) override;
  void revive(Slot &slot) override;

  ReferenceProcessor references{/*clearSoftReferences=*/false};
  Copier copier;
  /// Old slots that wait while their young objects are fetched into the cache.
  Slot *batch[32];
  size_t batchSize = 0;
};

} // namespace

[[gnu::always_inline]] static inline void
copyWords(uintptr_t to, Object *object, size_t size) {
  const char *from = reinterpret_cast<char *>(object);
  // Every space has room to spare past its end.
  constexpr size_t kSmall = 32;
  if (size <= kSmall)
    std::memcpy(pointerTo(to), from, kSmall);
  else if (size <= 2 * kSmall)
    std::memcpy(pointerTo(to), from, 2 * kSmall);
  else
    std::memcpy(pointerTo(to), from, size);
}

inline uintptr_t Copier::forward(Object *object) {
  if (object->type.address & kForwarded)
    return object->type.address - kForwarded;
  size_t size = getObjectSize(object);
  uintptr_t address;
  if (addressOf(object) < edenEnd && survivorTop + size <= survivorEnd) {
    address = std::exchange(survivorTop, survivorTop + size);
  } else {
    address = std::exchange(oldTop, oldTop + size);
    recordOldObject(address, size);
  }
  copyWords(address, object, size);

  Object *copy = pointerTo<Object>(address);
  Slot *weak = nullptr;
  if (object->type->flags & abi::IsReference) [[unlikely]]
    weak = references->discover(copy);
  object->type.address = address + kForwarded;
  forEachSlot(copy, [&](Slot &slot) {
    if (&slot != weak)
      pushIfYoung(slot);
  });
  return address;
}

inline void Copier::drain() {
  while (!slots.isEmpty()) {
    Slot *slot = slots.pop();
    uintptr_t address = forward(slot->get());
    slot->address = address;
    if (!isYoung(addressOf(slot)) && isYoung(address))
      markCard(slot);
  }
}

void Scavenger::drain() {
  Copier local = copier;
  local.drain();
  copier = local;
}

/// Whether the object is in a space that is being emptied.
static bool isCondemned(Object *object) {
  return spaces.eden.contains(object) || spaces.survivors.contains(object);
}

void Scavenger::visit(Slot &root) {
  if (isCondemned(root))
    root.address = copier.forward(root);
}

Object *Scavenger::findLive(Object *object) {
  if (!isCondemned(object))
    return object;
  uint32_t word = object->type.address;
  return word & Copier::kForwarded
             ? pointerTo<Object>(word - Copier::kForwarded)
             : nullptr;
}

void Scavenger::revive(Slot &slot) {
  visit(slot);
  markCard(&slot);
  drain();
}

void Scavenger::flushBatch() {
  for (Slot *slot : std::span(batch, std::exchange(batchSize, 0))) {
    visit(*slot);
    if (isYoung(*slot))
      markCard(slot);
    drain();
  }
}

/// Scans the elements of arrays that lie in the card, and the whole of every
/// other object that overlaps it. So a slot may be met twice.
void Scavenger::scanCard(size_t card) {
  dexrt_cards[card] = 0;
  auto scan = [&](Slot &slot) {
    if (!isYoung(slot))
      return;
    if (batchSize == std::size(batch))
      flushBatch();
    __builtin_prefetch(slot.get(), 1);
    batch[batchSize++] = &slot;
  };
  uintptr_t begin = card * kCardSize;
  uintptr_t end = std::min(begin + kCardSize, spaces.old.top);
  for (uintptr_t address = spaces.cardObjects[card].address; address < end;) {
    Object *object = pointerTo<Object>(address);
    address += getObjectSize(object);
    if (object->type->elementKind != Kind::Reference) {
      forEachSlot(object, scan);
      continue;
    }
    std::span elements = static_cast<ObjectArray *>(object)->elements();
    Slot *last =
        std::min(elements.data() + elements.size(), pointerTo<Slot>(end));
    for (Slot *slot = std::max(elements.data(), pointerTo<Slot>(begin));
         slot < last; ++slot)
      scan(*slot);
  }
}

void Scavenger::run() {
  // The last card goes first, as promotion into it may dirty it again.
  size_t lastCard = getCardIndex(spaces.old.top);
  if (spaces.old.top % kCardSize && dexrt_cards[lastCard])
    scanCard(lastCard);
  forEachCard(spaces.old.begin, lastCard * kCardSize, abi::kDirtyCard,
              [&](size_t card) { scanCard(card); });
  flushBatch();
  for (Object *object : takeDirtyStatics())
    forEachStaticSlot(object, [&](Slot &slot) { copier.pushIfYoung(slot); });
  visitRoots(*this);
  visitYoungInternedStrings(*this,
                            [](Object *string) { return isYoung(string); });
  drain();
  references.process(*this);
  RootFunction sweeper([&](Slot &root) { root = findLive(root); });
  sweepWeakJniRoots(sweeper);

  spaces.spare.top = copier.survivorTop;
  spaces.old.top = copier.oldTop;
}

void heap::scavenge(size_t survivorLimit) {
  Scavenger(survivorLimit).run();
  std::swap(spaces.survivors, spaces.spare);
}
