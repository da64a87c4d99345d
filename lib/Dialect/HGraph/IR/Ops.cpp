//===- Ops.cpp - The ops' own methods -------------------------------------===//

#include "dexmlir/Dialect/HGraph/IR/Ops.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using mlir::MutableOperandRange;
using mlir::SuccessorOperands;

Condition hgraph::negate(Condition condition, bool isFloat) {
  using enum Condition;
  constexpr Condition integer[] = {NE, EQ, GE, GT, LE, LT, UGE, UGT, ULE, ULT};
  constexpr Condition real[] = {NE, EQ, UGE, UGT, ULE, ULT, GE, GT, LE, LT};
  return (isFloat ? real : integer)[unsigned(condition)];
}

Condition hgraph::swapOperands(Condition condition) {
  using enum Condition;
  constexpr Condition swapped[] = {EQ, NE, GT, GE, LT, LE, UGT, UGE, ULT, ULE};
  return swapped[unsigned(condition)];
}

void MethodOp::build(mlir::OpBuilder &, mlir::OperationState &state,
                     const MethodRef *method, uint32_t accessFlags,
                     Stage stage) {
  auto &properties = state.getOrAddProperties<Properties>();
  properties.method = method;
  properties.access_flags = int32_t(accessFlags);
  properties.stage = stage;

  auto *dialect = static_cast<HGraphDialect *>(state.name.getDialect());
  Block &entry = state.addRegion()->emplaceBlock();
  if (!(accessFlags & abi::AccStatic))
    entry.addArgument(dialect->getType(Kind::Reference), state.location);
  for (const JavaType *parameter : method->prototype->parameters)
    entry.addArgument(dialect->getType(parameter->getKind()), state.location);
}

EnvOp EnvOp::getCaller() {
  return getInlinee() ? getInputs().back().getDefiningOp<EnvOp>() : EnvOp();
}

void EnvOp::setCaller(const MethodRef *inlinee, Value caller) {
  (*this)->setOperands(getRegisters().size(), getInlinee() ? 1 : 0, caller);
  setInlinee(inlinee);
}

void EnvOp::setValues(ArrayRef<int32_t> registers, ValueRange values) {
  if (getInlinee())
    (*this)->setOperands(0, getRegisters().size(), values);
  else
    (*this)->setOperands(values);
  getProperties().registers.assign(registers.begin(), registers.end());
}

void EnvOp::killIf(function_ref<bool(Value)> predicate) {
  auto &registers = getProperties().registers;
  MutableArrayRef<OpOperand> operands = (*this)->getOpOperands();
  unsigned kept = 0;
  for (unsigned index = 0; index < registers.size(); ++index) {
    if (predicate(operands[index].get()))
      continue;
    if (kept != index) {
      operands[kept].set(operands[index].get());
      registers[kept] = registers[index];
    }
    ++kept;
  }
  if (kept == registers.size())
    return;
  (*this)->eraseOperands(kept, registers.size() - kept);
  registers.truncate(kept);
}

static SuccessorOperands noOperands(Operation *op) {
  return SuccessorOperands(MutableOperandRange(op, 0, 0));
}

SuccessorOperands GotoOp::getSuccessorOperands(unsigned) {
  return SuccessorOperands(getValuesMutable());
}

SuccessorOperands IfOp::getSuccessorOperands(unsigned) {
  return noOperands(*this);
}

SuccessorOperands SwitchOp::getSuccessorOperands(unsigned) {
  return noOperands(*this);
}

SuccessorOperands TryOp::getSuccessorOperands(unsigned index) {
  return index ? SuccessorOperands(getValuesMutable()) : noOperands(*this);
}

SmallVector<int32_t, 2> hgraph::getWeights(Operation *terminator) {
  if (getOpKind(terminator) == OpKind::Switch)
    return SmallVector<int32_t, 2>(SwitchOp(terminator).getWeights());
  if (getOpKind(terminator) != OpKind::If)
    return {};
  IfOp branch(terminator);
  if (!branch.getTrueWeight() && !branch.getFalseWeight())
    return {};
  return {branch.getTrueWeight(), branch.getFalseWeight()};
}

void hgraph::setWeights(Operation *terminator, ArrayRef<int32_t> weights) {
  if (llvm::all_of(weights, std::logical_not()))
    weights = {};
  if (auto table = dyn_cast<SwitchOp>(terminator))
    return table.setWeights(weights);
  IfOp(terminator).setTrueWeight(weights.empty() ? 0 : weights[0]);
  IfOp(terminator).setFalseWeight(weights.empty() ? 0 : weights[1]);
}
