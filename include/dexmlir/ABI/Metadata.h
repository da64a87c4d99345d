//===- Metadata.h - Classes and their members in an object ------*- C++ -*-===//
//
// Names and descriptors are NUL-terminated MUTF-8, as in dex.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_ABI_METADATA_H
#define DEXMLIR_ABI_METADATA_H

#include "dexmlir/ABI/Objects.h"

#include <string_view>

namespace dexmlir::abi {

/// Annotations of runtime or system visibility, free of dex indexes:
///
///   set        := uleb(count) annotation*
///   annotation := string(type) uleb(count) (string(name) value)*
///   value      := byte(ValueTag) payload
///
/// A class or field has one set. A method has a set, then uleb(count) sets for
/// its parameters.
using AnnotationBytes = const uint8_t;

/// The tag of an annotation's value, numbered as in dex. The payload of a
/// primitive is its bits as an sleb.
enum class ValueTag : uint8_t {
  Byte = 0x00,
  Short = 0x02,
  Char = 0x03,
  Int = 0x04,
  Long = 0x06,
  Float = 0x10,
  Double = 0x11,
  MethodType = 0x15,   ///< string(descriptor)
  MethodHandle = 0x16, ///< nothing
  String = 0x17,       ///< string
  Type = 0x18,         ///< string(descriptor)
  Field = 0x19,        ///< string(class) string(name) string(type)
  Method = 0x1a,       ///< string(class) string(name) string(descriptor)
  Enum = 0x1b,         ///< as Field
  Array = 0x1c,        ///< uleb(count) value*
  Annotation = 0x1d,   ///< annotation
  Null = 0x1e,         ///< nothing
  Boolean = 0x1f,
};

struct Field {
  Rel<const char> name;
  Rel<const char> descriptor;
  Rel<AnnotationBytes> annotations;
  uint32_t accessFlags;
  /// From the instance, or from the Class if the field is static.
  uint32_t offset;
};

inline constexpr uint16_t kNoVtableIndex = 0xffff;

/// Its address is the method's selector in a dispatch cache.
struct alignas(8) Method {
  Rel<Class> owner;
  Rel<const char> name;
  Rel<const char> descriptor;
  Rel<AnnotationBytes> annotations;
  /// A native or abstract method has a thunk; see BodilessMethod.
  Ptr<const uint8_t> code;
  /// As reflection shows them: declared-synchronized is AccSynchronized.
  uint16_t accessFlags;
  uint16_t vtableIndex;
};

enum class ClassState : uint8_t {
  Initialized,
  Uninitialized,
  Initializing,
  InitializationFailed,
  /// A supertype was absent at compile time. This Class only describes the
  /// real one, which the runtime lays out on first use: it has no superclass,
  /// interfaces or vtable, and its static fields hold their initial values.
  Unlinked,
  /// Any use throws `error`, with `errorMessage`.
  Erroneous,
};

/// An error that the compiler foresees and the program throws on getting there.
enum class LinkageError : uint8_t {
  None,
#define DEXMLIR_LINKAGE_ERROR(Name, Descriptor) Name,
#include "dexmlir/ABI/LinkageErrors.def"
};

enum ClassFlag : uint8_t {
  /// Overrides finalize(), so the runtime allocates its instances.
  IsFinalizable = 1,
  /// Is or extends java.lang.ref.Reference.
  IsReference = 2,
  /// Has reference fields past the reach of `referenceMask`.
  HasFarReferences = 4,
};

/// The superclasses at a depth below this are found with one load.
inline constexpr unsigned kDisplaySize = 8;

/// A class, which is also its java.lang.Class instance and never moves. It is
/// followed by `vtableLength` 64-bit code addresses, then the static fields.
struct Class {
  Object header;
  /// Room for the instance fields of java.lang.Class, all zero at first.
  uint32_t javaFields[20];

  /// The runtime's cache for calls by selector. Zero at first.
  uint64_t dispatchCache;
  /// The runtime's, too. Zero at first.
  uint64_t runtimeData;
  /// Bit i is set if an instance has a reference at sizeof(Object) + 4 * i.
  uint64_t referenceMask;

  ClassState state;
  /// The element kind of an array class; Void for every other class.
  Kind elementKind;
  uint8_t flags;
  LinkageError error;
  /// Not rounded up to kObjectAlignment. Zero unless an ordinary class.
  uint32_t instanceSize;
  /// The supertype that the runtime last proved, tried first by compiled code.
  Ptr<Class> lastSupertype;
  /// The superclass at each depth, from Object at 0 to this class, then null.
  /// An interface or array has only Object.
  Ptr<Class> display[kDisplaySize];
  /// Object for an interface or array.
  Ptr<Class> superclass;
  Ptr<Class> component;

