//===- Reachability.h - Reference.reachabilityFence -------------*- C++ -*-===//

#ifndef DEXMLIR_CLASSES_REACHABILITY_H
#define DEXMLIR_CLASSES_REACHABILITY_H

#include "dexmlir/Classes/Class.h"

namespace dexmlir {

/// The method does nothing, but a call of it keeps its argument alive. Code
/// that calls it says for itself how long its objects must live.
inline bool isReachabilityFence(const MethodRef *method) {
  return method->name == "reachabilityFence" &&
         method->owner->getDescriptor() == "Ljava/lang/ref/Reference;";
}

} // namespace dexmlir

#endif // DEXMLIR_CLASSES_REACHABILITY_H
