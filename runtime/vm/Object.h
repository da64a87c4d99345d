//===- Object.h - Objects and arrays as the runtime sees them ---*- C++ -*-===//
//
// A plain pointer to an object is valid until the next call that "may collect":
// one that allocates, throws, blocks or runs Java code. Keep it in a Handle
// across such a call. Classes, their members and string literals never move.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_VM_OBJECT_H
#define DEXRT_VM_OBJECT_H

#include "dexmlir/ABI/Metadata.h"

#include <atomic>
#include <span>
#include <type_traits>

extern "C" uint8_t dexrt_cards[];

namespace dexrt {

namespace abi = dexmlir::abi;
using abi::Class;
using abi::Field;
using abi::Kind;
using abi::Method;
using abi::Object;
using abi::Ptr;

/// A java.lang.String; see Strings.h.
struct String : Object {};

inline Object *asObject(Class *type) {
  return reinterpret_cast<Object *>(type);
}
inline Class *asClass(Object *object) {
  return reinterpret_cast<Class *>(object);
}

inline uintptr_t addressOf(const void *pointer) {
  return reinterpret_cast<uintptr_t>(pointer);
}
template <typename T = char> T *pointerTo(uintptr_t address) {
  return reinterpret_cast<T *>(address);
}
constexpr uintptr_t alignUp(uintptr_t value, uintptr_t alignment) {
  return (value + alignment - 1) & ~(alignment - 1);
}

/// The write barrier. It follows every store of a reference.
inline void markCard(const void *address) {
  dexrt_cards[addressOf(address) >> abi::kCardShift] = abi::kDirtyCard;
}
void markCards(const void *begin, size_t bytes);

/// The Java kind of a C++ type. Every pointer is a reference.
template <typename T> constexpr Kind getKindOf() {
  if constexpr (std::is_void_v<T>)
    return Kind::Void;
  else if constexpr (std::is_pointer_v<T>)
    return Kind::Reference;
  else if constexpr (std::is_same_v<T, bool>)
    return Kind::Boolean;
  else if constexpr (std::is_same_v<T, char16_t> || std::is_same_v<T, uint16_t>)
    return Kind::Char;
  else if constexpr (std::is_floating_point_v<T>)
    return sizeof(T) == 4 ? Kind::Float : Kind::Double;
  else
    return sizeof(T) == 1   ? Kind::Byte
           : sizeof(T) == 2 ? Kind::Short
           : sizeof(T) == 4 ? Kind::Int
                            : Kind::Long;
}

/// How a T is kept in a field or an element.
template <typename T>
using Stored =
    std::conditional_t<std::is_pointer_v<T>, Ptr<std::remove_pointer_t<T>>, T>;

/// `holder` is an object or, for a static field, its Class.
template <typename T> Stored<T> &fieldAt(void *holder, size_t offset) {
  return *pointerTo<Stored<T>>(addressOf(holder) + offset);
}
template <typename T> T loadField(void *holder, size_t offset) {
  return fieldAt<T>(holder, offset);
}
template <typename T> void storeField(void *holder, size_t offset, T value) {
  fieldAt<T>(holder, offset) = value;
  if constexpr (std::is_pointer_v<T>)
    markCard(&fieldAt<T>(holder, offset));
}

/// An array of any type.
struct AnyArray : Object {
  int32_t length;

  char *getBytes() {
    return pointerTo(addressOf(this) +
                     abi::getArrayDataOffset(type->elementKind));
  }
};

/// Array<int32_t> is int[], and Array<String *> is String[]. Nothing here
/// checks an index or the type of an element.
template <typename T> struct Array : AnyArray {
  static constexpr size_t kDataOffset = abi::getArrayDataOffset(getKindOf<T>());

  Stored<T> *data() { return &fieldAt<T>(this, kDataOffset); }
  std::span<Stored<T>> elements() { return {data(), size_t(length)}; }
  T get(size_t index) { return data()[index]; }
  void set(size_t index, T value) {
    storeField<T>(this, kDataOffset + index * sizeof(Stored<T>), value);
  }
};
using ByteArray = Array<int8_t>;
using CharArray = Array<char16_t>;
using IntArray = Array<int32_t>;
using LongArray = Array<int64_t>;
using ObjectArray = Array<Object *>;

inline size_t getArraySize(Kind element, size_t length) {
  return alignUp(abi::getArrayDataOffset(element) +
                     (length << abi::getSizeLog2(element)),
                 abi::kObjectAlignment);
}

/// The bytes that an object in the heap takes.
inline size_t getObjectSize(Object *object) {
  Class *type = object->type;
  if (type->elementKind == Kind::Void)
    return alignUp(type->instanceSize, abi::kObjectAlignment);
  return getArraySize(type->elementKind,
                      static_cast<AnyArray *>(object)->length);
}

/// A Java value as a register holds it: a narrow integer extended to 32 bits,
/// and any 32 bits with zeros above them.
struct Value {
  uint64_t bits = 0;

  Value() = default;
  Value(std::nullptr_t) {}
  template <typename T>
    requires std::is_scalar_v<T>
  Value(T value) {
    if constexpr (std::is_pointer_v<T>)
      bits = addressOf(value);
    else if constexpr (sizeof(T) == 8)
      bits = __builtin_bit_cast(uint64_t, value);
    else if constexpr (std::is_same_v<T, float>)
      bits = __builtin_bit_cast(uint32_t, value);
    else
      bits = uint32_t(value);
  }

  template <typename T> T as() const {
    if constexpr (std::is_pointer_v<T>)
      return reinterpret_cast<T>(uintptr_t(uint32_t(bits)));
    else if constexpr (std::is_same_v<T, double>)
      return __builtin_bit_cast(double, bits);
    else if constexpr (std::is_same_v<T, float>)
      return __builtin_bit_cast(float, uint32_t(bits));
    else if constexpr (std::is_same_v<T, bool>)
      return uint8_t(bits);
    else
      return T(bits);
  }
};

} // namespace dexrt

#endif // DEXRT_VM_OBJECT_H
