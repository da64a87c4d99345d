//===- Linking.h - The steps of loading and linking -------------*- C++ -*-===//

#ifndef DEXMLIR_LIB_CLASSES_LINKING_H
#define DEXMLIR_LIB_CLASSES_LINKING_H

#include "dexmlir/Classes/ClassDescription.h"
#include "llvm/Support/Allocator.h"

#include <array>

namespace dexmlir {

using Arena = llvm::BumpPtrAllocator;

/// The offset of a free, aligned gap of 1, 2 and 4 bytes; zero for none.
using Gaps = std::array<uint32_t, 3>;

/// Every Class is one of these. It is written only until it is handed out.
struct LoadedClass : Class {
  MutableArrayRef<Field> ownFields;
  MutableArrayRef<Method> ownMethods;
  /// What subclasses may still fill, below `instanceSize`.
  Gaps gaps = {};
  StringRef verifyError;
};

// Definitions.cpp: each makes a class that is not yet linked.
LoadedClass *readClass(const DexCache &cache, uint32_t index, Arena &arena);
Expected<LoadedClass *> buildClass(ClassTable &table,
                                   const ClassDescription &description,
                                   Arena &arena);
LoadedClass *buildImplicitClass(const JavaType *type, Arena &arena);

/// The stand-in for a root class when there is no core library.
std::optional<ClassDescription> describeRootClass(StringRef descriptor);

/// What to load before linking: the superclass, the interfaces, the component.
SmallVector<const JavaType *> getPrerequisites(const Class &loaded);
/// Links a class whose prerequisites are loaded, or says why it cannot be.
/// `isCircular` means that one of them is waiting for this class instead.
void link(LoadedClass &loaded, bool isCircular, Arena &arena);

/// What prevents linking.
struct LinkFailure {
  abi::LinkageError error;
  std::string message;
};

std::optional<LinkFailure> buildVtable(LoadedClass &loaded, Arena &arena);
void layOutInstanceFields(LoadedClass &loaded);
/// After the vtable, if there is one.
void layOutStaticFields(LoadedClass &loaded);

// Lookup.cpp

/// Sets the members' hashes, and builds the buckets of a large class.
void indexMembers(LoadedClass &loaded, Arena &arena);
/// The method that `owner` declares like `method`, if it is virtual.
const Method *findVirtualLike(const Class *owner, const Method *method);

/// Among the methods like `method` in a class's interfaces, the maximally
/// specific one, and of those a default method if there is one.
struct InterfaceMatch {
  const Method *method = nullptr;
  /// Whether there are several such default methods.
  bool isConflict = false;
};
InterfaceMatch findInInterfaces(const Class *owner, const Method *method);

} // namespace dexmlir

#endif // DEXMLIR_LIB_CLASSES_LINKING_H
