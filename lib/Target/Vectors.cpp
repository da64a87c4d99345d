//===- Vectors.cpp - The code of the vector ops ---------------------------===//

#include "Generator.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::target;

/// Folds the vector in half until one lane is left.
void Generator::emitReduce(VectorReduceOp op) {
  Kind lane = getLaneKind(op.getInput());
  auto temp = Register(getAllocation(op).getTemp(0).getIndex());
  Register rest = getInput(op, 0).getRegister();
  for (unsigned size = getVectorSize(op.getInput()); size > abi::getSize(lane);
       size /= 2) {
    masm.getUpperHalf(size, convention.floatScratch, rest);
    masm.compute(op.getLaneOperator(), lane, temp, std::exchange(rest, temp),
                 convention.floatScratch);
  }
  masm.move(lane, getResult(op), rest);
}

void Generator::emitVectorOp(Operation *op) {
  // Every other vector comes from a result.
  if (op->getNumResults() && isVector(op->getResult(0)) &&
      getVectorSize(op->getResult(0)) > machine.vectorSize &&
      !std::exchange(hasFailed, true))
    op->emitOpError("needs wider vectors than the target has");
  if (hasFailed)
    return;

  auto input = [&](unsigned index) {
    return getInput(op, index).getRegister();
  };
  auto lane = [&] { return getLaneKind(op->getResult(0)); };
  switch (getOpKind(op)) {
  case OpKind::VectorGet:
    return masm.moveVector(getVectorSize(op->getResult(0)), getResult(op),
                           getAccess(op).memory);
  case OpKind::VectorSet:
    return masm.moveVector(getVectorSize(op->getOperand(2)),
                           getAccess(op).memory, input(2));
  case OpKind::VectorSplat:
    return masm.splat(lane(), getResult(op), input(0));
  case OpKind::VectorCompute:
    return masm.compute(VectorComputeOp(op).getLaneOperator(), lane(),
                        getResult(op), input(0), input(1));
  case OpKind::VectorConvert:
    return masm.convertLanes(lane(), getLaneKind(op->getOperand(0)),
                             VectorConvertOp(op).getIsUnsigned(), getResult(op),
                             input(0));
  case OpKind::VectorReduce:
    return emitReduce(VectorReduceOp(op));
  default:
    if (machine.vectorSize)
      masm.endVectors();
  }
}
