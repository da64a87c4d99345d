//===- Opcodes.h - Dex opcodes and their properties -------------*- C++ -*-===//

#ifndef DEXMLIR_DEX_OPCODES_H
#define DEXMLIR_DEX_OPCODES_H

#include <array>
#include <cstdint>

namespace dexmlir::dex {

enum class Opcode : uint8_t {
#define DEXMLIR_OPCODE(value, Name, ...) Name = value,
#include "dexmlir/Dex/Opcodes.def"
};

// clang-format off
/// The layouts of the dex specification. The first digit is the number of code
/// units, and the second that of registers.
enum class Format : uint8_t {
  Unused,
  F10t, F10x, F11n, F11x, F12x,
  F20t, F21c, F21h, F21s, F21t, F22b, F22c, F22s, F22t, F22x, F23x,
  F30t, F31c, F31i, F31t, F32x, F35c, F3rc,
  F45cc, F4rcc,
  F51l,
};
// clang-format on

/// The table that an instruction's index points into.
enum class IndexKind : uint8_t {
  None,
  String,
  Type,
  Proto,
  Field,
  Method,
  CallSite,
  MethodHandle,
};

enum OpcodeFlag : uint8_t {
  /// May go on to the next instruction.
  Continues = 1,
  Branches = 2,
  Switches = 4,
  Throws = 8,
  Returns = 16,
  Invokes = 32,
};

struct OpcodeInfo {
  Format format = Format::Unused;
  IndexKind indexKind = IndexKind::None;
  uint8_t flags = 0;
  /// In code units; zero for an unused opcode.
  uint8_t size = 0;
};

inline constexpr std::array<OpcodeInfo, 256> kOpcodeInfo = [] {
  std::array<OpcodeInfo, 256> table;
#define DEXMLIR_OPCODE(value, Name, mnemonic, format, index, flags)            \
  table[value] = {Format::format, IndexKind::index, flags, #format[1] - '0'};
#include "dexmlir/Dex/Opcodes.def"
  return table;
}();

constexpr OpcodeInfo getInfo(Opcode opcode) {
  return kOpcodeInfo[uint8_t(opcode)];
}

/// `move-wide/from16`, or `unused`.
const char *getMnemonic(Opcode opcode);

} // namespace dexmlir::dex

#endif // DEXMLIR_DEX_OPCODES_H
