//===- ClassLoader.h - Finds definitions and loads them ---------*- C++ -*-===//

#ifndef DEXMLIR_LIB_CLASSES_CLASSLOADER_H
#define DEXMLIR_LIB_CLASSES_CLASSLOADER_H

#include "Linking.h"
#include "NameTable.h"
#include "dexmlir/Classes/ClassHierarchy.h"
#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Classes/DexCache.h"

#include <deque>

namespace dexmlir {

/// Knows where each class is defined. One lock covers all loading and linking,
/// which is a small part of a compilation.
class ClassLoader {
public:
  explicit ClassLoader(ClassTable &table) : table(table) {}

  const DexCache &addDexFile(std::unique_ptr<const dex::DexFile> file,
                             Origin origin);
  Error addClass(const ClassDescription &description);

  /// Loads and links `type` and, before it, all that it needs.
  const Class *load(const JavaType *type);

  ArrayRef<const DexCache *> getDexFiles() const { return dexFiles; }
  /// The types that were added with `origin`, in that order. A definition of
  /// higher precedence may hide one.
  std::vector<const JavaType *> getAddedTypes(Origin origin);
  /// The types that have been looked for, in no fixed order.
  std::vector<const JavaType *> getLoadedTypes();

private:
  /// A class of a dex file, or else one that was described.
  struct Definition {
    Origin origin;
    const DexCache *cache = nullptr;
    uint32_t index = 0;
    LoadedClass *described = nullptr;
  };

  /// A dex file of the core library, most of whose classes are never needed.
  class CoreFile {
  public:
    explicit CoreFile(const DexCache &cache) : cache(cache) {}
    std::optional<Definition> find(StringRef descriptor);

    const DexCache &cache;

  private:
    void sortClasses();

    /// The indexes of the classes in the order of their names, once needed.
    std::vector<uint32_t> sorted;
    StringRef firstName, lastName;
  };

  void define(const JavaType *type, Definition definition);
  std::optional<Definition> findDefinition(const JavaType *type);
  LoadedClass *create(const JavaType *type);
  void publish(const JavaType *type, const Class *definition);

  ClassTable &table;
  std::mutex mutex;
  Arena arena;
  std::deque<DexCache> caches;
  std::vector<const DexCache *> dexFiles;
  std::vector<CoreFile> coreFiles;
  /// All but those of `coreFiles`.
  llvm::DenseMap<const JavaType *, Definition> definitions;
  std::vector<std::pair<const JavaType *, Origin>> addedTypes;
  std::vector<const JavaType *> loadedTypes;
};

struct ClassTable::Impl {
  explicit Impl(ClassTable &table) : names(table), loader(table) {}

  NameTable names;
  ClassLoader loader;
  std::mutex inputMutex;
  std::optional<std::vector<const Class *>> inputClasses;
  std::optional<ClassHierarchy> hierarchy;
};

} // namespace dexmlir

#endif // DEXMLIR_LIB_CLASSES_CLASSLOADER_H
