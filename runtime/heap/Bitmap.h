//===- Bitmap.h - One bit for each word of the heap -------------*- C++ -*-===//

#ifndef DEXRT_HEAP_BITMAP_H
#define DEXRT_HEAP_BITMAP_H

#include "heap/Spaces.h"

#include <bit>
#include <cstring>

namespace dexrt::heap {

/// It is clear when made, and only one exists at a time.
class Bitmap {
public:
  /// The bytes of heap that one word of the map covers.
  static constexpr size_t kBlockSize = 64 * abi::kObjectAlignment;

  Bitmap() {
    static void *memory = reserveMemory(kAddressLimit / 64);
    words = static_cast<uint64_t *>(memory);
  }

  void clear(const Space &space) {
    constexpr size_t kLargestKept = 64 << 10;
    uintptr_t begin = addressOf(&getWord(space.begin));
    size_t size = addressOf(&getWord(space.top) + 1) - begin;
    std::memset(pointerTo(begin), 0, size);
    releaseMemory(begin + kLargestKept, begin + size);
  }

  uint64_t &getWord(uintptr_t address) const {
    return words[address / kBlockSize];
  }
  static uint64_t getBit(uintptr_t address) {
    return uint64_t(1) << address / abi::kObjectAlignment % 64;
  }
  bool test(uintptr_t address) const {
    return getWord(address) & getBit(address);
  }

  /// Returns false if it was set already.
  bool set(uintptr_t address) {
    if (test(address))
      return false;
    getWord(address) |= getBit(address);
    return true;
  }

  void setRange(uintptr_t begin, uintptr_t end) {
    uint64_t *word = &getWord(begin), *last = &getWord(end);
    uint64_t bits = -getBit(begin);
    for (; word != last; bits = ~uint64_t(0))
      *word++ |= bits;
    *word |= bits & (getBit(end) - 1);
  }

  /// The first address from `begin` whose bit is set, or at least `end`.
  uintptr_t findSet(uintptr_t begin, uintptr_t end) const {
    uint64_t bits = getWord(begin) & -getBit(begin);
    begin &= ~(kBlockSize - 1);
    while (!bits && (begin += kBlockSize) < end)
      bits = getWord(begin);
    return begin + std::countr_zero(bits) * abi::kObjectAlignment;
  }

private:
  uint64_t *words;
};

} // namespace dexrt::heap

#endif // DEXRT_HEAP_BITMAP_H
