//===- Ops.h - The ops of a method, and quick questions ---------*- C++ -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_IR_OPS_H
#define DEXMLIR_DIALECT_HGRAPH_IR_OPS_H

#include "dexmlir/Dialect/HGraph/IR/Dialect.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace dexmlir::hgraph {
/// Marks the ops whose properties start with an OpHeader.
template <typename OpT>
class HasHeader : public mlir::OpTrait::TraitBase<OpT, HasHeader> {};
} // namespace dexmlir::hgraph

#define GET_OP_CLASSES
#include "dexmlir/Dialect/HGraph/IR/HGraphOps.h.inc"

namespace dexmlir::hgraph {

/// `op` must be in a method's body, where the verifier admits only our ops.
inline OpHeader &getHeader(Operation *op) {
  return *op->getPropertiesStorageUnsafe().as<OpHeader *>();
}
inline OpKind getOpKind(Operation *op) { return getHeader(op).kind; }
inline bool hasFlag(Operation *op, OpFlag flag) {
  return getHeader(op).flags & flag;
}
inline uint32_t &getScratch(Operation *op) { return getHeader(op).scratch; }
inline Allocation &getAllocation(Operation *op) {
  return getHeader(op).allocation;
}

/// The op's environment, or null.
inline EnvOp getEnv(Operation *op) {
  if (!hasFlag(op, HasEnv))
    return {};
  return cast<EnvOp>(op->getOperands().back().getDefiningOp());
}
/// The op's operands without its environment.
inline mlir::OperandRange getInputs(Operation *op) {
  return op->getOperands().drop_back(hasFlag(op, HasEnv));
}
inline bool isEnvironmentUse(OpOperand &use) {
  return getOpKind(use.getOwner()) == OpKind::Env;
}

/// The `hgraph.try` that guards the op, or null.
inline TryOp getGuard(Operation *op) {
  return hasFlag(op, CanThrow) ? dyn_cast<TryOp>(op->getNextNode()) : TryOp();
}
/// The first block that can use the value: for a guarded op's result, the
/// normal successor.
inline Block *getAvailableBlock(Value value) {
  if (Operation *op = value.getDefiningOp())
    if (TryOp guard = getGuard(op))
      return guard.getNormal();
  return value.getParentBlock();
}

/// The value that `predecessor` passes to a phi of its successor.
inline OpOperand &getPhiInput(BlockArgument phi, Block *predecessor) {
  return predecessor->back().getOpOperand(phi.getArgNumber());
}

/// One for each successor of a terminator; or none, if nothing is expected.
SmallVector<int32_t, 2> getWeights(Operation *terminator);
/// Of an `hgraph.if` or `hgraph.switch`.
void setWeights(Operation *terminator, ArrayRef<int32_t> weights);
/// For a test that can fail, but is not expected to, against a weight of one.
inline constexpr int32_t kUsualWeight = 31;

/// The bits of a number or null, sign-extended.
inline std::optional<int64_t> getConstant(Value value) {
  if (auto constant = value.getDefiningOp<ConstantOp>())
    return constant.getBits();
  return std::nullopt;
}
/// A number, null, class or string: known at link time, and never moved.
inline bool isConstantLike(Operation *op) {
  OpKind kind = getOpKind(op);
  return kind >= OpKind::Constant && kind <= OpKind::LoadString;
}

/// The value before any checks that forward it.
inline Value stripChecks(Value value) {
  for (Operation *op; (op = value.getDefiningOp()) && hasFlag(op, Forwards);)
    value = op->getOperand(0);
  return value;
}
/// The class that a class operand stands for, if it is known.
inline const Class *getKnownClass(Value value) {
  auto load = stripChecks(value).getDefiningOp<LoadClassOp>();
  return load ? load.getJavaType()->resolve() : nullptr;
}

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_IR_OPS_H
