//===- Spaces.h - The layout of the heap ------------------------*- C++ -*-===//
//
//   0 | program | young: eden, two survivor spaces | ... | old | 4 GiB
//
// Objects start in eden, or in the old space if they are large. A minor
// collection copies the live ones from eden to a survivor space, and from there
// to the old space. A full collection slides all live objects to the start of
// the old space. Whatever lies outside the spaces is static data, and always
// live.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_HEAP_SPACES_H
#define DEXRT_HEAP_SPACES_H

#include "vm/Object.h"

namespace dexrt::heap {

inline constexpr size_t kCardSize = size_t(1) << abi::kCardShift;
inline constexpr size_t kAddressLimit = size_t(1) << 32;

/// A card of static data that has been dirty, and so may refer to the old
/// space.
inline constexpr uint8_t kWrittenCard = 2;

struct Space {
  size_t getUsed() const { return top - begin; }
  bool contains(const void *object) const {
    return addressOf(object) - begin < getUsed();
  }

  uintptr_t begin, top;
};

struct Spaces {
  uintptr_t youngBegin;
  size_t youngSize;
  Space eden, survivors, spare, old;
  /// The room that the address space gives each of the first three, and the
  /// last.
  size_t youngSpaceCapacity, oldCapacity;
  /// The old space is zero from here.
  uintptr_t oldZeroes;
  /// For each card of the old space, the object that holds its first byte.
  Ptr<Object> *cardObjects;
};
extern Spaces spaces;

inline bool isYoung(const void *address) {
  return addressOf(address) - spaces.youngBegin < spaces.youngSize;
}
inline bool isInHeap(const void *address) {
  return isYoung(address) || spaces.old.contains(address);
}

inline size_t getCardIndex(uintptr_t address) {
  return address >> abi::kCardShift;
}

/// Notes where an object of the old space lies, for the scanning of cards.
inline void recordOldObject(uintptr_t address, size_t size) {
  for (uintptr_t card = alignUp(address, kCardSize); card < address + size;
       card += kCardSize)
    spaces.cardObjects[getCardIndex(card)].address = address;
}

void reserveSpaces();

/// Whether the kernel has put the program break so high, by chance, that the
/// heap cannot be as large as -Xmx asks. Another execution may do better.
bool isCrampedByBreak();

/// Zeroed address space that costs nothing until it is touched.
void *reserveMemory(size_t size);
/// Gives back the whole pages in a range, which then read as zero.
void releaseMemory(uintptr_t begin, uintptr_t end);

} // namespace dexrt::heap

#endif // DEXRT_HEAP_SPACES_H
