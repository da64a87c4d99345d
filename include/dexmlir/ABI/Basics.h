//===- Basics.h - Addresses, value kinds and access flags -------*- C++ -*-===//
//
// The headers in this folder are the contract between compiled code and the
// runtime. They depend on nothing but the standard library.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_ABI_BASICS_H
#define DEXMLIR_ABI_BASICS_H

#include <cstddef>
#include <cstdint>

/// The runtime defines this symbol and every object refers to it, so that the
/// linker refuses a mismatch. Raise the number when a released layout changes.
#define DEXMLIR_ABI_SYMBOL dexrt_abi_version_2

namespace dexmlir::abi {

/// A 32-bit address. The program, its heap and its metadata lie below 4 GiB.
template <typename T> struct Ptr {
  uint32_t address = 0;

  Ptr() = default;
  Ptr(T *pointer) : address(uint32_t(reinterpret_cast<uintptr_t>(pointer))) {}
  T *get() const { return reinterpret_cast<T *>(uintptr_t(address)); }
  operator T *() const { return get(); }
  T *operator->() const { return get(); }
};

/// An address relative to the field that holds it, modulo 2^32, or zero for
/// null. It needs no relocation within one object's metadata.
template <typename T> struct Rel {
  uint32_t distance = 0;

  Rel() = default;
  Rel(const Rel &) = delete;
  T *get() const {
    return distance ? reinterpret_cast<T *>(uintptr_t(here() + distance))
                    : nullptr;
  }
  void set(T *to) { distance = to ? Ptr<T>(to).address - here() : 0; }
  operator T *() const { return get(); }
  T *operator->() const { return get(); }

private:
  uint32_t here() const { return uint32_t(reinterpret_cast<uintptr_t>(this)); }
};

/// What a field, an array element or a parameter holds.
enum class Kind : uint8_t {
  Boolean,
  Byte,
  Char,
  Short,
  Int,
  Long,
  Float,
  Double,
  Reference,
  Void,
};

/// The kind of the type whose descriptor starts with `letter`.
constexpr Kind getKind(char letter) {
  constexpr char letters[] = "ZBCSIJFDLV";
  for (unsigned index = 0; letters[index]; ++index)
    if (letters[index] == letter)
      return Kind(index);
  return Kind::Reference;
}

constexpr unsigned getSizeLog2(Kind kind) {
  constexpr uint8_t shifts[] = {0, 0, 1, 1, 2, 3, 2, 3, 2, 0};
  return shifts[unsigned(kind)];
}
constexpr unsigned getSize(Kind kind) { return 1U << getSizeLog2(kind); }
constexpr bool isWide(Kind kind) { return getSize(kind) == 8; }

/// Access flags, with the values that dex gives them.
enum AccessFlag : uint32_t {
  AccPublic = 0x1,
  AccPrivate = 0x2,
  AccProtected = 0x4,
  AccStatic = 0x8,
  AccFinal = 0x10,
  AccSynchronized = 0x20,
  AccVolatile = 0x40,
  AccBridge = 0x40,
  AccTransient = 0x80,
  AccVarargs = 0x80,
  AccNative = 0x100,
  AccInterface = 0x200,
  AccAbstract = 0x400,
  AccStrict = 0x800,
  AccSynthetic = 0x1000,
  AccAnnotation = 0x2000,
  AccEnum = 0x4000,
  AccConstructor = 0x10000,
  AccDeclaredSynchronized = 0x20000,
};

} // namespace dexmlir::abi

#endif // DEXMLIR_ABI_BASICS_H
