//===- A64Arithmetic.cpp - Arithmetic and intrinsics on ARM64 -------------===//

#include "A64Assembler.h"
#include "dexmlir/Dialect/HGraph/IR/Intrinsics.h"

using namespace dexmlir;
using namespace dexmlir::target;
using namespace dexmlir::target::aarch64;
using hgraph::Intrinsic;

void A64Assembler::emitAddend(Opcode add, Opcode subtract, Kind kind,
                              const Operand &result, Register input,
                              int64_t value) {
  int64_t magnitude = std::abs(value);
  unsigned shift = llvm::isUInt<kAddendBits>(magnitude) ? 0 : kAddendBits;
  emit(in(AluForm::Immediate, value < 0 ? subtract : add), kind, result, input,
       imm(magnitude >> shift), imm(shift));
}

/// Either register may be sp. It needs ip0 for a number of over 24 bits.
void A64Assembler::addNumber(Kind kind, Register result, Register input,
                             int64_t value) {
  if (!value && input != sp)
    return move(kind, result, input);
  if (isAddend(value))
    return emitAddend(Add, Sub, kind, result, input, value);
  int64_t low = value % (1 << kAddendBits);
  if (isAddend(value - low)) {
    emitAddend(Add, Sub, kind, result, input, value - low);
    return emitAddend(Add, Sub, kind, result, result, low);
  }
  assert(input != ip0);
  constexpr unsigned kUxtx = 3 << 3;
  moveNumber(kind, ip0, value);
  if (input == sp)
    emit(AddToSp, kind, result, sp, ip0, imm(kUxtx));
  else
    emitShifted(Add, kind, result, input, ip0);
}

void A64Assembler::emitShifted(Opcode opcode, Kind kind, const Operand &result,
                               const Operand &lhs, const Operand &rhs,
                               Shift shift, unsigned distance) {
  Operand first = toRegisterOrZero(kind, lhs);
  emit(opcode, kind, result, first, toRegisterOrZero(kind, rhs, ip0),
       imm(unsigned(shift) << 6 | distance));
}

/// The inputs are those of Intrinsic::AddExtended.
void A64Assembler::emitExtended(Opcode opcode, Kind kind, Register result,
                                ArrayRef<Operand> inputs) {
  int64_t bits = inputs[2].value;
  unsigned extension = (bits < 0) << 2 | llvm::Log2_64(std::abs(bits) / 8);
  emit(in(AluForm::Extended, opcode), kind, result, inputs[0], inputs[1],
       imm(extension << 3 | inputs[3].value));
}

void A64Assembler::computeLogical(Opcode opcode, Kind kind,
                                  const Operand &result, const Operand &lhs,
                                  const Operand &rhs) {
  if (rhs.isNumber())
    if (std::optional<unsigned> mask = encodeBitmask(kind, rhs.value))
      return emit(in(AluForm::Immediate, opcode), kind, result,
                  toRegister(kind, lhs), imm(*mask));
  emitShifted(opcode, kind, result, lhs, rhs);
}

void A64Assembler::shift(Shift shift, Kind kind, Register result,
                         const Operand &lhs, const Operand &rhs) {
  Register input = toRegister(kind, lhs);
  if (!rhs.isNumber())
    return emit(in(shift, LslV), kind, result, input,
                toRegister(Kind::Int, rhs, ip0));
  int64_t top = getWidth(kind) - 1, distance = rhs.value & top;
  if (!distance)
    move(kind, result, input);
  else if (shift == Shift::Lsl)
    emit(Ubfm, kind, result, input, imm(-distance & top), imm(top - distance));
  else if (shift == Shift::Ror)
    emit(Extr, kind, result, input, input, imm(distance));
  else
    emit(shift == Shift::Lsr ? Ubfm : Sbfm, kind, result, input, imm(distance),
         imm(top));
}

/// sdiv gives Java's result for MIN_VALUE / -1.
void A64Assembler::divide(OpKind op, Kind kind, Register result, Register lhs,
                          Register rhs) {
  emit(SDiv, kind, op == OpKind::Div ? result : scratch, lhs, rhs);
  if (op == OpKind::Rem)
    emit(MSub, kind, result, scratch, rhs, lhs);
}

/// fmin and fmax treat NaN and the zeros as Java does.
void A64Assembler::computeFloat(OpKind op, Kind kind, Register result,
                                Register lhs, Register rhs) {
  Opcode opcode = op == OpKind::Add   ? FAdd
                  : op == OpKind::Sub ? FSub
                  : op == OpKind::Mul ? FMul
                  : op == OpKind::Div ? FDiv
                  : op == OpKind::Min ? FMin
                                      : FMax;
  emit(opcode, kind, result, lhs, rhs);
}

