//===- Unsafe.cpp - The natives of jdk.internal.misc.Unsafe ---------------===//
//
// Optimized code expands most of these in line. A location is an offset from an
// object, or an address if the object is null. Each takes the Unsafe first.
//
//===----------------------------------------------------------------------===//

#include "vm/Calls.h"
#include "vm/Exceptions.h"
#include "vm/Heap.h"
#include "vm/Natives.h"
#include "vm/Strings.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

using namespace dexrt;

static char *locate(Object *base, int64_t offset) {
  return pointerTo(addressOf(base) + offset);
}

template <typename T> static auto locateAtomic(Object *base, int64_t offset) {
  return std::atomic_ref<Stored<T>>(fieldAt<T>(base, offset));
}

template <typename T> static void noteStore(Object *base, int64_t offset) {
  if (std::is_pointer_v<T> && base)
    markCard(locate(base, offset));
}

template <typename T> static T get(Object *, Object *base, int64_t offset) {
  // Memory may hold any byte where a boolean is read.
  std::conditional_t<std::is_same_v<T, bool>, uint8_t, Stored<T>> value;
  std::memcpy(&value, locate(base, offset), sizeof(value));
  return value;
}

template <typename T>
static void put(Object *, Object *base, int64_t offset, T value) {
  Stored<T> stored = value;
  std::memcpy(locate(base, offset), &stored, sizeof(stored));
  noteStore<T>(base, offset);
}

template <typename T>
static T getVolatile(Object *, Object *base, int64_t offset) {
  return locateAtomic<T>(base, offset).load();
}

template <typename T>
static void putVolatile(Object *, Object *base, int64_t offset, T value) {
  locateAtomic<T>(base, offset).store(value);
  noteStore<T>(base, offset);
}

template <typename T>
static T compareAndExchange(Object *, Object *base, int64_t offset, T expected,
                            T value) {
  Stored<T> witness = expected;
  if (locateAtomic<T>(base, offset).compare_exchange_strong(witness, value))
    noteStore<T>(base, offset);
  return witness;
}

template <typename T>
static bool compareAndSet(Object *, Object *base, int64_t offset, T expected,
                          T value) {
  return compareAndExchange(nullptr, base, offset, expected, value) == expected;
}

template <std::memory_order Order> static void fence(Object *) {
  std::atomic_thread_fence(Order);
}

static int64_t reallocateMemory(Object *, int64_t address, int64_t bytes) {
  return addressOf(std::realloc(pointerTo(address), bytes));
}
static int64_t allocateMemory(Object *, int64_t bytes) {
  return addressOf(std::malloc(bytes));
}
static void freeMemory(Object *, int64_t address) {
  std::free(pointerTo(address));
}

static void setMemory(Object *, Object *base, int64_t offset, int64_t bytes,
                      int8_t value) {
  std::memset(locate(base, offset), value, bytes);
}

static void copyMemory(Object *, Object *source, int64_t sourceOffset,
                       Object *target, int64_t targetOffset, int64_t bytes) {
  std::memmove(locate(target, targetOffset), locate(source, sourceOffset),
               bytes);
}

static void copySwapMemory(Object *, Object *source, int64_t sourceOffset,
                           Object *target, int64_t targetOffset, int64_t bytes,
                           int64_t elementSize) {
  copyMemory(nullptr, source, sourceOffset, target, targetOffset, bytes);
  char *copy = locate(target, targetOffset);
  for (char *element = copy; element < copy + bytes; element += elementSize)
    std::reverse(element, element + elementSize);
}

static int64_t getFieldOffset(Object *, Class *type, String *name) {
  std::string text = toModifiedUtf8(name);
  if (Field *field = findDeclaredField(type, text))
    return field->offset;
  return throwNew("Ljava/lang/InternalError;", "%s", text.c_str());
}

static int32_t getArrayBaseOffset(Object *, Class *type) {
  if (!isArray(type))
    return throwNew("Ljava/io/InvalidClassException;", "not an array class");
  return abi::getArrayDataOffset(type->elementKind);
}

static int32_t getArrayIndexScale(Object *, Class *type) {
  return getArrayBaseOffset(nullptr, type) ? abi::getSize(type->elementKind)
                                           : 0;
}

static bool shouldBeInitialized(Object *, Class *type) {
  return type->state != abi::ClassState::Initialized;
}
static void ensureInitialized(Object *, Class *type) { initializeClass(type); }

static Object *allocate(Object *, Class *type) {
  return type ? instantiate(type) : throwNullPointer();
}

static void throwException(Object *, Object *exception) {
  exception ? throwObject(exception) : throwNullPointer();
}

static int32_t getLoadAverage(Object *, Array<double> *averages,
                              int32_t count) {
  return getloadavg(averages->data(), count);
}

static constexpr char kUnsafe[] = "Ljdk/internal/misc/Unsafe;";

// clang-format off
#define ACCESSORS(Name, T)                                                     \
  native<get<T>>(kUnsafe, "get" #Name),                                        \
  native<put<T>>(kUnsafe, "put" #Name),                                        \
  native<getVolatile<T>>(kUnsafe, "get" #Name "Volatile"),                     \
  native<putVolatile<T>>(kUnsafe, "put" #Name "Volatile")
#define ATOMICS(Name, T)                                                       \
  native<compareAndSet<T>>(kUnsafe, "compareAndSet" #Name),                    \
  native<compareAndExchange<T>>(kUnsafe, "compareAndExchange" #Name)

DEXRT_NATIVES(Unsafe,
  ACCESSORS(Boolean, bool),
  ACCESSORS(Byte, int8_t),
  ACCESSORS(Char, char16_t),
  ACCESSORS(Short, int16_t),
  ACCESSORS(Int, int32_t),
  ACCESSORS(Long, int64_t),
  ACCESSORS(Float, float),
  ACCESSORS(Double, double),
  ACCESSORS(Reference, Object *),
  ATOMICS(Int, int32_t),
  ATOMICS(Long, int64_t),
  ATOMICS(Reference, Object *),
  native<fence<std::memory_order_seq_cst>>(kUnsafe, "fullFence"),
  native<allocateMemory>(kUnsafe, "allocateMemory0"),
  native<reallocateMemory>(kUnsafe, "reallocateMemory0"),
  native<freeMemory>(kUnsafe, "freeMemory0"),
  native<setMemory>(kUnsafe, "setMemory0"),
  native<copyMemory>(kUnsafe, "copyMemory0"),
  native<copySwapMemory>(kUnsafe, "copySwapMemory0"),
  native<getFieldOffset>(kUnsafe, "objectFieldOffset1"),
  native<getArrayBaseOffset>(kUnsafe, "arrayBaseOffset0"),
  native<getArrayIndexScale>(kUnsafe, "arrayIndexScale0"),
  native<shouldBeInitialized>(kUnsafe, "shouldBeInitialized0"),
  native<ensureInitialized>(kUnsafe, "ensureClassInitialized0"),
  native<allocate>(kUnsafe, "allocateInstance"),
  native<throwException>(kUnsafe, "throwException"),
  native<getLoadAverage>(kUnsafe, "getLoadAverage0"))
// clang-format on
