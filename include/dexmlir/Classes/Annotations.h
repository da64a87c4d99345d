//===- Annotations.h - Annotations as the runtime reads them ----*- C++ -*-===//

#ifndef DEXMLIR_CLASSES_ANNOTATIONS_H
#define DEXMLIR_CLASSES_ANNOTATIONS_H

#include "dexmlir/Classes/Class.h"

namespace dexmlir {

/// Appends the abi::AnnotationBytes of a class or member. If it has no
/// annotations that a program can see, appends nothing and returns false.
bool appendAnnotations(const Class &owner, SmallVectorImpl<uint8_t> &bytes);
bool appendAnnotations(const Field &owner, SmallVectorImpl<uint8_t> &bytes);
bool appendAnnotations(const Method &owner, SmallVectorImpl<uint8_t> &bytes);

} // namespace dexmlir

#endif // DEXMLIR_CLASSES_ANNOTATIONS_H
