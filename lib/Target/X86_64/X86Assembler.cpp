//===- X86Assembler.cpp - Frames, branches and moves on x86-64 ------------===//

#include "X86Assembler.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCFixup.h"
#include "llvm/Support/Endian.h"

using namespace dexmlir;
using namespace dexmlir::target;
using namespace dexmlir::target::x86;
using namespace llvm::ELF;

static constexpr int kWordSize = 8;

//===----------------------------------------------------------------------===//
// Encoding
//===----------------------------------------------------------------------===//

void X86Assembler::emit(Opcode opcode, Kind kind, const Operand &first,
                        const Operand &second, const Operand &third,
                        const Operand &fourth) {
  Assembler::emit(
      {2U * opcode + abi::isWide(kind), {first, second, third, fourth}});
}

X86Assembler::FixupType X86Assembler::getFixupType(const Instruction &,
                                                   const Operand &operand,
                                                   const llvm::MCFixup &fixup,
                                                   unsigned size) {
  if (!fixup.isPCRel())
    return {uint16_t(operand.isMemory() ? R_X86_64_32S : R_X86_64_32), 0,
            false};
  // The distance counts from the end of the instruction.
  int8_t bias = fixup.getOffset() - size;
  if (operand.isMemory())
    return {R_X86_64_PC32, bias, true};
  return {uint16_t(bias == -1 ? R_X86_64_PC8 : R_X86_64_PLT32), bias, true};
}

bool X86Target::patch(unsigned type, uint8_t *field, int32_t distance) const {
  if (type == R_X86_64_PC8 && llvm::isInt<8>(distance))
    *field = distance;
  else if (type == R_X86_64_PC32 || type == R_X86_64_PLT32)
    llvm::support::endian::write32le(field, distance);
  else
    return false;
  return true;
}

unsigned X86Assembler::getAddressRelocation() const { return R_X86_64_32; }

void X86Assembler::alu(Opcode opcode, Kind kind, const Operand &lhs,
                       Operand rhs) {
  enum AluForm : uint8_t { Plain, Into, Imm8, Imm, ToRax };
  auto in = [&](AluForm form) { return Opcode(opcode + unsigned(form)); };
  rhs = makeEncodable(kind, rhs);
  if (rhs.isMemory() && lhs.isMemory())
    rhs = toRegister(kind, rhs);
  if (!rhs.isImmediate())
    emit(in(lhs.isMemory() ? Into : Plain), kind, lhs, rhs);
  else if (rhs.isNumber() && llvm::isInt<8>(rhs.value))
    emit(in(Imm8), kind, lhs, rhs);
  else if (lhs.is(rax) && rhs.isNumber()) // As an assembler would choose.
    emit(in(ToRax), kind, rhs);
  else
    emit(in(Imm), kind, lhs, rhs);
}

//===----------------------------------------------------------------------===//
// Frames
//===----------------------------------------------------------------------===//

/// The bytes of the return address and the saved registers.
static uint32_t getPushedSize(const Frame &frame) {
  return kWordSize * (1 + std::popcount(frame.savedRegisters));
}

uint32_t X86Assembler::getFrameSize(const Frame &frame) const {
  return llvm::alignTo(getPushedSize(frame) + frame.localSize,
                       frame.makesCalls ? 2 * kWordSize : kWordSize);
}

/// Pages that are only read all map the kernel's page of zeros, and AMD's
/// caches miss on a line that is reached by several addresses. An access that
/// is whole pages from the return address would be taken to conflict with it.
void X86Assembler::probeStack(const Operand &memory) {
  constexpr int kHalfPage = 2048;
  emit(Store, Kind::Int, memory.indexed(imm(kHalfPage)), rax);
}

void X86Assembler::enterFrame(const Frame &frame) {
  int32_t depth = kWordSize;
  for (uint64_t rest = frame.savedRegisters; rest; rest &= rest - 1) {
    auto saved = Register(std::countr_zero(rest));
    emit(Push, Kind::Long, saved);
    addFrameRule(FrameRule::CfaOffset, depth += kWordSize);
    addFrameRule(FrameRule::Saved, -depth, target.getDwarfNumber(saved));
  }
  int32_t rest = frame.size - depth;
  if (!rest)
    return;
  if (rest == kWordSize)
    emit(Push, Kind::Long, rax);
  else
    alu(Sub, Kind::Long, rsp, imm(rest));
  addFrameRule(FrameRule::CfaOffset, frame.size);
}

