//===- Immediates.h - The numbers that fit in ARM64 instructions *- C++ -*-===//

#ifndef DEXMLIR_LIB_TARGET_AARCH64_IMMEDIATES_H
#define DEXMLIR_LIB_TARGET_AARCH64_IMMEDIATES_H

#include "dexmlir/ABI/Basics.h"
#include "llvm/Support/MathExtras.h"

#include <optional>

namespace dexmlir::target::aarch64 {

enum class Shift : uint8_t { Lsl, Lsr, Asr, Ror };

inline constexpr unsigned kAddendBits = 12;

/// That of the register which holds such a value.
constexpr unsigned getWidth(abi::Kind kind) {
  return abi::isWide(kind) ? 64 : 32;
}
/// Undoes the sign extension of a 32-bit value.
constexpr uint64_t getBits(abi::Kind kind, int64_t value) {
  return abi::isWide(kind) ? value : uint32_t(value);
}

/// Whether one `add` or `sub` can hold it.
inline bool isAddend(int64_t value) {
  uint64_t magnitude = llvm::AbsoluteValue(value);
  return llvm::isUInt<kAddendBits>(magnitude) ||
         llvm::isShiftedUInt<kAddendBits, kAddendBits>(magnitude);
}

/// The fields N, immr and imms of a logical instruction.
std::optional<unsigned> encodeBitmask(abi::Kind kind, int64_t value);

/// The eight bits of an `fmov`.
std::optional<unsigned> encodeFloat(abi::Kind kind, int64_t value);

} // namespace dexmlir::target::aarch64

#endif // DEXMLIR_LIB_TARGET_AARCH64_IMMEDIATES_H
