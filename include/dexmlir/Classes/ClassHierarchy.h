//===- ClassHierarchy.h - Subtypes in a whole program -----------*- C++ -*-===//

#ifndef DEXMLIR_CLASSES_CLASSHIERARCHY_H
#define DEXMLIR_CLASSES_CLASSHIERARCHY_H

#include "dexmlir/Classes/Class.h"

#include <memory>

namespace dexmlir {

/// Looks down the hierarchy of linked classes; see ClassTable::getHierarchy.
/// Thread-safe. The first question about a core class loads the core library.
class ClassHierarchy {
public:
  explicit ClassHierarchy(ClassTable &table);
  ~ClassHierarchy();

  /// The classes and interfaces that name `base` as a supertype.
  ArrayRef<const Class *> getDirectSubtypes(const Class *base) const;
  /// The classes, `base` among them, whose instances are instances of `base`.
  /// Abstract classes, arrays and proxies are left out.
  SmallVector<const Class *> getConcreteSubtypes(const Class *base) const;
  /// Whether those are all. An interface or Object also has proxies and arrays.
  bool isClosed(const Class *base) const;

  /// The method that a virtual or interface call of `method` reaches on each of
  /// the concrete subtypes of `receiver`, or null if there is no single one.
  /// Unless `receiver` is closed, a direct call needs a guard.
  const Method *findLikelyImplementation(const Class *receiver,
                                         const Method *method) const;
  /// The same, but null unless no guard is needed.
  const Method *findUniqueImplementation(const Class *receiver,
                                         const Method *method) const;

private:
  struct Impl;
  std::unique_ptr<Impl> impl;
};

} // namespace dexmlir

#endif // DEXMLIR_CLASSES_CLASSHIERARCHY_H
