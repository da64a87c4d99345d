//===- Boxes.h - Calls that box a primitive ---------------------*- C++ -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_ANALYSIS_BOXES_H
#define DEXMLIR_DIALECT_HGRAPH_ANALYSIS_BOXES_H

#include "dexmlir/Dialect/HGraph/IR/Ops.h"

namespace dexmlir::hgraph {

/// Whether the op calls Integer.valueOf(int), or its like for a long, float or
/// double. Such a call has no effect, and gives a box that holds its argument.
inline bool isBoxing(Operation *op) {
  if (getOpKind(op) != OpKind::Invoke ||
      InvokeOp(op).getKind() != InvokeKind::Static)
    return false;
  const MethodRef *callee = InvokeOp(op).getMethod();
  constexpr llvm::StringLiteral prototypes[] = {
      "(I)Ljava/lang/Integer;", "(J)Ljava/lang/Long;", "(F)Ljava/lang/Float;",
      "(D)Ljava/lang/Double;"};
  return callee->owner == callee->prototype->result &&
         callee->name == "valueOf" &&
         llvm::is_contained(prototypes, callee->prototype->descriptor);
}

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_ANALYSIS_BOXES_H
