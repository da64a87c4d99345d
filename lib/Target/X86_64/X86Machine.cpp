//===- X86Machine.cpp - Registers and constraints of x86-64 ---------------===//

#include "X86Target.h"
#include "dexmlir/Dialect/HGraph/IR/Intrinsics.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::target;
using namespace dexmlir::target::x86;
using regalloc::OperandRule;
using regalloc::ResultRule;

/// That of System V, less the thread and scratch registers.
static Convention getConvention() {
  static constexpr Register general[] = {rdi, rsi, rdx, rcx, r8, r9};
  constexpr uint64_t kAllRegisters = 0x0000ffff'0000ffff;
  return {
      .generalArguments = general,
      .floatArguments = kFirstEightFloats,
      .generalResult = rax,
      .floatResult = kFirstEightFloats[0],
      .stackPointer = rsp,
      .thread = r15,
      .scratch = scratch,
      .floatScratch = floatScratch,
      .callTemp = rax,
      .allocatable =
          kAllRegisters & ~getMask({rsp, r15, scratch, floatScratch}),
      .calleeSaved = getMask({rbx, rbp, r12, r13, r14}),
  };
}

X86Machine::X86Machine(bool isV3) : Machine(getConvention()), isV3(isV3) {
  vectorSize = isV3 ? 32 : 0;
}

bool X86Machine::isStoredDirectly(Operation *constant) const {
  std::optional<int64_t> bits = getConstant(constant->getResult(0));
  return !bits || llvm::isInt<32>(*bits);
}

/// Floating-point constants are read from memory.
bool X86Machine::isComparedDirectly(Operation *constant) const {
  return isStoredDirectly(constant) || hgraph::isFloat(constant->getResult(0));
}

void X86Machine::takeAnyForm(Operation *op, unsigned index,
                             Constraints &constraints) const {
  Operation *constant = getConstantLike(op->getOperand(index));
  if (!constant)
    constraints.operands[index] = OperandRule::RegisterOrStack;
  else if (isComparedDirectly(constant))
    constraints.operands[index] = OperandRule::Immediate;
}

void X86Machine::constrainIntrinsic(Operation *op,
                                    Constraints &constraints) const {
  switch (cast<IntrinsicOp>(op).getIntrinsic()) {
  case Intrinsic::MultiplyHigh:
    constraints.result = getPlace(rdx);
    constraints.clobbers = getMask(rax);
    return;
  case Intrinsic::ReverseBits:
    constraints.generalTemps = 1;
    return;
  case Intrinsic::Fma:
    constraints.result = ResultRule::sameAs(2);
    return;
  default:
    return;
  }
}

void X86Machine::constrain(Operation *op, Constraints &constraints) const {
  auto takeAnyForms = [&] {
    for (unsigned index : llvm::seq(op->getNumOperands()))
      takeAnyForm(op, index, constraints);
  };
  // An instruction can read only one operand from memory.
  auto takeTwo = [&] {
    takeAnyForm(op, 1, constraints);
    if (getConstantLike(op->getOperand(0)) ||
        constraints.operands[1].kind == OperandRule::Immediate)
      takeAnyForm(op, 0, constraints);
  };

  switch (OpKind kind = getOpKind(op)) {
  case OpKind::Div:
  case OpKind::Rem:
    if (hgraph::isFloat(op->getResult(0)))
      return takeTwo();
    if (std::optional<int64_t> divisor = getConstant(op->getOperand(1))) {
      if (getKind(op->getResult(0)) == Kind::Long &&
          std::popcount(llvm::AbsoluteValue(*divisor)) > 1) {
        constraints.result = getPlace(rdx);
        constraints.clobbers = getMask(rax);
      }
      return;
    }
    takeAnyForms();
    constraints.result = getPlace(kind == OpKind::Div ? rax : rdx);
    constraints.clobbers = getMask(kind == OpKind::Div ? rdx : rax);
    return;

  case OpKind::Shl:
  case OpKind::Shr:
  case OpKind::UShr:
  case OpKind::Ror:
    takeAnyForm(op, 0, constraints);
    if (getConstant(op->getOperand(1)))
      constraints.operands[1] = OperandRule::Immediate;
    else if (!isV3 || kind == OpKind::Ror)
      constraints.operands[1] = getPlace(rcx);
    return;
  case OpKind::And:
    takeTwo();
    // A 32-bit move clears the upper half.
    if (getConstant(op->getOperand(1)) == int64_t(UINT32_MAX))
      constraints.operands[1] = OperandRule::Immediate;
    return;
  case OpKind::Min:
  case OpKind::Max:
    if (isInteger(op->getResult(0)))
      takeTwo();
    return;
  case OpKind::Add:
  case OpKind::Sub:
  case OpKind::Mul:
  case OpKind::Or:
  case OpKind::Xor:
  case OpKind::Compare:
  case OpKind::If:
    return takeTwo();
  case OpKind::Select:
    takeTwo();
    takeAnyForm(op, 2, constraints);
    return takeAnyForm(op, 3, constraints);
  case OpKind::Convert:
    if (isInteger(op->getOperand(0)) && !getConstant(op->getOperand(0)))
      takeAnyForms();
    return;
  case OpKind::Bitcast:
    return takeAnyForms();
  case OpKind::Intrinsic:
    return constrainIntrinsic(op, constraints);

  case OpKind::CompareAndSet:
    constraints.makeOperandsLate();
    constraints.operands[2] = OperandRule::RegisterOrStack;
    constraints.result = getPlace(rax);
    return;
  case OpKind::GetAndAdd:
  case OpKind::GetAndSet:
    return takeAnyForm(op, 2, constraints);
  default:
    return;
  }
}