void A64Assembler::compute(OpKind op, Kind kind, Register result, Operand lhs,
                           Operand rhs) {
  if (isFloat(kind))
    return computeFloat(op, kind, result, lhs.getRegister(), rhs.getRegister());
  switch (op) {
  case OpKind::Add:
    if (rhs.isNumber())
      return addNumber(kind, result, toRegister(kind, lhs), rhs.value);
    return emitShifted(Add, kind, result, lhs, rhs);
  case OpKind::Sub:
    if (rhs.isNumber())
      return addNumber(kind, result, toRegister(kind, lhs),
                       -uint64_t(rhs.value));
    return emitShifted(Sub, kind, result, lhs, rhs);
  case OpKind::Mul:
    lhs = toRegister(kind, lhs);
    return emit(MAdd, kind, result, lhs, toRegister(kind, rhs, ip0), imm(0));
  case OpKind::Div:
  case OpKind::Rem:
    return divide(op, kind, result, lhs.getRegister(), rhs.getRegister());
  case OpKind::And:
    return computeLogical(And, kind, result, lhs, rhs);
  case OpKind::Or:
    return computeLogical(Orr, kind, result, lhs, rhs);
  case OpKind::Xor:
    return computeLogical(Eor, kind, result, lhs, rhs);
  case OpKind::Min:
    return select({Condition::LT, kind, lhs, rhs}, kind, result, lhs, rhs);
  case OpKind::Max:
    return select({Condition::GT, kind, lhs, rhs}, kind, result, lhs, rhs);
  case OpKind::Shl:
    return shift(Shift::Lsl, kind, result, lhs, rhs);
  case OpKind::Shr:
    return shift(Shift::Asr, kind, result, lhs, rhs);
  case OpKind::UShr:
    return shift(Shift::Lsr, kind, result, lhs, rhs);
  case OpKind::Ror:
    return shift(Shift::Ror, kind, result, lhs, rhs);
  default:
    llvm_unreachable("not a binary op");
  }
}

void A64Assembler::compute(OpKind op, Kind kind, Register result,
                           const Operand &input) {
  if (isFloat(kind))
    return emit(op == OpKind::Neg ? FNeg : FAbs, kind, result, input);
  if (op != OpKind::Abs)
    return emitShifted(op == OpKind::Neg ? Sub : Orn, kind, result, imm(0),
                       input);
  Flags keeps = setFlags({Condition::GE, kind, input, imm(0)});
  emit(CSNeg, kind, result, input, input, getOperand(keeps));
}

/// fcvtzs saturates, and gives zero for NaN, as Java does.
void A64Assembler::convert(Kind to, Kind from, Register result,
                           const Operand &input) {
  if (to == from)
    return move(to, result, input);
  if (isFloat(from) && isFloat(to))
    return emit(to == Kind::Double ? FloatToDouble : DoubleToFloat, to, result,
                input);
  if (isFloat(from))
    return emit(to == Kind::Int ? FloatToInt : FloatToLong, from, result,
                input);
  Register source = toRegister(from, input);
  if (isFloat(to))
    return emit(from == Kind::Int ? IntToFloat : LongToFloat, to, result,
                source);
  if (to == Kind::Int)
    return emitShifted(Orr, to, result, imm(0), source);
  bool isUnsigned = to == Kind::Boolean || to == Kind::Char;
  unsigned bits = 8 * abi::getSize(to == Kind::Long ? from : to);
  emit(isUnsigned ? Ubfm : Sbfm, to, result, source, imm(0), imm(bits - 1));
}

void A64Assembler::expand(Intrinsic intrinsic, Kind kind, Register result,
                          ArrayRef<Operand> inputs) {
  const Operand &input = inputs.front();
  auto combine = [&](Opcode opcode) {
    emitShifted(opcode, kind, result, input, inputs[1]);
  };
  auto combineShifted = [&](Opcode opcode) {
    emitShifted(opcode, kind, result, input, inputs[1], Shift(inputs[2].value),
                inputs[3].value);
  };
  switch (intrinsic) {
  case Intrinsic::BitCount:
    move(kind, floatScratch, input);
    emit(CountByteBits, kind, floatScratch, floatScratch);
    emit(SumBytes, kind, floatScratch, floatScratch);
    return move(Kind::Int, result, floatScratch);
  case Intrinsic::LeadingZeros:
    return emit(Clz, kind, result, input);
  case Intrinsic::TrailingZeros:
    emit(RBit, kind, result, input);
    return emit(Clz, kind, result, result);
  case Intrinsic::ReverseBits:
    return emit(RBit, kind, result, input);
  case Intrinsic::ReverseBytes:
    return emit(Rev, kind, result, input);
  case Intrinsic::MultiplyHigh:
    return emit(SMulH, kind, result, input, inputs[1]);
  case Intrinsic::Sqrt:
    return emit(FSqrt, kind, result, input);
  case Intrinsic::Ceil:
    return emit(FCeil, kind, result, input);
  case Intrinsic::Floor:
    return emit(FFloor, kind, result, input);
  case Intrinsic::Rint:
    return emit(FRint, kind, result, input);
  case Intrinsic::Fma:
    return emit(FMAdd, kind, result, input, inputs[1], inputs[2]);

  case Intrinsic::AndNot:
    return combine(Bic);
  case Intrinsic::OrNot:
    return combine(Orn);
  case Intrinsic::XorNot:
    return combine(Eon);
  case Intrinsic::AddProduct:
    return emit(MAdd, kind, result, inputs[1], inputs[2], input);
  case Intrinsic::SubProduct:
    return emit(MSub, kind, result, inputs[1], inputs[2], input);
  case Intrinsic::AddShifted:
    return combineShifted(Add);
  case Intrinsic::SubShifted:
    return combineShifted(Sub);
  case Intrinsic::AndShifted:
    return combineShifted(And);
  case Intrinsic::OrShifted:
    return combineShifted(Orr);
  case Intrinsic::XorShifted:
    return combineShifted(Eor);
  case Intrinsic::AddExtended:
    return emitExtended(Add, kind, result, inputs);
  case Intrinsic::SubExtended:
    return emitExtended(Sub, kind, result, inputs);
  default:
    llvm_unreachable("the shared code generator expands it");
  }
}
