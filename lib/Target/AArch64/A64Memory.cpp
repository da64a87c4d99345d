//===- A64Memory.cpp - Moves, addresses and ordering on ARM64 -------------===//

#include "A64Assembler.h"

using namespace dexmlir;
using namespace dexmlir::target;
using namespace dexmlir::target::aarch64;

//===----------------------------------------------------------------------===//
// Constants
//===----------------------------------------------------------------------===//

static constexpr unsigned kPieceBits = 16;

/// How many of the 16-bit pieces are not zero.
static unsigned countPieces(uint64_t bits) {
  unsigned count = 0;
  for (; bits; bits >>= kPieceBits)
    count += uint16_t(bits) != 0;
  return count;
}

void A64Assembler::moveNumber(Kind kind, Register result, int64_t value) {
  uint64_t bits = getBits(kind, value);
  kind = llvm::isUInt<32>(bits) ? Kind::Int : Kind::Long;
  uint64_t inverse = getBits(kind, ~bits);
  bool startsFromOnes = countPieces(inverse) < countPieces(bits);
  uint64_t missing = startsFromOnes ? inverse : bits;
  if (countPieces(missing) > 1)
    if (std::optional<unsigned> mask = encodeBitmask(kind, bits))
      return emit(OrrImm, kind, result, imm(0), imm(*mask));

  Opcode opcode = startsFromOnes ? MovN : MovZ;
  do {
    unsigned position = missing ? std::countr_zero(missing) & -kPieceBits : 0;
    uint16_t piece = (opcode == MovN ? inverse : bits) >> position;
    emit(std::exchange(opcode, MovK), kind, result, imm(piece), imm(position));
    missing &= ~(uint64_t(UINT16_MAX) << position);
  } while (missing);
}

void A64Assembler::moveFloat(Kind kind, Register result, int64_t bits) {
  constexpr unsigned kMostPieces = 2;
  if (!bits)
    return emit(MovVectorImm, kind, result, imm(0));
  if (std::optional<unsigned> small = encodeFloat(kind, bits))
    return emit(FMovImm, kind, result, imm(*small));
  if (countPieces(getBits(kind, bits)) > kMostPieces)
    return move(kind, result, at(getLiteral(bits, abi::getSize(kind))));
  moveNumber(kind, ip1, bits);
  emit(FMovFromGeneral, kind, result, ip1);
}

Register A64Assembler::toRegister(Kind kind, const Operand &operand,
                                  Register spare) {
  if (operand.isRegister())
    return operand.getRegister();
  move(kind, spare, operand);
  return spare;
}

//===----------------------------------------------------------------------===//
// Addresses
//===----------------------------------------------------------------------===//

/// The label and value of an operand.
static Operand getDisplacement(const Operand &operand) {
  Operand displacement = operand.label;
  displacement.value = operand.value;
  return displacement;
}

static bool isScaledOffset(Kind kind, int64_t offset) {
  return offset % abi::getSize(kind) == 0 &&
         llvm::isUInt<12>(offset >> abi::getSizeLog2(kind));
}

static bool isOffset(Kind kind, int64_t offset) {
  return isScaledOffset(kind, offset) || llvm::isInt<9>(offset);
}

void A64Assembler::moveAddress(Register result, Operand address) {
  static_assert(abi::kCardTableAlignment % (1 << kAddendBits) == 0);
  emit(Adrp, Kind::Long, result, address);
  if (address.value || !getSymbol<symbols::CardTable>(address.label))
    emit(AddImm, Kind::Long, result, result, address, imm(0));
}

void A64Assembler::getAddress(Kind kind, Register result,
                              const Operand &memory) {
  Operand base = memory.base;
  int64_t offset = memory.value;
  if (memory.base == Register::None) {
    bool isAll = memory.index == Register::None;
    base = toRegister(kind, getDisplacement(memory), isAll ? result : ip0);
    offset = 0;
  }
  if (memory.index == Register::None)
    return addNumber(kind, result, base.getRegister(), offset);
  // A large offset needs ip0, which may be the result, so it comes first.
  if (!isAddend(offset)) {
    addNumber(kind, ip0, base.getRegister(), std::exchange(offset, 0));
    base = ip0;
  }
  emitShifted(Add, kind, result, base, memory.index, Shift::Lsl, memory.scale);
  addNumber(kind, result, result, offset);
}