void X86Assembler::leaveFrame(const Frame &frame) {
  int32_t depth = getPushedSize(frame);
  if (int32_t rest = frame.size - depth) {
    if (rest == kWordSize)
      emit(Pop, Kind::Long, rcx);
    else
      alu(Add, Kind::Long, rsp, imm(rest));
    addFrameRule(FrameRule::CfaOffset, depth);
  }
  for (uint64_t rest = frame.savedRegisters; rest;
       rest -= std::bit_floor(rest)) {
    emit(Pop, Kind::Long, Register(llvm::Log2_64(rest)));
    addFrameRule(FrameRule::CfaOffset, depth -= kWordSize);
  }
  emit(Ret, Kind::Long);
  if (frame.size != kWordSize)
    addFrameRule(FrameRule::CfaOffset, frame.size);
}

//===----------------------------------------------------------------------===//
// Branches and calls
//===----------------------------------------------------------------------===//

void X86Assembler::jump(Flags flags, Label to) {
  addBranch({.target = to,
             .condition = unsigned(flags),
             .reach = 126,
             .shortSize = 2,
             .longSize = uint8_t(flags == Flags::Always ? 5 : 6)});
}

void X86Assembler::emitBranch(const Branch &branch, bool isLong) {
  Kind size = isLong ? Kind::Long : Kind::Int;
  if (Flags(branch.condition) == Flags::Always)
    emit(Jmp, size, branch.target);
  else
    emit(Jcc, size, branch.target, imm(branch.condition));
}

void X86Assembler::testBits(Kind kind, Operand lhs, Operand rhs) {
  if (lhs.isImmediate() || (rhs.isMemory() && lhs.isRegister()))
    std::swap(lhs, rhs);
  if (lhs.isImmediate())
    lhs = toRegister(kind, lhs);
  if (!rhs.isNumber())
    return emit(Test, kind, lhs, toRegister(kind, rhs));
  if (llvm::isUInt<32>(rhs.value)) {
    kind = Kind::Int;
    rhs.value = int32_t(rhs.value);
  }
  bool isByte = llvm::isUInt<8>(rhs.value);
  if (lhs.is(rax))
    emit(isByte ? TestAl : TestRax, kind, rhs);
  else
    emit(isByte ? TestByte : TestImm, kind, lhs, rhs);
}

Flags X86Assembler::setFlags(const Comparison &comparison) {
  auto [condition, kind, lhs, rhs, masks] = comparison;
  auto exchange = [&] {
    std::swap(lhs, rhs);
    condition = hgraph::swapOperands(condition);
  };
  if (isFloat(kind)) {
    // NaN sets the carry and zero flags, so only "above" is false for it.
    if (llvm::is_contained(
            {Condition::LT, Condition::LE, Condition::UGT, Condition::UGE},
            condition))
      exchange();
    else if (condition <= Condition::NE && !lhs.isRegister())
      exchange();
    emit(CmpFloat, kind, toRegister(kind, lhs), makeEncodable(kind, rhs));
    if (condition == Condition::GT || condition == Condition::GE)
      return condition == Condition::GT ? Flags::Above : Flags::AboveOrEqual;
  } else if (masks) {
    testBits(kind, lhs, rhs);
  } else if (kind == Kind::Byte) {
    emit(CmpByte, kind, lhs, rhs);
  } else {
    if (lhs.isImmediate())
      exchange();
    if (lhs.isImmediate())
      lhs = toRegister(kind, lhs);
    if (lhs.isRegister() && rhs.isNumber(0))
      emit(Test, kind, lhs, lhs);
    else
      alu(Cmp, kind, lhs, rhs);
  }
  static constexpr Flags byCondition[] = {
      Flags::Equal,   Flags::NotEqual,       Flags::Less,  Flags::LessOrEqual,
      Flags::Greater, Flags::GreaterOrEqual, Flags::Below, Flags::BelowOrEqual,
      Flags::Above,   Flags::AboveOrEqual};
  return byCondition[unsigned(condition)];
}

void X86Assembler::branch(const Comparison &comparison, Label to) {
  Flags flags = setFlags(comparison);
  if (!isFloat(comparison.kind) || comparison.condition > Condition::NE)
    return jump(flags, to);
  Label unordered = flags == Flags::Equal ? createLabel() : to;
  jump(Flags::Parity, unordered);
  jump(flags, to);
  if (unordered != to)
    bind(unordered);
}

void X86Assembler::call(const Operand &callee) {
  emit(callee.isImmediate() ? Call : CallIndirect, Kind::Long, callee);
}

void X86Assembler::jumpFar(const Operand &to) {
  emit(to.isImmediate() ? Jmp : JmpIndirect, Kind::Long, to);
}

//===----------------------------------------------------------------------===//
// Moves
//===----------------------------------------------------------------------===//

Register X86Assembler::toRegister(Kind kind, const Operand &operand) {
  if (operand.isRegister())
    return operand.getRegister();
  Register spare = isFloat(kind) ? floatScratch : scratch;
  moveKeepingFlags(kind, spare, operand);
  return spare;
}