  uint32_t accessFlags;
  uint32_t vtableLength;
  /// The static reference fields are adjacent.
  uint32_t staticReferenceOffset;
  uint32_t staticReferenceCount;
  uint32_t interfaceCount;
  uint32_t fieldCount;
  uint32_t methodCount;
  /// The direct superinterfaces.
  Rel<Ptr<Class>> interfaces;
  Rel<Field> fields;
  Rel<Method> methods;
  Rel<const char> descriptor;
  Rel<const char> sourceFile;
  Rel<AnnotationBytes> annotations;
  /// If Unlinked: the descriptors of the superclass and of `interfaceCount`
  /// interfaces, one after the other.
  Rel<const char> supertypeDescriptors;
  /// Set with `error`, which an Unlinked class throws once it is linked.
  Rel<const char> errorMessage;
};

constexpr unsigned getVtableOffset(unsigned index) {
  return sizeof(Class) + 8 * index;
}

/// What a Slot stands for, and so what it resolves to.
enum class SlotKind : uint8_t {
  Class,           ///< The Class.
  Instantiable,    ///< The Class, initialized and not abstract.
  CatchClass,      ///< The Class or, if it is absent, one without instances.
  InstanceField,   ///< The field's offset.
  StaticField,     ///< The field's address, its class initialized. No barrier
                   ///< marks that Class, so the runtime makes it a root.
  StaticMethod,    ///< The Method, its class initialized.
  DirectMethod,    ///< The Method.
  SuperMethod,     ///< The Method that invoke-super selects.
  VirtualMethod,   ///< The Method, as a selector.
  InterfaceMethod, ///< The Method, as a selector.
};

/// A reference that did not resolve at compile time.
struct Slot {
  /// Zero until the runtime has resolved it.
  uint32_t value;
  SlotKind kind;
  /// The descriptor of the class whose code holds the reference.
  Rel<const char> referrer;
  Rel<const char> owner;
  /// Null for a class.
  Rel<const char> name;
  Rel<const char> descriptor;
};

/// Where a compiled method starts, and its CodeInfo.
struct CodeEntry {
  /// From Image::codeBegin.
  uint32_t offset;
  Rel<const uint8_t> info;
  Rel<Method> method;
};

/// One event of a profile; see `hgraph.count`.
struct Counter {
  static constexpr uint32_t kEntryPc = ~0U;
  /// A call has this many counters. Each takes the first class to reach it, and
  /// the last takes all the others.
  static constexpr unsigned kRowsOfCall = 8;

  uint64_t count;
  Ptr<Method> method;
  uint32_t checksum;
  uint32_t pc;
  /// The successor of a branch; or of a call, the address of a Class or zero.
  uint32_t subject;
  bool isCall;
};

/// A file of the input jar or APK that is not code.
struct Resource {
  Rel<const char> name;
  Rel<const uint8_t> bytes;
  uint32_t size;
};

/// Java's String.hashCode over code units; for a descriptor, over its bytes.
constexpr uint32_t extendHash(uint32_t hash, uint16_t unit) {
  return hash * 31 + unit;
}
constexpr uint32_t hashDescriptor(std::string_view descriptor) {
  uint32_t hash = 0;
  for (char byte : descriptor)
    hash = extendHash(hash, uint8_t(byte));
  return hash;
}

/// An entry of a table that is sorted by hash.
template <typename T> struct Hashed {
  uint32_t hash;
  Ptr<T> value;
};

/// What one object file holds. String literals, array classes and primitive
/// classes are weak symbols, so the tables of all images agree on them.
struct Image {
  Ptr<const uint8_t> codeBegin;
  uint32_t codeSize;
  uint32_t codeCount;
  uint32_t classCount;
  uint32_t stringCount;
  uint32_t resourceCount;
  uint32_t rootCount;
  uint32_t counterCount;
  /// Sorted by offset. Thunks are not listed.
  Rel<CodeEntry> code;
  Rel<Hashed<Class>> classes;
  Rel<Hashed<Object>> strings;
  Rel<Resource> resources;
  /// The objects with references that initializers made at compile time.
  Rel<Rel<Object>> roots;
  Rel<Counter> counters;
  /// The descriptor of the main class, or null. The first in link order wins.
  Rel<const char> mainClass;
  /// Whether this is the core library, whose classes have no class loader.
  uint32_t isCore;
  /// The x86-64 microarchitecture level, 1 to 4, that the code needs.
  uint32_t cpuLevel;
};

/// Every object adds one Ptr<Image> to this section.
#define DEXMLIR_IMAGE_SECTION dexmlir_images

} // namespace dexmlir::abi

#endif // DEXMLIR_ABI_METADATA_H
