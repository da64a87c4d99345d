//===- ClassData.h - What the runtime adds to a class -----------*- C++ -*-===//

#ifndef DEXRT_VM_CLASSDATA_H
#define DEXRT_VM_CLASSDATA_H

#include "vm/Classes.h"
#include "vm/Thread.h"

#include <mutex>
#include <optional>

namespace dexrt {

/// Made on demand, and reached through Class::runtimeData.
struct ClassData {
  std::atomic<Class *> arrayClass;
  /// The real class of an Unlinked one.
  std::atomic<Class *> linked;

  MethodHandler handler;
  /// The thread that is running its initializer.
  std::atomic<Thread *> initializer;
  /// Why that failed.
  const char *failure;
  /// The entries in its dispatch cache.
  uint32_t cachedCount;
  bool isBeingLinked;
};

/// Guards the making of classes and their data. Its holders do not collect.
std::recursive_mutex &getClassMutex();

ClassData &createClassData(Class *type);
inline ClassData &getClassData(Class *type) {
  uint64_t data =
      std::atomic_ref(type->runtimeData).load(std::memory_order_acquire);
  return data ? *pointerTo<ClassData>(data) : createClassData(type);
}

inline abi::ClassState getState(Class *type) {
  return std::atomic_ref(type->state).load(std::memory_order_acquire);
}

inline std::span<uint64_t> getVtable(Class *type) {
  return {pointerTo<uint64_t>(addressOf(type) + abi::getVtableOffset(0)),
          type->vtableLength};
}

inline bool isStatic(const Method *method) {
  return method->accessFlags & abi::AccStatic;
}

/// A class, or why there is none.
struct LoadedClass {
  Class *type = nullptr;
  abi::LinkageError error = abi::LinkageError::None;
  std::string message = {};
};
LoadedClass loadClass(std::string_view descriptor);

/// These make classes, under the class mutex; see Linker.cpp.
LoadedClass linkClass(Class *unlinked);
Class *createArrayClass(Class *component);

/// Makes findClass and the collector know of a class made at run time.
void registerClass(Class *type);

/// Every interface that a class implements or extends, however indirectly.
std::vector<Class *> getAllInterfaces(Class *type);

bool isSamePackage(std::string_view descriptor, std::string_view other);
bool isAccessible(Class *type, std::string_view referrer);

/// Subtyping without the cache.
bool computeIsSubtype(Class *type, Class *supertype);

/// The outcome of method selection. Without a method, the call throws.
struct Selection {
  Method *method = nullptr;
  /// Two of the default methods that conflict, if that is why.
  Method *conflicts[2] = {};
};
Selection select(Class *receiver, Method *method);

/// The class's dispatch cache; see Dispatch.cpp.
std::optional<uint32_t> findCached(Class *type, uintptr_t key);
void addCached(Class *type, uintptr_t key, uint32_t value);

/// Added to the address of a Method, these give its keys in its owner's cache.
inline constexpr unsigned kBindingKey = 4, kNativeEntryKey = 8,
                          kSignatureKey = 12, kNativeCodeKey = 16;
static_assert(kNativeCodeKey < sizeof(Method));

/// The code that a call by selector reaches, or zero if it has thrown.
uintptr_t findImplementation(Class *receiver, Method *selector);

/// Resolves a slot, or throws. May collect.
uint32_t resolveSlot(abi::Slot &slot);

} // namespace dexrt

#endif // DEXRT_VM_CLASSDATA_H
