//===- Classes.h - Finding, relating and initializing classes ---*- C++ -*-===//
//
// Descriptors and names are MUTF-8. Nothing here collects or throws unless it
// says so.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_VM_CLASSES_H
#define DEXRT_VM_CLASSES_H

#include "vm/Object.h"

#include <string>
#include <string_view>

namespace dexrt {

/// The objects that the program was linked from, in link order.
std::span<const Ptr<abi::Image>> getImages();

/// The linked class of any descriptor, arrays and primitives too; or null if it
/// is absent or cannot be linked.
Class *findClass(std::string_view descriptor);
/// The same, but throws NoClassDefFoundError or the class's linkage error.
Class *resolveClass(std::string_view descriptor);
/// Whether some image defines the class, even if it cannot be linked.
bool isClassDefined(std::string_view descriptor);

Class *getPrimitiveClass(Kind kind);
Class *getArrayClass(Class *component);

inline bool isArray(const Class *type) {
  return type->elementKind != Kind::Void;
}
inline bool isInterface(const Class *type) {
  return type->accessFlags & abi::AccInterface;
}
inline Kind getKind(const Class *type) {
  return abi::getKind(*type->descriptor.get());
}
inline bool isPrimitive(const Class *type) {
  return getKind(type) != Kind::Reference;
}
/// Whether it, or its element type, is primitive or of the core library.
bool isCoreClass(Class *type);

inline std::span<Field> getFields(const Class *type) {
  return {type->fields.get(), type->fieldCount};
}
inline std::span<Method> getMethods(const Class *type) {
  return {type->methods.get(), type->methodCount};
}
inline std::span<Ptr<Class>> getInterfaces(const Class *type) {
  return {type->interfaces.get(), type->interfaceCount};
}
/// The linked class that declares the method.
Class *getOwner(const Method *method);

/// As Class.getName: `java.lang.String`, `[Ljava.lang.String;`, `int`.
std::string getClassName(std::string_view descriptor);
inline std::string getClassName(const Class *type) {
  return getClassName(type->descriptor.get());
}
/// As in source: `java.lang.String[]`.
std::string getSourceName(std::string_view descriptor);
/// `int java.lang.String.indexOf(int, int)`
std::string describeMethod(std::string_view owner, std::string_view name,
                           std::string_view descriptor);
std::string describeMethod(const Method *method);

/// Removes the first type from a run of descriptors, and returns it.
std::string_view takeDescriptor(std::string_view &descriptors);

/// Whether a `type` can be assigned to a `supertype`.
bool isSubtype(Class *type, Class *supertype);
inline bool isInstance(Object *object, Class *type) {
  return object && isSubtype(object->type, type);
}

/// Search one class. An empty descriptor matches any.
Field *findDeclaredField(Class *type, std::string_view name,
                         std::string_view descriptor = {});
Method *findDeclaredMethod(Class *type, std::string_view name,
                           std::string_view descriptor = {});

/// Search the supertypes too, as resolution does (JVMS 5.4.3).
struct FoundField {
  Class *owner = nullptr;
  Field *field = nullptr;
};
FoundField findField(Class *type, std::string_view name,
                     std::string_view descriptor = {});
Method *findMethod(Class *type, std::string_view name,
                   std::string_view descriptor = {});

/// What a virtual or interface call of `method` reaches on an instance of
/// `receiver` (JVMS 5.4.6). Otherwise throws what that call would.
Method *selectMethod(Class *receiver, Method *method);

/// Runs the initializers that are due (JVMS 5.5). If it returns false, an
/// exception is pending. May collect.
bool initializeClass(Class *type);

struct FieldDefinition {
  std::string_view name, descriptor;
  uint32_t accessFlags;
};

/// Implements a method of a class defined at run time. `arguments` starts with
/// the receiver, and its references are valid until something may collect.
using MethodHandler = Value (*)(Method *method, std::span<Value> arguments);

struct MethodDefinition {
  std::string_view name, descriptor;
  uint16_t accessFlags;
};

struct ClassDefinition {
  std::string_view descriptor;
  uint32_t accessFlags;
  Class *superclass;
  std::span<Class *const> interfaces;
  std::span<const FieldDefinition> fields;
  /// Instance methods, which all run `handler`. They keep this order.
  std::span<const MethodDefinition> methods;
  MethodHandler handler;
};

/// Makes a class, such as a proxy, that findClass finds from then on.
Class *defineClass(const ClassDefinition &definition);

} // namespace dexrt

#endif // DEXRT_VM_CLASSES_H
