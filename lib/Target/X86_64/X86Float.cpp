//===- X86Float.cpp - Floating point on x86-64 ----------------------------===//

#include "X86Assembler.h"
#include "llvm/Support/Endian.h"

using namespace dexmlir;
using namespace dexmlir::target;
using namespace dexmlir::target::x86;

/// `result = lhs op rhs`, with or without AVX's third operand.
void X86Assembler::emitSse(Opcode opcode, Kind kind, Register result,
                           const Operand &lhs, Operand rhs) {
  rhs = makeEncodable(kind, rhs);
  if (isV3 && lhs.isRegister())
    return emit(opcode, kind, result, lhs, rhs);
  if (rhs.is(result) && !lhs.is(result)) {
    move(kind, floatScratch, rhs);
    rhs = floatScratch;
  }
  move(kind, result, lhs);
  emit(opcode, kind, result, result, rhs);
}

/// Takes the upper bits from the input, so as not to wait for the result's.
void X86Assembler::emitUnarySse(Opcode opcode, Kind kind, Register result,
                                Register input, const Operand &mode) {
  if (isV3)
    return emit(opcode, kind, result, input, input, mode);
  move(kind, result, input);
  emit(opcode, kind, result, result, result, mode);
}

void X86Assembler::computeFloat(OpKind op, Kind kind, Register result,
                                Operand lhs, Operand rhs) {
  if (op == OpKind::Min || op == OpKind::Max)
    return minOrMax(op, kind, result, lhs.getRegister(), rhs.getRegister());
  static constexpr Opcode fromAdd[] = {AddFloat, SubFloat, MulFloat, DivFloat};
  emitSse(fromAdd[unsigned(op) - unsigned(OpKind::Add)], kind, result, lhs,
          rhs);
}

void X86Assembler::changeSign(OpKind op, Kind kind, Register result,
                              Register input) {
  constexpr unsigned kVectorSize = 16;
  uint64_t sign = uint64_t(1) << (8 * abi::getSize(kind) - 1);
  std::array<uint8_t, kVectorSize> bits = {};
  llvm::support::endian::write64le(bits.data(),
                                   op == OpKind::Neg ? sign : sign - 1);
  emitSse(op == OpKind::Neg ? XorVector : AndVector, kind, result, input,
          at(getLiteral(bits, kVectorSize)));
}

/// minsd and maxsd differ from Java's only on NaN and on zeros of both signs.
void X86Assembler::minOrMax(OpKind op, Kind kind, Register result, Register lhs,
                            Register rhs) {
  bool isMin = op == OpKind::Min;
  Label done = createLabel();
  emit(CmpFloat, kind, lhs, rhs);
  jump(Flags::Equal, outOfLine([=, this] {
         Label unordered = createLabel();
         jump(Flags::Parity, unordered);
         emitSse(isMin ? OrVector : AndVector, kind, result, lhs, rhs);
         jump(done);
         bind(unordered);
         emitSse(AddFloat, kind, result, lhs, rhs);
         jump(done);
       }));
  emitSse(isMin ? MinFloat : MaxFloat, kind, result, lhs, rhs);
  bind(done);
}

/// The instruction gives MIN_VALUE for NaN and for whatever is out of range.
void X86Assembler::truncate(Kind to, Kind from, Register result,
                            Register input) {
  Label done = createLabel();
  emit(to == Kind::Int ? FloatToInt : FloatToLong, from, result, input);
  alu(Cmp, to, result, imm(1));
  jump(Flags::Overflow, outOfLine([=, this] {
         move(from, floatScratch, imm(0));
         emit(CmpFloat, from, floatScratch, input);
         jump(Flags::Above, done);
         emit(Not, to, result);
         jump(Flags::NoParity, done);
         move(to, result, imm(0));
         jump(done);
       }));
  bind(done);
}
