//===- A64Control.cpp - Comparisons, branches and selects on ARM64 --------===//

#include "A64Assembler.h"

using namespace dexmlir;
using namespace dexmlir::target;
using namespace dexmlir::target::aarch64;

//===----------------------------------------------------------------------===//
// Comparisons
//===----------------------------------------------------------------------===//

/// Puts an immediate on the right.
static Comparison normalize(Comparison comparison) {
  if (comparison.kind == Kind::Byte)
    comparison.kind = Kind::Boolean;
  if (comparison.lhs.isImmediate() && !comparison.rhs.isNumber()) {
    std::swap(comparison.lhs, comparison.rhs);
    comparison.condition = hgraph::swapOperands(comparison.condition);
  }
  return comparison;
}

Flags A64Assembler::setFlags(Comparison comparison) {
  using enum Flags;
  static constexpr Flags ofIntegers[] = {EQ, NE, LT, LE, GT,
                                         GE, LO, LS, HI, HS};
  // NaN sets the carry and overflow flags.
  static constexpr Flags ofFloats[] = {EQ, NE, MI, LS, GT, GE, LT, LE, HI, PL};
  auto [condition, kind, lhs, rhs, masks] = normalize(comparison);
  if (isFloat(kind)) {
    Register first = toRegister(kind, lhs, floatScratch);
    if (rhs.isNumber(0))
      emit(FCmpZero, kind, first);
    else
      emit(FCmp, kind, first, toRegister(kind, rhs, floatScratch));
    return ofFloats[unsigned(condition)];
  }

  if (masks)
    computeLogical(AndS, kind, imm(0), lhs, rhs);
  else if (rhs.isNumber() && isAddend(rhs.value))
    emitAddend(SubS, AddS, kind, imm(0), toRegister(kind, lhs), rhs.value);
  else
    emitShifted(SubS, kind, imm(0), lhs, rhs);
  return ofIntegers[unsigned(condition)];
}

void A64Assembler::setToFlag(Register result, Flags flags) {
  emit(CSInc, Kind::Int, result, imm(0), imm(0), getOperand(!flags));
}

void A64Assembler::compare(Kind kind, Register result, const Operand &lhs,
                           const Operand &rhs, bool nanIsGreater) {
  // For floating point, "unsigned" means true of NaN.
  bool nanIsLess = isFloat(kind) && !nanIsGreater;
  Flags less =
      setFlags({nanIsLess ? Condition::ULT : Condition::LT, kind, lhs, rhs});
  setToFlag(result, Flags::NE);
  emit(CSNeg, Kind::Int, result, result, result, getOperand(!less));
}

void A64Assembler::select(const Comparison &comparison, Kind kind,
                          Register result, Operand ifTrue, Operand ifFalse) {
  Flags flags = setFlags(comparison);
  if (isFloat(kind))
    return emit(FCSel, kind, result, ifTrue, ifFalse, getOperand(flags));

  // The second operand can be the zero register plus one, or inverted.
  auto isUnit = [](const Operand &operand) {
    return operand.isNumber(1) || operand.isNumber(-1);
  };
  if (isUnit(ifTrue)) {
    std::swap(ifTrue, ifFalse);
    flags = !flags;
  }
  Operand first = toRegisterOrZero(kind, ifTrue);
  if (isUnit(ifFalse))
    return emit(ifFalse.value > 0 ? CSInc : CSInv, kind, result, first, imm(0),
                getOperand(flags));
  emit(CSel, kind, result, first, toRegisterOrZero(kind, ifFalse, ip0),
       getOperand(flags));
}

//===----------------------------------------------------------------------===//
// Branches
//===----------------------------------------------------------------------===//

void A64Assembler::jump(Test test, Label to) {
  bool testsBit = test.opcode == Tbz || test.opcode == Tbnz;
  addBranch({.target = to,
             .condition = std::bit_cast<uint32_t>(test),
             .reach = (testsBit ? 1U << 15 : 1U << 20) - kInstructionSize,
             .shortSize = kInstructionSize,
             .longSize = 2 * kInstructionSize});
}

/// The long form is the opposite branch over an unconditional one.
void A64Assembler::emitBranch(const Branch &branch, bool isLong) {
  auto [opcode, kind, tested, flagsOrBit] =
      std::bit_cast<Test>(branch.condition);
  Operand to = isLong ? imm(/*instructions*/ 2) : branch.target;
  if (opcode == BCond)
    emit(BCond, kind, imm(flagsOrBit ^ isLong), to);
  else if (opcode == Cbz || opcode == Cbnz)
    emit((opcode == Cbz) != isLong ? Cbz : Cbnz, kind, tested, to);
  else
    emit((opcode == Tbz) != isLong ? Tbz : Tbnz, kind, tested, imm(flagsOrBit),
         to);
  if (isLong)
    jump(branch.target);
}

void A64Assembler::branch(const Comparison &comparison, Label to) {
  auto [condition, kind, lhs, rhs, masks] = normalize(comparison);
  auto testBit = [&](unsigned bit, bool ifSet) {
    jump({ifSet ? Tbnz : Tbz, bit < 32 ? Kind::Int : Kind::Long,
          toRegister(kind, lhs), uint8_t(bit)},
         to);
  };
  if (masks) {
    uint64_t mask = getBits(kind, rhs.value);
    if (rhs.isNumber() && std::has_single_bit(mask))
      return testBit(std::countr_zero(mask), condition == Condition::NE);
  } else if (rhs.isNumber(0) && !isFloat(kind)) {
    if (condition == Condition::LT || condition == Condition::GE)
      return testBit(getWidth(kind) - 1, condition == Condition::LT);
    bool ifZero = condition == Condition::EQ || condition == Condition::ULE;
    if (ifZero || condition == Condition::NE || condition == Condition::UGT)
      return jump({ifZero ? Cbz : Cbnz, kind, toRegister(kind, lhs), 0}, to);
  }
  jump(setFlags(comparison), to);
}

void A64Assembler::branchAcquiring(const Comparison &comparison, Label to) {
  Comparison loaded = normalize(comparison);
  load(loaded.kind, ip1, loaded.lhs, Ordering::Acquire);
  loaded.lhs = ip1;
  branch(loaded, to);
}

void A64Assembler::transfer(Opcode direct, Opcode indirect, const Operand &to) {
  if (to.isImmediate())
    emit(direct, Kind::Long, to);
  else
    emit(indirect, Kind::Long, toRegister(Kind::Long, to));
}
