//===- Class.h - Types, classes and their members ---------------*- C++ -*-===//
//
// The compiler's model of the program. A ClassTable owns all of it, loads it on
// demand and never changes what it has handed out, so any thread may read it.
// Names and descriptors are MUTF-8.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_CLASSES_CLASS_H
#define DEXMLIR_CLASSES_CLASS_H

#include "dexmlir/ABI/Metadata.h"
#include "dexmlir/Support/LLVM.h"

#include <atomic>

namespace dexmlir {

namespace dex {
class DexFile;
} // namespace dex

class ClassTable;
class DexCache;
struct Class;
struct Field;
struct Method;
using abi::Kind;

/// A type by name, whether or not it is defined. Equal names are one object.
class JavaType {
public:
  JavaType(ClassTable &table, StringRef descriptor)
      : table(table), descriptor(descriptor),
        kind(abi::getKind(descriptor.front())) {}

  ClassTable &getTable() const { return table; }
  StringRef getDescriptor() const { return descriptor; }
  Kind getKind() const { return kind; }
  bool isArray() const { return descriptor.front() == '['; }
  /// The element type of an array type.
  const JavaType *getComponent() const { return component; }
  /// The name in Java source: `java.lang.String[]`.
  std::string getPrettyName() const;

  /// The definition, which may be unlinked or erroneous; null if there is none.
  const Class *getDefinition() const {
    return loaded.load(std::memory_order_acquire) ? definition : load();
  }
  /// The definition if it is linked, and otherwise null.
  const Class *resolve() const;

private:
  friend class ClassLoader;
  friend class NameTable;
  const Class *load() const;

  ClassTable &table;
  StringRef descriptor;
  Kind kind;
  mutable std::atomic<bool> loaded = false;
  mutable const Class *definition = nullptr;
  const JavaType *component = nullptr;
  mutable std::atomic<const JavaType *> array = nullptr;
};

/// A method's parameter and result types. Equal ones are one object.
struct Prototype {
  /// `(IJ)V`
  StringRef descriptor;
  const JavaType *result;
  ArrayRef<const JavaType *> parameters;
};

/// A field by name. Two references are the same field if they resolve alike.
struct FieldRef {
  const JavaType *owner = nullptr;
  StringRef name;
  const JavaType *type = nullptr;

  Kind getKind() const { return type->getKind(); }
  /// The field that Java's lookup finds, if the owner is linked; else null.
  const Field *resolve() const {
    const Field *field = resolved.load(std::memory_order_acquire);
    return field ? field : lookUp();
  }
  /// `LOwner;->name:I`
  std::string str() const;

  mutable std::atomic<const Field *> resolved = nullptr;

private:
  const Field *lookUp() const;
};

/// A method by name. Two references are the same method if they resolve alike.
struct MethodRef {
  const JavaType *owner = nullptr;
  StringRef name;
  const Prototype *prototype = nullptr;

  /// The method that Java's lookup finds, or null. In an unlinked class only
  /// the methods that it declares are found.
  const Method *resolve() const {
    const Method *method = resolved.load(std::memory_order_acquire);
    return method ? method : lookUp();
  }
  /// `LOwner;->name(I)V`
  std::string str() const;

  mutable std::atomic<const Method *> resolved = nullptr;

private:
  const Method *lookUp() const;
};

/// The access flags of a class or member.
struct Declaration {
  uint32_t accessFlags = 0;
  /// Of a field's name, or a method's name and prototype.
  uint32_t hash = 0;

  bool is(abi::AccessFlag flag) const { return accessFlags & flag; }
  bool isPublic() const { return is(abi::AccPublic); }
  bool isProtected() const { return is(abi::AccProtected); }
  bool isStatic() const { return is(abi::AccStatic); }
  bool isFinal() const { return is(abi::AccFinal); }
  bool isPrivate() const { return is(abi::AccPrivate); }
  bool isAbstract() const { return is(abi::AccAbstract); }
};

/// What a static field holds before its class is initialized.
struct StaticValue {
  /// The bits of a primitive, converted to the field's type.
  uint64_t bits = 0;
  std::optional<StringRef> string;
  const JavaType *type = nullptr;
};

/// A declared field, which serves as a reference to itself.
struct Field : FieldRef, Declaration {
  const Class *parent = nullptr;
  /// From the instance, or from the abi::Class if static. An unlinked class has
  /// offsets for its static fields only.
  uint32_t offset = 0;
  /// The place in the parent's dex file, if it has one.
  uint32_t dexIndex = 0;
  StaticValue initialValue;

  bool isVolatile() const { return is(abi::AccVolatile); }
};

/// A declared method, which serves as a reference to itself.
struct Method : MethodRef, Declaration {
  const Class *parent = nullptr;
  /// Interface methods have none: they are called by selector.
  uint16_t vtableIndex = abi::kNoVtableIndex;
  /// The place in the parent's dex file, if it has one.
  uint32_t dexIndex = 0;
  uint32_t codeOffset = 0;

