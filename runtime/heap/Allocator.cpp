//===- Allocator.cpp - Allocation -----------------------------------------===//
//
// Compiled code allocates from its thread's buffer, and comes here when that is
// full. A buffer is zeroed as it is handed out, which also brings it into the
// cache.
//
//===----------------------------------------------------------------------===//

#include "heap/Policy.h"
#include "heap/References.h"
#include "heap/Spaces.h"
#include "vm/Exceptions.h"
#include "vm/Heap.h"
#include "vm/Peer.h"
#include "vm/Stubs.h"
#include "vm/World.h"

#include <algorithm>
#include <cstring>

using namespace dexrt;
using namespace dexrt::heap;

/// A thread's buffers double in size, so that an idle thread wastes little.
static constexpr size_t kSmallestBuffer = 2 << 10, kLargestBuffer = 16 << 10;

/// Guards the top of the old space.
static constinit std::mutex oldMutex;
/// Held by the thread that collects.
static constinit std::mutex collectorMutex;

namespace {
/// Memory that belongs to one thread, which has yet to clear it.
struct Block {
  uintptr_t begin = 0, end = 0;
  /// It is zero from here already.
  uintptr_t zeroes = 0;
};
} // namespace

static Block takeFromEden(size_t least, size_t wanted) {
  std::atomic_ref top(spaces.eden.top);
  uintptr_t limit = spaces.eden.begin + limits.eden;
  for (uintptr_t begin = top.load(std::memory_order_relaxed);
       begin + least <= limit;) {
    uintptr_t end = std::min(begin + wanted, limit);
    if (top.compare_exchange_weak(begin, end, std::memory_order_relaxed))
      return {begin, end, end};
  }
  return {};
}

/// What the old space can hold beside a young generation that is full.
static size_t getOldRoom() {
  return limits.heap -
         std::min(limits.heap, spaces.survivors.getUsed() + limits.eden);
}

static Block takeFromOld(size_t size, size_t limit) {
  std::lock_guard lock(oldMutex);
  if (spaces.old.getUsed() + size > limit)
    return {};
  Block block = {spaces.old.top, spaces.old.top + size, spaces.oldZeroes};
  spaces.old.top = block.end;
  spaces.oldZeroes = std::max(spaces.oldZeroes, block.end);
  recordOldObject(block.begin, size);
  return block;
}

static Block take(Thread &thread, size_t size) {
  if (isLarge(size))
    return takeFromOld(size, std::min(limits.old, getOldRoom()));
  thread.allocationBufferSize = std::clamp<size_t>(
      2 * thread.allocationBufferSize, kSmallestBuffer, kLargestBuffer);
  // A buffer with much room left is kept, and the object placed alone.
  bool keepsBuffer =
      thread.allocationEnd - thread.allocationTop > kLargestBuffer / 32;
  return takeFromEden(size,
                      size + (keepsBuffer ? 0 : thread.allocationBufferSize));
}

static void announcePendingReferences() {
  if (hasPendingReferences())
    wakeReferenceHandler();
}

static Block collectAndTake(Thread &thread, size_t size) {
  if (thread.isMakingMemoryError)
    return takeFromOld(size, getOldRoom() + kErrorReserve);
  if (size > limits.heap)
    return {};
  std::unique_lock lock = lockBlocking(collectorMutex);
  // Another thread may have collected meanwhile.
  if (Block block = take(thread, size); block.begin)
    return block;
  Block block;
  if (StoppedWorld world; makeRoom(size)) {
    block = take(thread, size);
    if (!block.begin)
      block = takeFromOld(size, getOldRoom());
  }
  announcePendingReferences();
  return block;
}

[[gnu::noinline]] static Object *allocateSlowly(Thread &thread, size_t size) {
  Block block = take(thread, size);
  if (!block.begin)
    block = collectAndTake(thread, size);
  if (!block.begin)
    return throwOutOfMemory("Java heap space");
  std::memset(pointerTo(block.begin), 0,
              std::clamp(block.zeroes, block.begin, block.end) - block.begin);
  if (block.end > block.begin + size) {
    thread.allocationTop = block.begin + size;
    thread.allocationEnd = block.end;
  }
  return pointerTo<Object>(block.begin);
}

static Object *allocate(Class *type, size_t size) {
  Thread &thread = Thread::current();
  Object *object = pointerTo<Object>(thread.allocationTop);
  if (thread.allocationTop + size <= thread.allocationEnd)
    thread.allocationTop += size;
  else if (object = allocateSlowly(thread, size); !object)
    return nullptr;
  object->type = type;
  return object;
}

/// Orders an object's header before any store that shares the object.
template <typename T> static T *publish(T *object) {
  std::atomic_thread_fence(std::memory_order_release);
  return object;
}

static Object *finishInstance(Object *object) {
  if (object->type->flags & abi::IsFinalizable) [[unlikely]]
    return registerFinalizer(publish(object));
  return publish(object);
}

Object *dexrt::allocateInstance(Class *type) {
  Object *object =
      allocate(type, alignUp(type->instanceSize, abi::kObjectAlignment));
  return object ? finishInstance(object) : nullptr;
}

AnyArray *dexrt::allocateArray(Class *arrayType, int32_t length) {
  constexpr int32_t kLongestArray = INT32_MAX - 2;
  if (length < 0)
    return throwNew("Ljava/lang/NegativeArraySizeException;", "%d", length);
  if (length > kLongestArray)
    return throwOutOfMemory("Requested array size exceeds VM limit");
  auto *array = static_cast<AnyArray *>(
      allocate(arrayType, getArraySize(arrayType->elementKind, length)));
  if (array)
    array->length = length;
  return publish(array);
}

Object *dexrt::cloneObject(Object *object) {
  Handle original(object);
  size_t size = getObjectSize(object);
  Object *copy = allocate(object->type, size);
  if (!copy)
    return nullptr;
  std::memcpy(copy + 1, original.get() + 1, size - sizeof(Object));
  Kind element = copy->type->elementKind;
  if (!isYoung(copy) && (element == Kind::Void || element == Kind::Reference))
    markCards(copy, size);
  return finishInstance(copy);
}

void dexrt::collectGarbage() {
  // A thread that collects in a loop must let the others run in between.
  constexpr int64_t kLeastGapNanos = 1'000'000;
  static constinit std::atomic<int64_t> earliest;
  if (dexrt_is_threaded && getMonotonicNanos() < earliest) {
    BlockingRegion blocked;
    Event().wait(earliest);
  }
  {
    std::unique_lock lock = lockBlocking(collectorMutex);
    StoppedWorld world;
    collectEverything();
    earliest = getMonotonicNanos() + kLeastGapNanos;
  }
  announcePendingReferences();
}

HeapUsage dexrt::getHeapUsage() {
  Thread &thread = Thread::current();
  std::lock_guard lock(oldMutex);
  size_t eden = std::atomic_ref(spaces.eden.top).load() - spaces.eden.begin;
  size_t used = spaces.old.getUsed() + spaces.survivors.getUsed() + eden -
                (thread.allocationEnd - thread.allocationTop);
  size_t committed = std::max(limits.old, spaces.old.getUsed()) +
                     spaces.survivors.getUsed() + limits.eden;
  committed = std::min(committed, limits.heap);
  return {std::min(used, committed), committed, limits.heap};
}
