//===- ClassTable.h - All the classes of a compilation ----------*- C++ -*-===//

#ifndef DEXMLIR_CLASSES_CLASSTABLE_H
#define DEXMLIR_CLASSES_CLASSTABLE_H

#include "dexmlir/Classes/Class.h"

#include <memory>
#include <vector>

namespace dexmlir {

class ClassHierarchy;
struct ClassDescription;

/// Types that the compiler itself names. Even without a core library, those up
/// to `serializable` are defined.
struct KnownTypes {
  const JavaType *object;
  const JavaType *string;
  const JavaType *javaClass;
  const JavaType *throwable;
  const JavaType *cloneable;
  const JavaType *serializable;
  const JavaType *reference;
  const JavaType *methodHandle;
  const JavaType *methodType;
  const JavaType *varHandle;
};

/// Interns names, and loads and links classes when they are first asked for.
/// Add every definition before resolving any; all else is thread-safe.
class ClassTable {
public:
  ClassTable();
  ~ClassTable();

  /// Of several definitions of a class, that of the first Origin wins, and of
  /// those the one added first.
  const DexCache &addDexFile(std::unique_ptr<const dex::DexFile> file,
                             Origin origin);
  /// Maps the dex files in `folder`, without checking or reading them.
  Error addCoreLibrary(StringRef folder);
  /// Copies the description. Fails if it is malformed, or comes too late.
  Error addClass(const ClassDescription &description);
  /// In the order in which they were added.
  ArrayRef<const DexCache *> getDexFiles() const;

  /// Null if the text is malformed. The table keeps its own copy of the text.
  const JavaType *getType(StringRef descriptor);
  const Prototype *getPrototype(StringRef descriptor);
  const FieldRef *getFieldRef(StringRef text);
  const MethodRef *getMethodRef(StringRef text);
  /// A copy that lives as long as the table, followed by a NUL.
  StringRef saveString(StringRef text);

  /// Null for void, and past 255 dimensions.
  const JavaType *getArrayOf(const JavaType *component);
  const KnownTypes &getKnownTypes() const { return knownTypes; }
  /// The primitive type or void; Object for Kind::Reference.
  const JavaType *getType(Kind kind) const { return kindTypes[unsigned(kind)]; }

  /// Loads the classes to compile, in the order in which they were added.
  ArrayRef<const Class *> getInputClasses();
  /// The classes of `origin` that have been loaded so far, sorted by name.
  std::vector<const Class *> getLoadedClasses(Origin origin);
  /// The classes that were asked for and have no definition, sorted by name.
  std::vector<const JavaType *> getMissingTypes();

  /// Promises that the program has no classes but those of this table.
  void assumeWholeProgram();
  /// Null without that promise.
  const ClassHierarchy *getHierarchy() const;

  /// Private to this library.
  struct Impl;
  Impl &getImpl() const { return *impl; }

private:
  std::unique_ptr<Impl> impl;
  KnownTypes knownTypes;
  const JavaType *kindTypes[unsigned(Kind::Void) + 1];
};

} // namespace dexmlir

#endif // DEXMLIR_CLASSES_CLASSTABLE_H
