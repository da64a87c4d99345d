//===- Instruction.h - Decoding of dex instructions -------------*- C++ -*-===//
//
// Opening a dex file does not check its instructions: a bad one is a matter for
// the bytecode verifier, and costs only its class. `measure` and the payloads'
// `read` accept any input; `decode` needs an instruction that `measure` passed.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_DEX_INSTRUCTION_H
#define DEXMLIR_DEX_INSTRUCTION_H

#include "dexmlir/Dex/Opcodes.h"
#include "dexmlir/Support/LLVM.h"
#include "llvm/Support/Compiler.h"

#include <cstring>

namespace dexmlir::dex {

/// The first code unit of the tables that lie among the instructions.
enum PayloadTag : uint16_t {
  PackedSwitchTag = 0x0100,
  SparseSwitchTag = 0x0200,
  ArrayDataTag = 0x0300,
};

constexpr bool isPayload(uint16_t unit) {
  return unit == PackedSwitchTag || unit == SparseSwitchTag ||
         unit == ArrayDataTag;
}

inline uint32_t readTwoUnits(const uint16_t *units) {
  return units[0] | uint32_t(units[1]) << 16;
}

/// The size of the payload at `pc`, or zero if it runs past the end.
uint32_t measurePayload(ArrayRef<uint16_t> code, uint32_t pc);

/// The size in code units of the instruction or payload at `pc`. Zero if its
/// opcode is unused or it runs past the end.
inline uint32_t measure(ArrayRef<uint16_t> code, uint32_t pc) {
  if (LLVM_UNLIKELY(isPayload(code[pc])))
    return measurePayload(code, pc);
  uint32_t size = kOpcodeInfo[code[pc] & 0xff].size;
  return size <= code.size() - pc ? size : 0;
}

/// One decoded instruction. What its format does not have is zero.
struct Instruction {
  Opcode opcode = Opcode::Nop;
  /// In code units. A payload decodes as a `nop` of size one.
  uint8_t size = 0;
  /// The argument registers of an invoke or `filled-new-array`, in which a wide
  /// value counts twice. Unless this is a range, over five is malformed.
  uint8_t numArguments = 0;
  bool isRange = false;
  /// The registers, in the order in which smali writes them.
  uint16_t a = 0, b = 0, c = 0;
  /// The call site's prototype in an `invoke-polymorphic`.
  uint16_t protoIndex = 0;
  /// Into the table that the opcode's IndexKind names.
  uint32_t index = 0;
  /// From this instruction to its branch target or payload.
  int32_t offset = 0;
  /// The first register of a range; otherwise four bits for each argument.
  uint32_t arguments = 0;
  /// Sign-extended, and shifted into place for the `/high16` forms.
  int64_t literal = 0;

  OpcodeInfo getInfo() const { return dex::getInfo(opcode); }
  bool is(OpcodeFlag flag) const { return getInfo().flags & flag; }
  uint32_t getArgument(unsigned position) const {
    return isRange ? arguments + position : arguments >> 4 * position & 0xf;
  }
};

LLVM_ATTRIBUTE_ALWAYS_INLINE Instruction decode(const uint16_t *units) {
  Instruction result;
  result.opcode = Opcode(units[0] & 0xff);
  OpcodeInfo info = result.getInfo();
  result.size = info.size;
  uint8_t byte = units[0] >> 8;
  uint8_t low = byte & 0xf, high = byte >> 4;

  switch (info.format) {
  case Format::Unused:
  case Format::F10x:
    break;
  case Format::F10t:
    result.offset = int8_t(byte);
    break;
  case Format::F11n:
    result.a = low;
    result.literal = int8_t(byte) >> 4;
    break;
  case Format::F11x:
    result.a = byte;
    break;
  case Format::F12x:
    result.a = low;
    result.b = high;
    break;
  case Format::F20t:
    result.offset = int16_t(units[1]);
    break;
  case Format::F21c:
    result.a = byte;
    result.index = units[1];
    break;
  case Format::F21h:
    result.a = byte;
    result.literal = int64_t(int16_t(units[1]))
                     << (result.opcode == Opcode::ConstHigh16 ? 16 : 48);
    break;
  case Format::F21s:
    result.a = byte;
    result.literal = int16_t(units[1]);
    break;
  case Format::F21t:
    result.a = byte;
    result.offset = int16_t(units[1]);
    break;
  case Format::F22b:
    result.a = byte;
    result.b = units[1] & 0xff;
    result.literal = int16_t(units[1]) >> 8;
    break;
  case Format::F22c:
    result.a = low;
    result.b = high;
    result.index = units[1];
    break;
  case Format::F22s:
    result.a = low;
    result.b = high;
    result.literal = int16_t(units[1]);
    break;
  case Format::F22t:
    result.a = low;
    result.b = high;
    result.offset = int16_t(units[1]);
    break;
  case Format::F22x:
    result.a = byte;
    result.b = units[1];
    break;
  case Format::F23x:
    result.a = byte;
    result.b = units[1] & 0xff;
    result.c = units[1] >> 8;
    break;
  case Format::F30t:
    result.offset = int32_t(readTwoUnits(units + 1));
    break;
  case Format::F31c:
    result.a = byte;
    result.index = readTwoUnits(units + 1);
    break;
  case Format::F31i:
    result.a = byte;
    result.literal = int32_t(readTwoUnits(units + 1));
    break;
  case Format::F31t:
    result.a = byte;
    result.offset = int32_t(readTwoUnits(units + 1));
    break;
  case Format::F32x:
    result.a = units[1];
    result.b = units[2];
    break;
  case Format::F45cc:
    result.protoIndex = units[3];
    [[fallthrough]];
  case Format::F35c:
    result.numArguments = high;
    result.index = units[1];
    result.arguments = units[2] | uint32_t(low) << 16;
    break;
  case Format::F4rcc:
    result.protoIndex = units[3];
    [[fallthrough]];
  case Format::F3rc:
    result.isRange = true;
    result.numArguments = byte;
    result.index = units[1];
    result.arguments = units[2];
    break;
  case Format::F51l:
    result.a = byte;
    std::memcpy(&result.literal, units + 1, sizeof(result.literal));
    break;
  }
  return result;
}

/// The cases of a `packed-switch` or `sparse-switch`.
class SwitchPayload {
public:
  /// Nothing unless a whole, aligned switch table lies at `pc`.
  static std::optional<SwitchPayload> read(ArrayRef<uint16_t> code,
                                           uint32_t pc);

  bool isPacked() const { return units[0] == PackedSwitchTag; }
  unsigned size() const { return units[1]; }
  int32_t getKey(unsigned index) const {
    return int32_t(isPacked() ? getWord(0) + index : getWord(index));
  }
  /// From the switch instruction to the case's code.
  int32_t getOffset(unsigned index) const {
    return int32_t(getWord((isPacked() ? 1 : size()) + index));
  }

private:
  explicit SwitchPayload(const uint16_t *units) : units(units) {}
  uint32_t getWord(unsigned index) const {
    return readTwoUnits(units + 2 + 2 * index);
  }

  const uint16_t *units;
};

/// The elements of a `fill-array-data`.
struct ArrayPayload {
  /// Nothing unless a whole, aligned table of 1, 2, 4 or 8-byte elements lies
  /// at `pc`.
  static std::optional<ArrayPayload> read(ArrayRef<uint16_t> code, uint32_t pc);

  unsigned elementSize;
  uint32_t numElements;
  /// Little-endian.
  ArrayRef<uint8_t> bytes;
};

} // namespace dexmlir::dex

#endif // DEXMLIR_DEX_INSTRUCTION_H
