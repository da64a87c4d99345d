//===- X86Intrinsics.cpp - hgraph.intrinsic on x86-64 ---------------------===//

#include "X86Assembler.h"
#include "dexmlir/Dialect/HGraph/IR/Intrinsics.h"

using namespace dexmlir;
using namespace dexmlir::target;
using namespace dexmlir::target::x86;
using hgraph::Intrinsic;

void X86Assembler::countBits(Opcode opcode, Kind kind, Register result,
                             Register input) {
  // Many Intel processors would wait for the old value of the result.
  if (result != input)
    move(kind, result, imm(0));
  emit(opcode, kind, result, input);
}

void X86Assembler::countZeros(bool leading, Kind kind, Register result,
                              Register input) {
  if (isV3)
    return countBits(leading ? LzCnt : TzCnt, kind, result, input);
  int64_t width = 8 * abi::getSize(kind);
  move(Kind::Int, scratch, imm(leading ? 2 * width - 1 : width));
  emit(leading ? Bsr : Bsf, kind, result, input);
  emit(CMov, Kind::Int, result, scratch, getOperand(Flags::Equal));
  if (leading)
    alu(Xor, Kind::Int, result, imm(width - 1));
}

/// Within each byte.
void X86Assembler::reverseBits(Kind kind, Register value) {
  struct Step {
    int64_t distance, mask;
  };
  static constexpr Step steps[] = {{4, 0x0f0f0f0f0f0f0f0f},
                                   {2, 0x3333333333333333},
                                   {1, 0x5555555555555555}};
  Register high = getTemp(0);
  for (auto [distance, bits] : steps) {
    Operand low =
        makeEncodable(kind, imm(kind == Kind::Int ? int32_t(bits) : bits));
    shift(Shr, kind, high, value, imm(distance));
    alu(And, kind, high, low);
    alu(And, kind, value, low);
    shift(Shl, kind, value, value, imm(distance));
    alu(Or, kind, value, high);
  }
}

void X86Assembler::expand(Intrinsic intrinsic, Kind kind, Register result,
                          ArrayRef<Operand> inputs) {
  enum Rounding : uint8_t { ToNearest = 8, Down, Up };
  Register input = inputs.front().getRegister();
  switch (intrinsic) {
  case Intrinsic::BitCount:
    return countBits(PopCnt, kind, result, input);
  case Intrinsic::LeadingZeros:
    return countZeros(/*leading=*/true, kind, result, input);
  case Intrinsic::TrailingZeros:
    return countZeros(/*leading=*/false, kind, result, input);
  case Intrinsic::ReverseBytes:
  case Intrinsic::ReverseBits:
    move(kind, result, input);
    emit(BSwap, kind, result);
    if (intrinsic == Intrinsic::ReverseBits)
      reverseBits(kind, result);
    return;
  case Intrinsic::MultiplyHigh:
    if (inputs[1].is(rax))
      return emit(IMulFull, kind, input);
    move(kind, rax, input);
    return emit(IMulFull, kind, inputs[1]);
  case Intrinsic::AndNot:
    if (isV3)
      return emit(AndN, kind, result, inputs[1], input);
    compute(OpKind::Not, kind, scratch, inputs[1]);
    return compute(OpKind::And, kind, result, input, scratch);
  case Intrinsic::Sqrt:
    return emitUnarySse(Sqrt, kind, result, input);
  case Intrinsic::Ceil:
    return emitUnarySse(Round, kind, result, input, imm(Up));
  case Intrinsic::Floor:
    return emitUnarySse(Round, kind, result, input, imm(Down));
  case Intrinsic::Rint:
    return emitUnarySse(Round, kind, result, input, imm(ToNearest));
  case Intrinsic::Fma:
    return emit(Fma, kind, result, input, inputs[1]);
  default:
    llvm_unreachable("the shared code generator expands it");
  }
}
