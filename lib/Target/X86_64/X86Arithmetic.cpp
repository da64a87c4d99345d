//===- X86Arithmetic.cpp - Integer arithmetic and selects on x86-64 -------===//

#include "X86Assembler.h"

using namespace dexmlir;
using namespace dexmlir::target;
using namespace dexmlir::target::x86;

/// `rhs` is not the result, unless `lhs` is too.
void X86Assembler::computeBitwise(Opcode opcode, Kind kind, Register result,
                                  const Operand &lhs, const Operand &rhs) {
  move(kind, result, lhs);
  alu(opcode, kind, result, rhs);
}

void X86Assembler::add(Kind kind, Register result, const Operand &lhs,
                       const Operand &rhs) {
  bool isOffset = rhs.isNumber() && llvm::isInt<32>(rhs.value);
  if (lhs.isRegister() && !lhs.is(result) && (rhs.isRegister() || isOffset))
    return getAddress(kind, result, at(lhs).indexed(rhs));
  if (!rhs.isNumber(1) && !rhs.isNumber(-1))
    return computeBitwise(Add, kind, result, lhs, rhs);
  move(kind, result, lhs);
  emit(rhs.value > 0 ? Inc : Dec, kind, result);
}

void X86Assembler::subtract(Kind kind, Register result, const Operand &lhs,
                            const Operand &rhs) {
  if (rhs.isNumber() && rhs.value > INT32_MIN)
    return add(kind, result, lhs, imm(-rhs.value));
  if (!rhs.is(result) || lhs.is(result))
    return computeBitwise(Sub, kind, result, lhs, rhs);
  emit(Neg, kind, result);
  add(kind, result, result, lhs);
}

void X86Assembler::multiply(Kind kind, Register result, const Operand &lhs,
                            const Operand &rhs) {
  if (!rhs.isNumber() || !llvm::isInt<32>(rhs.value)) {
    move(kind, result, lhs);
    return emit(IMul, kind, result, makeEncodable(kind, rhs));
  }
  if (rhs.value > 0 && llvm::isPowerOf2_64(rhs.value))
    return shift(Shl, kind, result, lhs, imm(llvm::Log2_64(rhs.value)));
  if (lhs.isRegister() && llvm::is_contained({3, 5, 9}, rhs.value))
    return getAddress(kind, result,
                      at(lhs).indexed(lhs, llvm::Log2_64(rhs.value)));
  emit(llvm::isInt<8>(rhs.value) ? IMulImm8 : IMulImm, kind, result,
       lhs.isImmediate() ? toRegister(kind, lhs) : lhs, rhs);
}

void X86Assembler::mask(Kind kind, Register result, const Operand &lhs,
                        const Operand &rhs) {
  if (!rhs.isNumber() || lhs.isImmediate() || !llvm::isUInt<32>(rhs.value))
    return computeBitwise(And, kind, result, lhs, rhs);
  if (rhs.value == UINT8_MAX)
    emit(MovZx8, Kind::Int, result, lhs);
  else if (rhs.value == UINT16_MAX)
    emit(MovZx16, Kind::Int, result, lhs);
  else if (rhs.value == UINT32_MAX)
    emit(Mov, Kind::Int, result, lhs);
  else
    computeBitwise(And, Kind::Int, result, lhs, imm(int32_t(rhs.value)));
}

/// Leaves the quotient in rax, or the remainder in rdx.
void X86Assembler::divide(OpKind op, Kind kind, const Operand &lhs,
                          Operand rhs) {
  if (rhs.is(rax) || rhs.is(rdx)) {
    move(kind, scratch, rhs);
    rhs = scratch;
  }
  move(kind, rax, lhs);
  // idiv would trap on MIN_VALUE / -1.
  Label done = createLabel();
  branch({Condition::EQ, kind, rhs, imm(-1)}, outOfLine([=, this] {
           if (op == OpKind::Div)
             emit(Neg, kind, rax);
           else
             move(kind, rdx, imm(0));
           jump(done);
         }));
  emit(ExtendRax, kind);
  emit(IDiv, kind, rhs);
  bind(done);
}

