//===- ClassTable.h - All the classes of a compilation ----------*- C++ -*-===//

#ifndef DEXMLIR_CLASSES_CLASSTABLE_H
#define DEXMLIR_CLASSES_CLASSTABLE_H

#include "dexmlir/Classes/Class.h"

#include <memory>

namespace dexmlir {

/// Interns names, and loads and links classes when they are first asked for.
/// Add every definition before resolving any; all else is thread-safe.
class ClassTable {
public:
  ClassTable();
  ~ClassTable();

  /// Null if the text is malformed. The table keeps its own copy of the text.
  const JavaType *getType(StringRef descriptor);
  const Prototype *getPrototype(StringRef descriptor);
  const FieldRef *getFieldRef(StringRef text);
  const MethodRef *getMethodRef(StringRef text);
  /// A copy that lives as long as the table.
  StringRef saveString(StringRef text);

  const JavaType *getArrayOf(const JavaType *component);

private:
  struct Impl;
  std::unique_ptr<Impl> impl;
};

} // namespace dexmlir

#endif // DEXMLIR_CLASSES_CLASSTABLE_H
