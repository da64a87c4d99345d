//===- ClassDescription.h - A class that no dex file defines ----*- C++ -*-===//

#ifndef DEXMLIR_CLASSES_CLASSDESCRIPTION_H
#define DEXMLIR_CLASSES_CLASSDESCRIPTION_H

#include "dexmlir/Classes/Class.h"

#include <vector>

namespace dexmlir {

struct MemberDescription {
  StringRef name;
  /// A field's type or a method's prototype.
  StringRef descriptor;
  uint32_t accessFlags = 0;
  /// Of a static field.
  StaticValue initialValue = {};
  /// As abi::AnnotationBytes; empty if there are none.
  ArrayRef<uint8_t> annotations = {};
};

/// What ClassTable::addClass takes.
struct ClassDescription {
  StringRef descriptor;
  uint32_t accessFlags = abi::AccPublic;
  /// Empty means Object.
  StringRef superclass = {};
  std::vector<StringRef> interfaces = {};
  std::vector<MemberDescription> fields = {};
  std::vector<MemberDescription> methods = {};
  StringRef sourceFile = {};
  ArrayRef<uint8_t> annotations = {};
  Origin origin = Origin::Input;
  /// Why its bytecode, which is now gone, did not verify.
  StringRef verifyError = {};
};

/// The `verifyError` of a class that was described, and otherwise nothing.
StringRef getDescribedVerifyError(const Class &definition);

} // namespace dexmlir

#endif // DEXMLIR_CLASSES_CLASSDESCRIPTION_H
