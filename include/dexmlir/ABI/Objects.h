//===- Objects.h - Layout of objects, arrays and threads --------*- C++ -*-===//

#ifndef DEXMLIR_ABI_OBJECTS_H
#define DEXMLIR_ABI_OBJECTS_H

#include "dexmlir/ABI/Basics.h"

namespace dexmlir::abi {

struct Class;

inline constexpr unsigned kObjectAlignment = 8;

struct Object {
  Ptr<Class> type;
  /// Lock and identity hash. Compiled code knows only that it starts as zero.
  uint32_t lockWord;
};

struct Array {
  Object header;
  int32_t length;
};

/// Where the first element of an array of `element` lies.
constexpr unsigned getArrayDataOffset(Kind element) {
  return isWide(element) ? 16 : 12;
}

/// After it stores a reference, compiled code writes kDirtyCard to
/// `dexrt_cards[address >> kCardShift]`. The address is the element's for an
/// array or an unsafe store, and the object's for a field. A static field is a
/// field of its Class.
inline constexpr unsigned kCardShift = 9;
inline constexpr uint8_t kDirtyCard = 1;

/// The part of a thread that compiled code reaches through the thread register.
struct Thread {
  /// The zeroed bytes that this thread may allocate by raising the top.
  uint64_t allocationTop;
  uint64_t allocationEnd;
  /// The second argument of a slow path; see EntryPoints.def.
  uint32_t secondArgument;
  /// The exception in flight. Its handler takes it and stores null.
  Ptr<Object> exception;
  /// The java.lang.Thread.
  Ptr<Object> peer;
};

/// A suspend check reads four bytes at this offset from the Thread. The runtime
/// stops a thread by making that page unreadable.
inline constexpr int kPollOffset = -8;

/// Before it builds its frame, a method that calls others or has a frame over
/// kLargestUnprobedFrame reads the stack this far below the stack pointer. A
/// frame larger than this is probed in steps of this size. A fault there throws
/// StackOverflowError from the call in the caller.
inline constexpr unsigned kStackProbeDistance = 16 * 1024;
inline constexpr unsigned kLargestUnprobedFrame = 1024;

/// An access this close to null faults, and so can stand for a null check.
inline constexpr unsigned kNullGuardSize = 4096;

} // namespace dexmlir::abi

#endif // DEXMLIR_ABI_OBJECTS_H
