//===- InitialState.h - A class, initialized ahead of time ------*- C++ -*-===//

#ifndef DEXMLIR_CLASSES_INITIALSTATE_H
#define DEXMLIR_CLASSES_INITIALSTATE_H

#include "dexmlir/Classes/Class.h"
#include "llvm/ADT/DenseSet.h"

#include <memory>
#include <vector>

namespace dexmlir {

/// An object that is data in the program.
struct StaticObject {
  const Class *type = nullptr;
  /// Set for a string literal, and for a Class, which the image has anyway.
  std::optional<StringRef> literal;
  const Class *mirrored = nullptr;
  /// Otherwise, the class whose initializer made it, and its place among that
  /// class's objects.
  const Class *owner = nullptr;
  uint32_t offset = 0;

  uint32_t length = 0;
  /// As in memory, but for the header and the references.
  SmallVector<uint8_t, 0> bytes;
  /// For each four bytes, what they refer to. Empty if nothing ever did.
  SmallVector<StaticObject *, 0> references;

  /// A number, extended as its kind is when loaded.
  int64_t getNumber(uint32_t at, Kind kind) const;
  void setNumber(uint32_t at, Kind kind, int64_t value);
  StaticObject *getReference(uint32_t at) const {
    return references.empty() ? nullptr : references[at / 4];
  }
  void setReference(uint32_t at, StaticObject *value);
};

/// What a class's initializer leaves behind.
struct InitialState {
  /// The static fields, at their offsets.
  StaticObject statics;
  /// Those that the fields lead to, by ascending offset.
  std::vector<std::unique_ptr<StaticObject>> objects;
  /// The static fields that will never change.
  llvm::SmallDenseSet<const Field *, 4> constants;
};

} // namespace dexmlir

#endif // DEXMLIR_CLASSES_INITIALSTATE_H