void X86Assembler::shift(Opcode opcode, Kind kind, Register result,
                         const Operand &lhs, const Operand &rhs) {
  enum ShiftForm : uint8_t { ByNumber, ByOne, ByCl, Bmi };
  auto in = [&](ShiftForm form) { return Opcode(opcode + unsigned(form)); };
  if (rhs.isRegister() && isV3 && opcode != Ror)
    return emit(in(Bmi), kind, result,
                lhs.isImmediate() ? toRegister(kind, lhs) : lhs, rhs);
  if (rhs.isRegister()) {
    Register shifted = result == rcx ? scratch : result;
    move(kind, shifted, lhs);
    emit(in(ByCl), kind, shifted);
    return move(kind, result, shifted);
  }

  int64_t distance = rhs.value & (8 * abi::getSize(kind) - 1);
  if (distance && lhs.isRegister() && !lhs.is(result)) {
    if (opcode == Shl && distance == 1)
      return add(kind, result, lhs, lhs);
    if (opcode == Ror && isV3)
      return emit(RorX, kind, result, lhs, imm(distance));
  }
  move(kind, result, lhs);
  if (distance == 1)
    emit(in(ByOne), kind, result);
  else if (distance)
    emit(in(ByNumber), kind, result, imm(distance));
}

bool X86Assembler::readsMemoryOperand(OpKind op, Kind kind, Register result,
                                      const Operand &lhs) const {
  if (op == OpKind::Min || op == OpKind::Max || op == OpKind::Rem)
    return false;
  return isFloat(kind) ? isV3 || lhs.is(result)
                       : op != OpKind::Div && lhs.is(result);
}

void X86Assembler::update(OpKind op, Kind kind, const Operand &memory,
                          const Operand &value) {
  if (op == OpKind::Add && (value.isNumber(1) || value.isNumber(-1)))
    return emit(value.value > 0 ? Inc : Dec, kind, memory);
  Opcode opcode = op == OpKind::Add   ? Add
                  : op == OpKind::Sub ? Sub
                  : op == OpKind::And ? And
                  : op == OpKind::Or  ? Or
                                      : Xor;
  alu(opcode, kind, memory, value);
}

void X86Assembler::compute(OpKind op, Kind kind, Register result, Operand lhs,
                           Operand rhs) {
  bool commutes = op == OpKind::Add || op == OpKind::Mul ||
                  (op >= OpKind::And && op <= OpKind::Max);
  if (commutes && (rhs.is(result) || lhs.isImmediate()))
    std::swap(lhs, rhs);
  if (isFloat(kind))
    return computeFloat(op, kind, result, lhs, rhs);

  switch (op) {
  case OpKind::Add:
    return add(kind, result, lhs, rhs);
  case OpKind::Sub:
    return subtract(kind, result, lhs, rhs);
  case OpKind::Mul:
    return multiply(kind, result, lhs, rhs);
  case OpKind::Div:
  case OpKind::Rem:
    return divide(op, kind, lhs, rhs);
  case OpKind::And:
    return mask(kind, result, lhs, rhs);
  case OpKind::Or:
    return computeBitwise(Or, kind, result, lhs, rhs);
  case OpKind::Xor:
    return computeBitwise(Xor, kind, result, lhs, rhs);
  case OpKind::Min:
    return select({Condition::LT, kind, lhs, rhs}, kind, result, lhs, rhs);
  case OpKind::Max:
    return select({Condition::GT, kind, lhs, rhs}, kind, result, lhs, rhs);
  case OpKind::Shl:
    return shift(Shl, kind, result, lhs, rhs);
  case OpKind::Shr:
    return shift(Sar, kind, result, lhs, rhs);
  case OpKind::UShr:
    return shift(Shr, kind, result, lhs, rhs);
  case OpKind::Ror:
    return shift(Ror, kind, result, lhs, rhs);
  default:
    llvm_unreachable("not a binary op");
  }
}