Operand A64Assembler::makeReachable(Kind kind, Operand memory) {
  bool hasIndex = memory.index != Register::None;
  if (memory.label != Label::None && !hasIndex &&
      memory.value % abi::getSize(kind) == 0) {
    emit(Adrp, Kind::Long, ip0, getDisplacement(memory));
    memory.base = ip0;
    memory.scale = abi::getSizeLog2(kind);
    return memory;
  }

  if (memory.base == Register::None && memory.label == Label::None &&
      hasIndex && !memory.scale) {
    std::swap(memory.base, memory.index);
    hasIndex = false;
  } else if (memory.base == Register::None) {
    move(Kind::Long, ip0, getDisplacement(memory));
    memory.base = ip0;
    memory.label = Label::None;
    memory.value = 0;
  }

  if (!isOffset(kind, memory.value)) {
    addNumber(Kind::Long, ip0, memory.base, std::exchange(memory.value, 0));
    memory.base = ip0;
  }
  if (hasIndex && (memory.value ||
                   (memory.scale && memory.scale != abi::getSizeLog2(kind)))) {
    emitShifted(Add, Kind::Long, ip0, memory.base,
                std::exchange(memory.index, Register::None), Shift::Lsl,
                memory.scale);
    memory.base = ip0;
    memory.scale = 0;
  }
  return memory;
}

Operand A64Assembler::makeDirect(Operand memory) {
  if (memory.base != Register::None && memory.index == Register::None &&
      !memory.value)
    return memory;
  getAddress(Kind::Long, ip0, memory);
  Operand direct = at(ip0);
  direct.mayFault = memory.mayFault;
  return direct;
}

//===----------------------------------------------------------------------===//
// Loads and stores
//===----------------------------------------------------------------------===//

/// Turns the last instruction into an ldp or stp, if it has a neighbour's
/// address. It may still be a null check, since its place does not change.
bool A64Assembler::pairWithLast(const Access &access) {
  const Access &last = lastAccess;
  int64_t size = abi::getSize(access.kind);
  if (last.kind == Kind::Void || last.opcode != access.opcode ||
      abi::getSize(last.kind) != size || access.memory.mayFault ||
      last.memory.base != access.memory.base ||
      std::abs(last.memory.value - access.memory.value) != size)
    return false;
  bool isLoad = access.opcode == Load || access.opcode == LoadFloat;
  if (isLoad && (last.value.is(last.memory.base) || last.value == access.value))
    return false;

  bool ascends = last.memory.value < access.memory.value;
  Access lower = ascends ? last : access, upper = ascends ? access : last;
  int64_t position = lower.memory.value / size;
  if (lower.memory.value % size || !llvm::isInt<7>(position) ||
      !retract(kInstructionSize))
    return false;
  emit(in(AccessForm::Pair, access.opcode), access.kind, lower.value,
       upper.value, at(access.memory.base, position));
  return true;
}

void A64Assembler::access(Access access) {
  auto &[opcode, kind, value, memory] = access;
  memory = makeReachable(kind, memory);
  if (memory.index != Register::None)
    return emit(in(AccessForm::Indexed, opcode), kind, value, memory);
  if (memory.label != Label::None)
    return emit(opcode, kind, value, memory);

  bool isWord = abi::getSize(kind) >= sizeof(int32_t);
  if (isWord && pairWithLast(access))
    return;
  if (isScaledOffset(kind, memory.value)) {
    Operand scaled = memory;
    scaled.value >>= abi::getSizeLog2(kind);
    emit(opcode, kind, value, scaled);
  } else {
    emit(in(AccessForm::Unscaled, opcode), kind, value, memory);
  }
  if (isWord)
    lastAccess = access;
}

