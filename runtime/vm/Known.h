//===- Known.h - Classes and members that the runtime names -----*- C++ -*-===//
//
// Each is looked up on first use, and ends the program if it is absent:
//
//   constinit KnownField<int32_t> priority("Ljava/lang/Thread;", "priority");
//   priority.set(thread, 5);
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_VM_KNOWN_H
#define DEXRT_VM_KNOWN_H

#include "vm/Calls.h"

namespace dexrt {

class KnownClass {
public:
  constexpr KnownClass(const char *descriptor) : descriptor(descriptor) {}

  /// Linked, but perhaps not initialized.
  Class *get() {
    Class *type = cached.load(std::memory_order_acquire);
    return type ? type : lookUp();
  }
  operator Class *() { return get(); }

private:
  Class *lookUp();

  const char *descriptor;
  std::atomic<Class *> cached = nullptr;
};

class KnownFieldBase {
public:
  constexpr KnownFieldBase(const char *owner, const char *name)
      : owner(owner), name(name) {}

  uint32_t getOffset() {
    uint32_t offset = cached.load(std::memory_order_relaxed);
    return offset ? offset : lookUp();
  }

protected:
  KnownClass owner;

private:
  uint32_t lookUp();

  const char *name;
  std::atomic<uint32_t> cached = 0;
};

template <typename T> class KnownField : public KnownFieldBase {
public:
  using KnownFieldBase::KnownFieldBase;

  T get(void *object) { return loadField<T>(object, getOffset()); }
  void set(void *object, T value) { storeField<T>(object, getOffset(), value); }
  /// For a volatile field of a primitive type.
  std::atomic_ref<T> atomic(void *object) {
    return std::atomic_ref<T>(fieldAt<T>(object, getOffset()));
  }

  /// It does not initialize the class.
  T getStatic() { return get(owner.get()); }
};

class KnownMethod {
public:
  /// The descriptor may be left out if the name has no overloads.
  constexpr KnownMethod(const char *owner, const char *name,
                        const char *descriptor = "")
      : owner(owner), name(name), descriptor(descriptor) {}

  Method *get() {
    Method *method = cached.load(std::memory_order_acquire);
    return method ? method : lookUp();
  }

  /// Calls it as Java would; see invoke(). A receiver comes first.
  template <typename Result = void, typename... Arguments>
  Result call(const Arguments &...arguments) {
    Value values[] = {toValue(arguments)..., Value()};
    Value result = invoke(get(), {values, sizeof...(arguments)});
    if constexpr (!std::is_void_v<Result>)
      return result.as<Result>();
  }

  /// Makes an object with this constructor; see construct().
  template <typename... Arguments>
  Object *construct(const Arguments &...arguments) {
    Value values[] = {Value(), toValue(arguments)...};
    return dexrt::construct(get(), values);
  }

private:
  template <typename T> static Value toValue(const T &value) { return value; }
  template <typename T> static Value toValue(const Handle<T> &handle) {
    return handle.get();
  }
  Method *lookUp();

  KnownClass owner;
  const char *name, *descriptor;
  std::atomic<Method *> cached = nullptr;
};

} // namespace dexrt

#endif // DEXRT_VM_KNOWN_H
