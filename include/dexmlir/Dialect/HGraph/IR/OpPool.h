//===- OpPool.h - Erased ops, kept for reuse --------------------*- C++ -*-===//
//
// A large app makes and erases millions of ops. To give an old one new operands
// costs a fraction of having MLIR free it and lay out another.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_DIALECT_HGRAPH_IR_OPPOOL_H
#define DEXMLIR_DIALECT_HGRAPH_IR_OPPOOL_H

#include "dexmlir/Dialect/HGraph/IR/Ops.h"
#include "mlir/IR/OwningOpRef.h"

namespace dexmlir::hgraph {

/// Like `op->erase()`, for an op in a method's body.
void discard(Operation *op);
/// Frees a method that is in no module.
void discard(mlir::OwningOpRef<MethodOp> method);

/// While one exists, what its thread discards is kept for that thread's
/// Builders. The thread must meanwhile work in no other context.
class OpPool {
public:
  explicit OpPool(MLIRContext *context);
  OpPool(const OpPool &) = delete;
  ~OpPool();

  /// A detached op like these, whose properties are still to be set; or null.
  static Operation *reuse(OpKind kind, Type type, ArrayRef<Value> operands,
                          ArrayRef<Block *> successors);

private:
  friend void discard(Operation *op);
  friend void discard(mlir::OwningOpRef<MethodOp> method);

  /// Detaches the op, or returns false if it is not worth keeping.
  bool keep(Operation *op);
  void clear();

  mlir::DictionaryAttr noAttributes;
  /// By kind and number of results.
  SmallVector<Operation *, 0> ops[kNumOpKinds][2];
  size_t size = 0;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_IR_OPPOOL_H
