//===- Policy.h - When to collect, and how large the spaces are -*- C++ -*-===//

#ifndef DEXRT_HEAP_POLICY_H
#define DEXRT_HEAP_POLICY_H

#include <cstddef>

namespace dexrt::heap {

/// They change only while the world is stopped. Together they keep
///
///   old + survivors + eden <= heap,
///
/// so that the old space always has room for all that a collection promotes.
struct Limits {
  /// -Xmx
  size_t heap;
  size_t eden;
  /// A full collection is due when the old space is fuller than this.
  size_t old;
};
extern Limits limits;

/// The room past the limit in which an OutOfMemoryError is made.
inline constexpr size_t kErrorReserve = 1 << 20;

void initializePolicy();

/// Whether an object of this size belongs in the old space from the start.
bool isLarge(size_t size);

/// Collects as much as it takes to allocate `size` bytes, and returns false if
/// that cannot be done. The world is stopped.
bool makeRoom(size_t size);

/// The world is stopped.
void collectEverything();

} // namespace dexrt::heap

#endif // DEXRT_HEAP_POLICY_H
