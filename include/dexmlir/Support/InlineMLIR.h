//===- InlineMLIR.h - Bodies for MLIR's smallest functions ------*- C++ -*-===//
//
// A step along a block, or from a value to its op, is a call into MLIR's
// library, which distributions ship without bitcode. These bodies are only for
// the optimizer to inline: `gnu_inline` emits no symbol, so the library's
// functions remain the definitions.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_SUPPORT_INLINEMLIR_H
#define DEXMLIR_SUPPORT_INLINEMLIR_H

#include "mlir/IR/Operation.h"

#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wgnu-inline-cpp-without-extern"

namespace mlir {

[[gnu::gnu_inline]] inline Operation *Value::getDefiningOp() const {
  auto *result = llvm::dyn_cast<detail::OpResultImpl>(impl);
  if (!result)
    return nullptr;
  // An op's first results lie just before it, in reverse order.
  auto *first = llvm::dyn_cast<detail::InlineOpResult>(result);
  if (LLVM_UNLIKELY(!first))
    return result->getOwner();
  return reinterpret_cast<Operation *>(first + first->getResultNumber() + 1);
}

[[gnu::gnu_inline]] inline Block *Value::getParentBlock() {
  Operation *op = getDefiningOp();
  return op ? op->getBlock() : llvm::cast<BlockArgument>(*this).getOwner();
}

[[gnu::gnu_inline]] inline Region *Block::getParent() const {
  return parentValidOpOrderPair.getPointer();
}

[[gnu::gnu_inline]] inline bool Block::isEntryBlock() {
  return this == &getParent()->front();
}

[[gnu::gnu_inline]] inline unsigned OpOperand::getOperandNumber() {
  return this - getOwner()->getOpOperands().data();
}

[[gnu::gnu_inline]] inline unsigned BlockOperand::getOperandNumber() {
  return this - getOwner()->getBlockOperands().data();
}

[[gnu::gnu_inline]] inline IRObjectWithUseList<BlockOperand> *
BlockOperand::getUseList(Block *value) {
  return value;
}

} // namespace mlir

namespace llvm::ilist_detail {

using OperationNodeAccess =
    SpecificNodeAccess<compute_node_options<mlir::Operation>::type>;

[[gnu::gnu_inline]] inline auto OperationNodeAccess::getNodePtr(pointer op)
    -> node_type * {
  return NodeAccess::getNodePtr<OptionsT>(op);
}

[[gnu::gnu_inline]] inline auto
OperationNodeAccess::getValuePtr(node_type *node) -> pointer {
  return NodeAccess::getValuePtr<OptionsT>(node);
}

} // namespace llvm::ilist_detail

#pragma clang diagnostic pop
#endif // __clang__

#endif // DEXMLIR_SUPPORT_INLINEMLIR_H
