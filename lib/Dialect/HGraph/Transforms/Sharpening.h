//===- Sharpening.h - The cheapest way to reach a callee --------*- C++ -*-===//

#ifndef DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_SHARPENING_H
#define DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_SHARPENING_H

#include "dexmlir/Dialect/HGraph/Analysis/ReferenceTypes.h"

namespace dexmlir::hgraph {

inline bool isDispatched(InvokeOp call) {
  return call.getKind() >= InvokeKind::Virtual;
}

/// Makes a dispatched call direct if it has one possible target, and else an
/// interface call virtual if it can. Returns whether it changed the call.
bool sharpenCall(InvokeOp call, ReferenceType receiver);

} // namespace dexmlir::hgraph

#endif // DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_SHARPENING_H
