//===- Arithmetic.cpp - Binary ops, intrinsics and division ---------------===//

#include "Generator.h"
#include "dexmlir/Dialect/HGraph/Analysis/Comparison.h"
#include "dexmlir/Dialect/HGraph/IR/Intrinsics.h"
#include "llvm/Support/DivisionByConstantInfo.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::target;

void Generator::emitBinary(Operation *op) {
  OpKind opKind = getOpKind(op);
  if ((opKind == OpKind::And && fusesWithTest(op)) ||
      (opKind == OpKind::Add && !foldedOp && foldsIntoAddress(op))) {
    foldedOp = op;
    return;
  }
  if (opKind == OpKind::Div || opKind == OpKind::Rem) {
    if (std::optional<abi::EntryPoint> function = machine.getLeafFunction(op))
      return emitLeafCall(op, *function);
    std::optional<int64_t> divisor = getConstant(op->getOperand(1));
    if (divisor && isInteger(op->getResult(0)))
      return divideByConstant(op, *divisor);
  }
  Operand lhs = getInput(op, 0), rhs = getInput(op, 1);
  if (foldedOp && op->getOperand(0) == foldedOp->getResult(0))
    std::swap(lhs, rhs);
  masm.compute(opKind, getKind(op->getResult(0)), getResult(op), lhs, rhs);
}

void Generator::emitIntrinsic(IntrinsicOp op) {
  if (std::optional<abi::EntryPoint> function = machine.getLeafFunction(op))
    return emitLeafCall(op, *function);
  if (op.getIntrinsic() == Intrinsic::CurrentThread)
    return masm.move(Kind::Reference, getResult(op),
                     getThreadField(offsetof(abi::Thread, peer)));
  if (op.getIntrinsic() == Intrinsic::GetChar)
    return emitLoad(op);
  if (op.getIntrinsic() == Intrinsic::PutChar)
    return emitStore(op);
  SmallVector<Operand, 3> inputs;
  for (unsigned index : llvm::seq(op->getNumOperands()))
    inputs.push_back(getInput(op, index));
  Kind kind = getKind(op->getOperand(0));
  if (op.getIntrinsic() == Intrinsic::ScaledAdd)
    return masm.getAddress(
        kind, getResult(op),
        at(inputs[0], inputs[3].value).indexed(inputs[1], inputs[2].value));
  if (op.getIntrinsic() == Intrinsic::ArrayData)
    return masm.getAddress(kind, getResult(op), at(inputs[0], inputs[1].value));
  if (op.getIntrinsic() >= Intrinsic::OrNot &&
      op.getIntrinsic() <= Intrinsic::SubExtended &&
      !masm.hasCompoundOperands()) {
    hasFailed = true;
    op.emitOpError("is for another target");
    return;
  }
  masm.expand(op.getIntrinsic(), kind, getResult(op), inputs);
}

/// Multiplies by the reciprocal. The quotient is rounded down.
void Generator::divideByMagic(Kind kind, Register quotient,
                              const Operand &dividend, uint64_t divisor) {
  unsigned width = 8 * abi::getSize(kind);
  auto [magic, shift] =
      llvm::SignedDivisionByConstantInfo::get(llvm::APInt(width, divisor));
  if (kind == Kind::Int) {
    masm.convert(Kind::Long, Kind::Int, quotient, dividend);
    masm.compute(OpKind::Mul, Kind::Long, quotient, quotient,
                 imm(magic.getZExtValue()));
    return masm.compute(OpKind::Shr, Kind::Long, quotient, quotient,
                        imm(width + shift));
  }
  masm.move(kind, scratch, imm(magic.getSExtValue()));
  masm.expand(Intrinsic::MultiplyHigh, kind, quotient, {scratch, dividend});
  if (magic.isNegative())
    masm.compute(OpKind::Add, kind, quotient, quotient, dividend);
  masm.compute(OpKind::Shr, kind, quotient, quotient, imm(shift));
}

/// The result's register is not the dividend's.
void Generator::divideByConstant(Operation *op, int64_t divisor) {
  Kind kind = getKind(op->getResult(0));
  unsigned width = 8 * abi::getSize(kind);
  bool wantsQuotient = getOpKind(op) == OpKind::Div;
  Register result = getResult(op);
  Operand dividend = getInput(op, 0);
  auto update = [&](OpKind step, const Operand &operand) {
    masm.compute(step, kind, result, result, operand);
  };

  // Zero is a divisor only after a check that always throws.
  uint64_t magnitude = llvm::AbsoluteValue(divisor);
  if (magnitude <= 1) {
    masm.move(kind, result, wantsQuotient ? dividend : imm(0));
  } else if (std::has_single_bit(magnitude)) {
    // To round towards zero, add `magnitude - 1` to a negative dividend.
    unsigned shift = std::countr_zero(magnitude);
    masm.compute(OpKind::Shr, kind, result, dividend,
                 imm(shift == 1 ? 0 : width - 1));
    update(OpKind::UShr, imm(width - shift));
    update(OpKind::Add, dividend);
    if (wantsQuotient)
      update(OpKind::Shr, imm(shift));
    else
      update(OpKind::And, imm(-magnitude));
  } else {
    divideByMagic(kind, result, dividend, magnitude);
    if (Bounds::of(op->getOperand(0)).min < 0) {
      masm.compute(OpKind::UShr, kind, scratch, dividend, imm(width - 1));
      update(OpKind::Add, scratch);
    }
    if (!wantsQuotient) {
      update(OpKind::Mul, imm(-magnitude));
      return update(OpKind::Add, dividend);
    }
  }

  if (wantsQuotient && divisor < 0)
    masm.compute(OpKind::Neg, kind, result, result);
  if (!wantsQuotient && magnitude > 1)
    masm.compute(OpKind::Sub, kind, result, dividend, result);
}
