//===- Compactor.cpp - Full collections -----------------------------------===//
//
// Marks every word of the live objects in a bitmap, then slides them to the
// start of the old space, keeping their order. An object's new address is that
// of its block's first live word plus a count of bits, so objects need no
// forwarding pointers, and one pass both moves them and updates their
// references.
//
//===----------------------------------------------------------------------===//

#include "heap/Bitmap.h"
#include "heap/References.h"
#include "heap/Tracing.h"

#include <array>

using namespace dexrt;
using namespace dexrt::heap;

namespace {
class Compactor final : Tracer {
public:
  explicit Compactor(bool clearSoftReferences)
      : references(clearSoftReferences) {}
  void run();
  bool hasKeptSoftReferents() const { return references.hasKeptSoftReferents; }

private:
  void drain();
  void mark();
  void planAddresses();
  void update(Slot &slot) const;
  void updateRoots();
  void slide();
  void visitStrongRoots(RootVisitor &visitor);

  Object *findLive(Object *object) override {
    return !isInHeap(object) || live.test(addressOf(object)) ? object : nullptr;
  }
  void revive(Slot &slot) override {
    push(slot);
    drain();
  }
  void push(Object *object) {
    if (isInHeap(object) && live.set(addressOf(object)))
      marked.push(object);
  }

  /// In the order in which they are packed.
  const std::array<Space, 3> sources = {spaces.old, spaces.survivors,
                                        spaces.eden};
  const std::vector<Object *> statics = takeWrittenStatics();
  ReferenceProcessor references;
  Bitmap live;
  /// Objects of which only the first word is marked so far.
  WorkStack<Object> marked;
  /// For each block of the bitmap, where its first live word goes.
  uint32_t *destinations = nullptr;
  /// The old objects below this stay where they are.
  uintptr_t firstGap = 0;
};
} // namespace

void Compactor::drain() {
  // Objects wait in a short queue while they are fetched into the cache.
  constexpr unsigned kQueueSize = 8;
  Object *queue[kQueueSize];
  for (unsigned head = 0, tail = 0;;) {
    for (; tail - head < kQueueSize && !marked.isEmpty(); ++tail)
      __builtin_prefetch(queue[tail % kQueueSize] = marked.pop());
    if (head == tail)
      return;
    Object *object = queue[head++ % kQueueSize];
    live.setRange(addressOf(object), addressOf(object) + getObjectSize(object));
    Slot *weak = nullptr;
    if (object->type->flags & abi::IsReference) [[unlikely]]
      weak = references.discover(object);
    forEachSlot(object, [&](Slot &slot) {
      if (&slot != weak)
        push(slot);
    });
  }
}

void Compactor::visitStrongRoots(RootVisitor &visitor) {
  visitRoots(visitor);
  for (Object *object : statics)
    forEachStaticSlot(object, [&](Slot &slot) { visitor.visit(slot); });
}

void Compactor::mark() {
  RootFunction marker([&](Slot &root) { push(root); });
  visitStrongRoots(marker);
  drain();
  references.process(*this);
  marked.release();
}

void Compactor::planAddresses() {
  static void *memory =
      reserveMemory(kAddressLimit / Bitmap::kBlockSize * sizeof(uint32_t));
  destinations = static_cast<uint32_t *>(memory);
  uintptr_t top = firstGap = spaces.old.begin;
  while (live.getWord(firstGap) == ~uint64_t(0))
    firstGap += Bitmap::kBlockSize;
  for (const Space &space : sources) {
    for (uintptr_t block = space.begin & ~(Bitmap::kBlockSize - 1);
         block < space.top; block += Bitmap::kBlockSize) {
      destinations[block / Bitmap::kBlockSize] = top;
      top += std::popcount(live.getWord(block)) * abi::kObjectAlignment;
    }
  }
}

inline void Compactor::update(Slot &slot) const {
  uintptr_t address = slot.address;
  if (address - firstGap < sources[0].top - firstGap || isYoung(slot))
    slot.address =
        destinations[address / Bitmap::kBlockSize] +
        std::popcount(live.getWord(address) & (Bitmap::getBit(address) - 1)) *
            abi::kObjectAlignment;
}

void Compactor::updateRoots() {
  RootFunction updater([&](Slot &root) { update(root); });
  visitStrongRoots(updater);
  RootFunction sweeper([&](Slot &root) {
    root = findLive(root);
    update(root);
  });
  sweepInternedStrings(sweeper);
  sweepWeakJniRoots(sweeper);
}

void Compactor::slide() {
  uintptr_t top = spaces.old.begin;
  for (const Space &space : sources) {
    // Each run of adjacent live objects is updated, and then moved as one.
    for (uintptr_t run = live.findSet(space.begin, space.top);
         run < space.top;) {
      constexpr size_t kLongestRun = 16 << 10;
      uintptr_t end = run;
      do {
        Object *object = pointerTo<Object>(end);
        size_t size = getObjectSize(object);
        forEachSlot(object, [&](Slot &slot) { update(slot); });
        if (top != run)
          recordOldObject(top + (end - run), size);
        end += size;
      } while (live.test(end) && end - run < kLongestRun);
      if (top != run)
        std::memmove(pointerTo(top), pointerTo(run), end - run);
      top += end - run;
      run = live.findSet(end, space.top);
    }
  }
  spaces.old.top = top;
}

void Compactor::run() {
  mark();
  planAddresses();
  updateRoots();
  slide();

  for (const Space &space : sources) {
    live.clear(space);
    constexpr size_t kLargestKept = 32 << 10;
    releaseMemory(addressOf(&destinations[space.begin / Bitmap::kBlockSize]) +
                      kLargestKept,
                  addressOf(&destinations[space.top / Bitmap::kBlockSize]));
  }
  // Nothing is young now.
  std::memset(dexrt_cards + getCardIndex(sources[0].begin), 0,
              getCardIndex(sources[0].getUsed()) + 1);
}

bool heap::compact(bool clearSoftReferences) {
  Compactor compactor(clearSoftReferences);
  compactor.run();
  std::swap(spaces.survivors, spaces.spare);
  return compactor.hasKeptSoftReferents();
}