void X86Assembler::compute(OpKind op, Kind kind, Register result,
                           const Operand &input) {
  if (isFloat(kind))
    return changeSign(op, kind, result, input.getRegister());
  if (op != OpKind::Abs) {
    move(kind, result, input);
    return emit(op == OpKind::Neg ? Neg : Not, kind, result);
  }
  Register other = input.is(result) ? scratch : input.getRegister();
  move(kind, other, input);
  move(kind, result, input);
  emit(Neg, kind, result);
  emit(CMov, kind, result, other, getOperand(Flags::Sign));
}

void X86Assembler::compare(Kind kind, Register result, const Operand &lhs,
                           const Operand &rhs, bool nanIsGreater) {
  // For floating point, "unsigned" means true of NaN.
  Condition condition = Condition::GT;
  if (isFloat(kind) && nanIsGreater)
    condition = Condition::UGT;
  if (lhs.isImmediate() && !isFloat(kind))
    move(kind, scratch, lhs);
  Operand first = lhs.isImmediate() && !isFloat(kind) ? scratch : lhs;
  Flags greater = setFlags({condition, kind, first, rhs});
  Flags less = Flags::Less;
  if (isFloat(kind))
    less = nanIsGreater ? Flags::Above : Flags::Below;
  emit(SetCC, Kind::Int, result, getOperand(greater));
  emit(SetCC, Kind::Int, scratch, getOperand(less));
  emit(SubByte, Kind::Int, result, scratch);
  emit(MovSx8, Kind::Int, result, result);
}

void X86Assembler::convert(Kind to, Kind from, Register result,
                           const Operand &input) {
  if (to == from)
    return move(to, result, input);
  if (isFloat(from))
    return isFloat(to)
               ? emitUnarySse(FloatToFloat, to, result, input.getRegister())
               : truncate(to, from, result, input.getRegister());
  if (isFloat(to)) {
    // The conversion keeps the upper bits, and so would wait for them.
    move(to, result, imm(0));
    return emit(from == Kind::Int ? IntToFloat : LongToFloat, to, result,
                result, input);
  }
  static constexpr Opcode byKind[] = {MovZx8,  MovSx8, MovZx16,
                                      MovSx16, Mov,    MovSx32};
  emit(byKind[unsigned(to)], to, result, input);
}

void X86Assembler::setToFlag(Register result, Flags flags) {
  emit(SetCC, Kind::Int, result, getOperand(flags));
  emit(MovZx8, Kind::Int, result, result);
}

void X86Assembler::selectByBranching(const Comparison &comparison, Kind kind,
                                     Register result, const Operand &ifTrue,
                                     const Operand &ifFalse) {
  if (ifFalse.is(result) && !ifTrue.is(result))
    return selectByBranching(comparison.negated(), kind, result, ifFalse,
                             ifTrue);
  Label holds = createLabel(), done = createLabel();
  branch(comparison, holds);
  move(kind, result, ifFalse);
  if (!ifTrue.is(result))
    jump(done);
  bind(holds);
  move(kind, result, ifTrue);
  bind(done);
}

void X86Assembler::select(const Comparison &comparison, Kind kind,
                          Register result, Operand ifTrue, Operand ifFalse) {
  if (isFloat(kind) ||
      (isFloat(comparison.kind) && comparison.condition <= Condition::NE))
    return selectByBranching(comparison, kind, result, ifTrue, ifFalse);

  Flags flags = setFlags(comparison);
  if (ifTrue.is(result) || (ifTrue.isImmediate() && !ifFalse.is(result) &&
                            !(ifTrue.isNumber(1) && ifFalse.isNumber(0)))) {
    std::swap(ifTrue, ifFalse);
    flags = !flags;
  }
  if (ifTrue.isNumber(1) && ifFalse.isNumber(0))
    return setToFlag(result, flags);
  moveKeepingFlags(kind, result, ifFalse);
  emit(CMov, kind, result,
       ifTrue.isImmediate() ? toRegister(kind, ifTrue) : ifTrue,
       getOperand(flags));
}
