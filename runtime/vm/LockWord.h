//===- LockWord.h - The second word of an object ----------------*- C++ -*-===//
//
//   thin      owner:16 count:14 00    zero if unlocked; the count is of
//   re-entries hashed    hash:30           01    unlocked inflated  monitor:30
//   10    the Monitor has the lock and the hash
//
// It changes only by compare-and-swap, so any thread may inflate a thin lock.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_VM_LOCKWORD_H
#define DEXRT_VM_LOCKWORD_H

#include <cstdint>

namespace dexrt {

struct LockWord {
  enum Tag : uint32_t { Thin, Hashed, Inflated };

  static constexpr unsigned kTagBits = 2, kOwnerShift = 16;
  static constexpr uint32_t kTagMask = (1 << kTagBits) - 1;
  static constexpr uint32_t kCountOne = 1 << kTagBits;
  static constexpr uint32_t kCountMask = (1 << kOwnerShift) - kCountOne;
  static constexpr uint32_t kMaxOwners = (1 << (32 - kOwnerShift)) - 1;

  static LockWord make(Tag tag, uint32_t payload) {
    return {payload << kTagBits | tag};
  }

  Tag getTag() const { return Tag(bits & kTagMask); }
  uint32_t getPayload() const { return bits >> kTagBits; }
  /// For a thin lock: the owner's Thread::thinLock, or zero.
  uint32_t getOwner() const { return bits & ~kCountMask; }
  uint32_t getCount() const { return (bits & kCountMask) >> kTagBits; }
  bool isThinLockOf(uint32_t owner) const { return getOwner() == owner; }

  uint32_t bits;
};

} // namespace dexrt

#endif // DEXRT_VM_LOCKWORD_H
