//===- A64Vectors.cpp - Vectors, in NEON ----------------------------------===//

#include "A64Assembler.h"

using namespace dexmlir;
using namespace dexmlir::target;
using namespace dexmlir::target::aarch64;

static Opcode forLanes(Opcode opcode, Kind lane) {
  return Opcode(opcode + getLaneIndex(lane));
}

void A64Assembler::moveVector(unsigned size, const Operand &to,
                              const Operand &from) {
  if (size <= sizeof(double))
    return move(size == sizeof(float) ? Kind::Float : Kind::Double, to, from);
  if (to.isRegister() && from.isRegister())
    return emit(OrLanes, Kind::Int, to, from, from);

  Operand memory = to.isMemory() ? to : from;
  int64_t offset = llvm::isInt<9>(memory.value) ? memory.value : 0;
  memory.value -= offset;
  emit(to.isMemory() ? StoreLanes : LoadLanes, Kind::Int,
       to.isMemory() ? from : to, makeDirect(memory).indexed(imm(offset)));
}

void A64Assembler::splat(Kind lane, Register result, Register input) {
  if (isFloat(input))
    move(lane, ip1, std::exchange(input, ip1));
  emit(forLanes(Dup, lane), Kind::Int, result, input);
}

void A64Assembler::compute(LaneOperator op, Kind lane, Register result,
                           Register lhs, Register rhs) {
  if (op == LaneOperator::Shr || op == LaneOperator::UShr)
    emit(forLanes(NegLanes, lane), Kind::Int, floatScratch,
         std::exchange(rhs, floatScratch));
  auto opcode = Opcode(AddLanes + unsigned(op) * (SubLanes - AddLanes));
  emit(forLanes(opcode, lane), Kind::Int, result, lhs, rhs);
}

void A64Assembler::convertLanes(Kind to, Kind from, bool isUnsigned,
                                Register result, Register input) {
  if (from == Kind::Int && to == Kind::Float)
    return emit(IntsToFloats, Kind::Int, result, input);
  if (to < from)
    return emit(forLanes(Narrow, to), Kind::Int, result, input);
  emit(forLanes(isUnsigned ? WidenUnsigned : Widen, from), Kind::Int, result,
       input, isFloat(from) ? Operand() : imm(0));
  if (isFloat(to) != isFloat(from))
    emit(LongsToDoubles, Kind::Int, result, result);
}

void A64Assembler::getUpperHalf(unsigned size, Register result,
                                Register input) {
  emit(ExtractBytes, Kind::Int, result, input, input, imm(size / 2));
}