Operand X86Assembler::makeEncodable(Kind kind, const Operand &operand) {
  if (!operand.isImmediate())
    return operand;
  if (!isFloat(kind))
    return llvm::isInt<32>(operand.value) ? operand : toRegister(kind, operand);
  return at(getLiteral(operand.value, abi::getSize(kind)));
}

void X86Assembler::moveImmediate(Kind kind, Register to, const Operand &from) {
  if (isFloat(to)) {
    if (from.isNumber(0))
      return emit(XorVector, kind, to, to, to);
    kind = abi::isWide(kind) ? Kind::Double : Kind::Float;
    return emit(LoadFloat, kind, to, makeEncodable(kind, from));
  }
  if (!abi::isWide(kind) || llvm::isUInt<32>(from.value))
    emit(MovImm, Kind::Int, to, from);
  else
    emit(llvm::isInt<32>(from.value) ? MovImm : MovAbs, kind, to, from);
}

void X86Assembler::moveKeepingFlags(Kind kind, Register to,
                                    const Operand &from) {
  if (from.isImmediate())
    moveImmediate(kind, to, from);
  else
    move(kind, to, from);
}

void X86Assembler::storeImmediate(Kind kind, const Operand &memory,
                                  const Operand &value) {
  if (abi::getSize(kind) == 1)
    return emit(StoreImm8, kind, memory, imm(int8_t(value.value)));
  if (abi::getSize(kind) == 2)
    return emit(StoreImm16, kind, memory, imm(int16_t(value.value)));
  if (llvm::isInt<32>(value.value))
    return emit(MovImm, kind, memory, value);
  emit(Store, kind, memory, toRegister(Kind::Long, value));
}

void X86Assembler::move(Kind kind, const Operand &to, const Operand &from) {
  if (to.isMemory()) {
    if (from.isImmediate())
      return storeImmediate(kind, to, from);
    static constexpr Opcode stores[] = {Store8, Store16, Store, Store};
    Register value = toRegister(kind, from);
    return emit(isFloat(value) ? StoreFloat : stores[abi::getSizeLog2(kind)],
                kind, to, value);
  }

  Register result = to.getRegister();
  if (from.isNumber(0) && !isFloat(result))
    return emit(Xor, Kind::Int, result, result);
  if (from.isImmediate())
    return moveImmediate(kind, result, from);
  if (from.isMemory()) {
    static constexpr Opcode extensions[] = {MovZx8, MovSx8, MovZx16, MovSx16};
    Opcode opcode = kind < Kind::Int ? extensions[unsigned(kind)] : Mov;
    return emit(isFloat(result) ? LoadFloat : opcode, kind, result, from);
  }
  if (from.is(result))
    return;
  if (isFloat(from.getRegister()))
    emit(isFloat(result) ? MovVector : MovFromFloat, kind, result, from);
  else
    emit(isFloat(result) ? MovToFloat : Mov, kind, result, from);
}

void X86Assembler::getAddress(Kind kind, Register result,
                              const Operand &memory) {
  Operand address = memory;
  address.wraps = false;
  emit(Lea, kind, result, address);
}

//===----------------------------------------------------------------------===//
// Ordering. Only a store followed by a load needs an instruction.
//===----------------------------------------------------------------------===//

void X86Assembler::store(Kind kind, const Operand &memory, const Operand &value,
                         Ordering ordering) {
  if (ordering != Ordering::Volatile)
    return move(kind, memory, value);
  static constexpr Opcode exchanges[] = {Xchg8, Xchg16, Xchg, Xchg};
  move(kind, scratch, value);
  emit(exchanges[abi::getSizeLog2(kind)], kind, scratch, memory);
}

void X86Assembler::fence(Ordering ordering) {
  // Faster than mfence. The word is far from any that is in use.
  constexpr int kUnusedWord = -64;
  if (ordering == Ordering::Volatile)
    emit(LockOr, Kind::Int, at(rsp, kUnusedWord), imm(0));
}

void X86Assembler::compareAndSet(Kind kind, Register result,
                                 const Operand &memory, const Operand &expected,
                                 const Operand &value) {
  move(kind, rax, expected);
  emit(LockCmpXchg, kind, memory, value);
  setToFlag(result, Flags::Equal);
}

void X86Assembler::getAndUpdate(OpKind op, Kind kind, Register result,
                                const Operand &memory, const Operand &value) {
  Register exchanged = memory.reads(result) ? scratch : result;
  move(kind, exchanged, value);
  emit(op == OpKind::GetAndAdd ? LockXadd : Xchg, kind, exchanged, memory);
  move(kind, result, exchanged);
}