  bool isNative() const { return is(abi::AccNative); }
  bool hasCode() const { return !isNative() && !isAbstract(); }
  bool isConstructor() const { return name == "<init>"; }
  bool isClassInitializer() const { return name == "<clinit>"; }
  /// Whether a call of it is dispatched on the receiver.
  bool isVirtual() const {
    return !isStatic() && !isPrivate() && !name.starts_with('<');
  }
  /// The position among the parent's methods.
  unsigned getIndex() const;
};

/// Where a class is defined, in the order of precedence.
enum class Origin : uint8_t {
  /// Primitive and array classes, which any object may hold.
  Implicit,
  Core,
  /// Compiled into the object that is being made.
  Input,
  ClassPath,
};

struct Class : Declaration {
  const JavaType *type = nullptr;
  Origin origin = Origin::Implicit;
  /// Null for Object and the primitive types.
  const JavaType *superType = nullptr;
  ArrayRef<const JavaType *> interfaceTypes;
  ArrayRef<Field> fields;
  ArrayRef<Method> methods;
  StringRef sourceFile;
  /// Null if the class was declared in text.
  const dex::DexFile *dexFile = nullptr;
  const DexCache *dexCache = nullptr;
  uint32_t dexIndex = 0;
  /// Of a class declared in text; Annotations.h reads those of any class.
  ArrayRef<ArrayRef<uint8_t>> declaredAnnotations;
  /// Hash tables of positions in `fields` and `methods`, if there are many.
  ArrayRef<uint32_t> fieldBuckets, methodBuckets;
  /// The static reference fields, which are adjacent even if it is unlinked.
  uint32_t staticReferenceOffset = 0;
  uint32_t staticReferenceCount = 0;
  /// The size of the abi::Class with its vtable, if any, and static fields.
  uint32_t classSize = 0;
  /// The bytecode verifier's to cache its verdict in. Zero at first.
  mutable std::atomic<uint8_t> verification = 0;

  /// Whether all its supertypes are defined and fit together. If they do not
  /// fit, `error` says why. What follows holds only for a linked class.
  bool linked = false;
  abi::LinkageError error = abi::LinkageError::None;
  StringRef errorMessage;

  const Class *superclass = nullptr;
  const Class *component = nullptr;
  /// Every interface that it implements or extends, however indirectly.
  ArrayRef<const Class *> allInterfaces;
  /// The number of superclasses.
  uint32_t depth = 0;
  /// Not rounded up. Subclasses continue from here.
  uint32_t instanceSize = 0;
  /// As in abi::Class.
  uint64_t referenceMask = 0;
  /// Includes inherited default and abstract interface methods. An entry is
  /// null where default methods conflict.
  ArrayRef<const Method *> vtable;
  /// For each entry, a method that says what overrides it. Never null.
  ArrayRef<const Method *> vtableSignatures;
  /// A set of abi::ClassFlag.
  uint8_t flags = 0;
  /// Whether initializing it runs code, its own or a supertype's.
  bool hasInitializer = false;

  StringRef getDescriptor() const { return type->getDescriptor(); }
  /// `java/lang`, for an array that of its elements.
  StringRef getPackage() const;
  bool isInterface() const { return is(abi::AccInterface); }
  bool isArray() const { return type->isArray(); }
  bool isPrimitive() const { return type->getKind() != Kind::Reference; }
  bool isObject() const { return !superType && !isPrimitive(); }
  /// Whether no other class can be a subtype of this one.
  bool isExact() const { return component ? component->isExact() : isFinal(); }
  /// Java's assignability. Both classes are linked.
  bool isSubtypeOf(const Class *other) const;

  /// Search this class alone.
  const Field *findDeclaredField(StringRef name) const;
  const Method *findDeclaredMethod(StringRef name, StringRef prototype) const;
  const Field *findDeclaredField(const FieldRef &like) const;
  const Method *findDeclaredMethod(const MethodRef &like) const;
  /// The entry that a call of `method` can use on any instance of this class,
  /// even if an interface declares it; or abi::kNoVtableIndex.
  uint16_t findVtableIndex(const Method *method) const;
  /// What a virtual or interface call of `method` reaches on an instance of
  /// exactly this class; null if the call throws.
  const Method *selectMethod(const Method *method) const;
};

inline const Class *JavaType::resolve() const {
  const Class *found = getDefinition();
  return found && found->linked ? found : nullptr;
}

inline unsigned Method::getIndex() const {
  return this - parent->methods.data();
}

} // namespace dexmlir

#endif // DEXMLIR_CLASSES_CLASS_H
