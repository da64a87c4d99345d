//===- Remarks.h - Say why a pass did not act -------------------*- C++ -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_REMARKS_H
#define DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_REMARKS_H

#include "dexmlir/Dialect/HGraph/IR/Dialect.h"

namespace dexmlir::hgraph {

/// Whether a remark would be heard, for those that take work to word.
inline bool areRemarksEnabled(Operation *op) {
  return op->getContext()->getRemarkEngine();
}

/// Emits a "missed" remark on an op of a method, in the category `pass`.
void remarkMissed(StringRef pass, Operation *op, const Twine &reason);

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_REMARKS_H
