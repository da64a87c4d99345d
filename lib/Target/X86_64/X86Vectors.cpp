//===- X86Vectors.cpp - Vectors, in AVX2 ----------------------------------===//

#include "X86Assembler.h"

using namespace dexmlir;
using namespace dexmlir::target;
using namespace dexmlir::target::x86;

static constexpr unsigned kHalfSize = 16;

void X86Assembler::emitLanes(Opcode opcode, Kind lane, Register result,
                             Register lhs, const Operand &rhs) {
  Assembler::emit({2U * opcode + getLaneIndex(lane), {result, lhs, rhs}});
}

void X86Assembler::moveVector(unsigned size, const Operand &to,
                              const Operand &from) {
  if (size < kHalfSize)
    return move(size == sizeof(float) ? Kind::Float : Kind::Double, to, from);
  emit(to.isMemory() ? StoreLanes : LoadLanes,
       size == kHalfSize ? Kind::Int : Kind::Long, to, from);
}

void X86Assembler::splat(Kind lane, Register result, Register input) {
  if (!isFloat(input))
    move(std::max(lane, Kind::Int), result, std::exchange(input, result));
  emitLanes(Broadcast, lane, result, input);
}

void X86Assembler::compute(LaneOperator op, Kind lane, Register result,
                           Register lhs, Register rhs) {
  emitLanes(Opcode(AddLanes + unsigned(op) * (SubLanes - AddLanes)), lane,
            result, lhs, rhs);
}

/// Packs each half of the register, and then joins the two.
void X86Assembler::narrow(Kind to, Register result, Register input) {
  constexpr int kFirstAndThirdQuads = 0b1000;
  unsigned size = abi::getSize(to);
  std::array<uint8_t, size_t(2) * kHalfSize> sources = {};
  for (unsigned byte = 0; byte < kHalfSize / 2; ++byte)
    sources[byte] = sources[kHalfSize + byte] = byte + byte / size * size;
  emit(ShuffleBytes, Kind::Int, result, input,
       at(getLiteral(sources, sources.size())));
  emit(PermuteQuads, Kind::Int, result, result, imm(kFirstAndThirdQuads));
}

void X86Assembler::convertLanes(Kind to, Kind from, bool isUnsigned,
                                Register result, Register input) {
  if (isFloat(to) != isFloat(from))
    emit(IntsToFloats, to, result, input);
  else if (to > from)
    emitLanes(isUnsigned ? WidenUnsigned : Widen, from, result, input);
  else if (isFloat(to))
    emit(NarrowDoubles, Kind::Int, result, input);
  else
    narrow(to, result, input);
}

void X86Assembler::getUpperHalf(unsigned size, Register result,
                                Register input) {
  if (size > kHalfSize)
    emit(ExtractHalf, Kind::Int, result, input, imm(1));
  else
    emit(ShiftBytesDown, Kind::Int, result, input, imm(size / 2));
}
