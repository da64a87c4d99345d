//===- RegisterType.h - What the verifier knows of a register ---*- C++ -*-===//

#ifndef DEXMLIR_LIB_CLASSES_VERIFIER_REGISTERTYPE_H
#define DEXMLIR_LIB_CLASSES_VERIFIER_REGISTERTYPE_H

#include "dexmlir/Classes/Class.h"

namespace dexmlir {

/// An element of the verifier's lattice, in one word. A class is held by name,
/// and loaded only if a question cannot be answered without it.
class RegisterType {
public:
  enum Basic : uint8_t {
    /// Never written.
    Undefined,
    /// Paths disagree, so that it may be copied but not used.
    Conflict,
    /// An int, a float or null.
    Zero,
    /// An int or a float.
    Constant,
    /// Also boolean, byte, char and short, which dex does not tell apart.
    Int,
    Float,
    /// The first register of a pair.
    WideConstant,
    Long,
    Double,
    /// The second register of any pair.
    High,
    Null,
    /// An instance of any class but an array's. Only code that cannot run sees
    /// one, after a test for an unrelated class.
    AnyObject,
  };

  /// Stands for the `new-instance` that made a constructor's receiver.
  static constexpr uint32_t kThisPc = ~0U;

  constexpr RegisterType(Basic basic = Undefined)
      : bits(uint64_t(basic) << kTagBits | BasicTag) {}
  /// A value of a declared type. Void gives Undefined.
  static RegisterType of(const JavaType *type) {
    return type->getKind() == Kind::Reference ? reference(type, false)
                                              : of(type->getKind());
  }
  /// Reference gives Null, the least of that kind.
  static RegisterType of(Kind kind) {
    constexpr Basic basics[] = {Int,  Int,   Int,    Int,  Int,
                                Long, Float, Double, Null, Undefined};
    return basics[unsigned(kind)];
  }
  static RegisterType reference(const JavaType *type, bool isNonNull) {
    return fromBits(reinterpret_cast<uintptr_t>(type) | isNonNull);
  }
  /// The object made at `pc`, before its constructor is called.
  static RegisterType uninitialized(uint32_t pc) {
    return fromBits(uint64_t(pc) << kTagBits | UninitializedTag);
  }

  bool operator==(const RegisterType &) const = default;

  /// Null unless this is an initialized object of a named type.
  const JavaType *getJavaType() const {
    return getTag() > NonNullTag
               ? nullptr
               : reinterpret_cast<const JavaType *>(bits & ~kTagMask);
  }
  bool isUninitialized() const { return getTag() == UninitializedTag; }
  uint32_t getCreationPc() const { return bits >> kTagBits; }
  bool isNonNull() const { return getTag() == NonNullTag || isUninitialized(); }
  bool isAlwaysNull() const { return *this == Zero || *this == Null; }
  bool isWide() const {
    return *this == WideConstant || *this == Long || *this == Double;
  }

  /// Whether it may be used as a value of this kind. An uninitialized object
  /// counts as a reference.
  bool fits(Kind kind) const {
    constexpr unsigned narrow = 1 << Zero | 1 << Constant;
    constexpr unsigned integer = narrow | 1 << Int;
    constexpr uint16_t accepted[] = {integer,
                                     integer,
                                     integer,
                                     integer,
                                     integer,
                                     1 << WideConstant | 1 << Long,
                                     narrow | 1 << Float,
                                     1 << WideConstant | 1 << Double,
                                     1 << Zero | 1 << Null | 1 << AnyObject,
                                     0};
    return getTag() == BasicTag
               ? accepted[unsigned(kind)] >> (bits >> kTagBits) & 1
               : kind == Kind::Reference;
  }
  /// The first of Int, Long, Float, Double and Reference that fits, or Void.
  Kind getKind() const;
  /// Whether it may be passed, stored or returned as a `type`.
  bool isAssignableTo(const JavaType *type) const;

  /// The least type that covers both. Of two that are alike, the first.
  static RegisterType merge(RegisterType first, RegisterType second);
  /// The type once `instance-of` has found a `tested`.
  RegisterType narrowTo(const JavaType *tested) const;

  /// For messages: `int`, `java.lang.String`, `conflicting types`.
  std::string describe() const;

private:
  enum Tag { NullableTag, NonNullTag, UninitializedTag, BasicTag };
  static constexpr unsigned kTagBits = 2;
  static constexpr uint64_t kTagMask = (1 << kTagBits) - 1;

  static RegisterType fromBits(uint64_t bits) {
    RegisterType type;
    type.bits = bits;
    return type;
  }
  Tag getTag() const { return Tag(bits & kTagMask); }

  uint64_t bits;
};

/// Assignability between reference types as the verifier sees it: whatever
/// involves an interface or an unlinked class is left to run time.
bool mayAssign(const JavaType *from, const JavaType *to);

} // namespace dexmlir

#endif // DEXMLIR_LIB_CLASSES_VERIFIER_REGISTERTYPE_H