void A64Assembler::move(Kind kind, const Operand &to, const Operand &from) {
  if (to.isMemory()) {
    static constexpr Opcode stores[] = {Store8, Store16, Store, Store};
    Operand value = toRegisterOrZero(kind, from);
    bool isVector = value.isRegister() && isFloat(value.getRegister());
    return access({isVector ? StoreFloat : stores[abi::getSizeLog2(kind)], kind,
                   value, to});
  }

  Register result = to.getRegister();
  if (from.isMemory()) {
    static constexpr Opcode extensions[] = {LoadU8, LoadS8, LoadU16, LoadS16};
    Opcode opcode = kind < Kind::Int ? extensions[unsigned(kind)] : Load;
    return access({isFloat(result) ? LoadFloat : opcode, kind, result, from});
  }
  if (from.isNumber())
    return isFloat(result) ? moveFloat(kind, result, from.value)
                           : moveNumber(kind, result, from.value);
  if (from.isImmediate())
    return moveAddress(result, from);
  if (from.is(result))
    return;
  if (isFloat(from.getRegister()))
    emit(isFloat(result) ? FMov : FMovToGeneral, kind, result, from);
  else if (isFloat(result))
    emit(FMovFromGeneral, kind, result, from);
  else
    emit(Orr, kind, result, imm(0), from, imm(0));
}

void A64Assembler::probe(const Operand &memory) {
  access({Load, Kind::Int, imm(0), memory});
  lastAccess = {};
}

//===----------------------------------------------------------------------===//
// Ordering. An ldar never passes an earlier stlr, so volatiles need no fence.
//===----------------------------------------------------------------------===//

void A64Assembler::load(Kind kind, Register result, const Operand &memory,
                        Ordering ordering) {
  if (ordering == Ordering::Plain)
    return move(kind, result, memory);
  static constexpr Opcode loads[] = {LoadAcquire8, LoadAcquire16, LoadAcquire,
                                     LoadAcquire};
  Register loaded = isFloat(result) ? ip1 : result;
  emit(loads[abi::getSizeLog2(kind)], kind, loaded, makeDirect(memory));
  if (kind == Kind::Byte || kind == Kind::Short)
    convert(kind, Kind::Int, result, loaded);
  else
    move(kind, result, loaded);
}

void A64Assembler::store(Kind kind, const Operand &memory, const Operand &value,
                         Ordering ordering) {
  if (ordering == Ordering::Plain)
    return move(kind, memory, value);
  static constexpr Opcode stores[] = {StoreRelease8, StoreRelease16,
                                      StoreRelease, StoreRelease};
  Operand bits = toRegisterOrZero(kind, value);
  if (bits.isRegister() && isFloat(bits.getRegister()))
    move(kind, bits = ip1, value);
  emit(stores[abi::getSizeLog2(kind)], kind, bits, makeDirect(memory));
}

/// The operands of dmb: all, the loads or the stores of the inner shareable
/// domain.
static constexpr unsigned kIsh = 11, kIshLd = 9, kIshSt = 10;

void A64Assembler::fence(Ordering ordering) {
  emit(Dmb, Kind::Long, imm(ordering == Ordering::Acquire ? kIshLd : kIsh));
}

void A64Assembler::publish() { emit(Dmb, Kind::Long, imm(kIshSt)); }

void A64Assembler::compareAndSet(Kind kind, Register result,
                                 const Operand &memory, const Operand &expected,
                                 const Operand &value) {
  Operand address = makeDirect(memory);
  Comparison matches = {Condition::EQ, kind, ip1, expected};
  if (target.hasAtomics) {
    move(kind, ip1, expected);
    emit(AtomicCas, kind, ip1, value, address);
    return setToFlag(result, setFlags(matches));
  }
  Label again = here(), done = createLabel();
  emit(LoadExclusive, kind, ip1, address);
  jump(!setFlags(matches), done);
  emit(StoreExclusive, kind, ip1, value, address);
  branch({Condition::NE, Kind::Int, ip1, imm(0)}, again);
  bind(done);
  setToFlag(result, Flags::EQ);
}

void A64Assembler::getAndUpdate(OpKind op, Kind kind, Register result,
                                const Operand &memory, const Operand &value) {
  bool adds = op == OpKind::GetAndAdd;
  Operand address = makeDirect(memory);
  if (target.hasAtomics)
    return emit(adds ? AtomicAdd : AtomicSwap, kind, result, value, address);
  Label again = here();
  emit(LoadExclusive, kind, ip1, address);
  if (adds)
    emitShifted(Add, kind, ip1, ip1, value);
  emit(StoreExclusive, kind, scratch, adds ? ip1 : value, address);
  branch({Condition::NE, Kind::Int, scratch, imm(0)}, again);
  if (adds)
    emitShifted(Sub, kind, result, ip1, value);
  else
    move(kind, result, ip1);
}
