//===- NameTable.h - Interned types and references --------------*- C++ -*-===//

#ifndef DEXMLIR_LIB_CLASSES_NAMETABLE_H
#define DEXMLIR_LIB_CLASSES_NAMETABLE_H

#include "dexmlir/Classes/Class.h"
#include "llvm/ADT/CachedHashString.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"

#include <mutex>

namespace dexmlir {

/// Owns all that exists by name, defined or not. It is thread-safe, and takes
/// no other lock while it holds its own.
class NameTable {
public:
  explicit NameTable(ClassTable &table) : table(table) {}

  /// Each takes any text, and returns null if that is malformed.
  const JavaType *parseType(StringRef descriptor);
  const Prototype *parsePrototype(StringRef descriptor);
  const FieldRef *parseFieldRef(StringRef text);
  const MethodRef *parseMethodRef(StringRef text);

  /// The descriptor is well-formed, and lives as long as the table.
  const JavaType *getType(StringRef descriptor);
  const JavaType *getArrayOf(const JavaType *component);
  const Prototype *getPrototype(const JavaType *result,
                                ArrayRef<const JavaType *> parameters);
  /// A new FieldRef or MethodRef. The name lives as long as the table.
  template <typename Ref, typename Type>
  const Ref *createRef(const JavaType *owner, StringRef name,
                       const Type *type) {
    std::lock_guard lock(mutex);
    return new (allocator) Ref{owner, name, type};
  }
  StringRef save(StringRef text);

private:
  template <typename T>
  using Map = llvm::DenseMap<llvm::CachedHashStringRef, const T *>;

  template <typename T> const T *find(const Map<T> &map, StringRef text);
  template <typename Ref, typename Type>
  const Ref *internRef(Map<Ref> &map, StringRef text, StringRef owner,
                       StringRef name, const Type *type);

  ClassTable &table;
  std::mutex mutex;
  llvm::BumpPtrAllocator allocator;
  Map<JavaType> types;
  Map<Prototype> prototypes;
  Map<FieldRef> fieldRefs;
  Map<MethodRef> methodRefs;
};

} // namespace dexmlir

#endif // DEXMLIR_LIB_CLASSES_NAMETABLE_H
