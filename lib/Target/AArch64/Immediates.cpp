//===- Immediates.cpp - The numbers that fit in ARM64 instructions --------===//

#include "Immediates.h"

#include <bit>

using namespace dexmlir;
using namespace dexmlir::target;

/// A bitmask repeats one element, which is a rotated run of ones.
std::optional<unsigned> aarch64::encodeBitmask(abi::Kind kind, int64_t value) {
  uint64_t bits = getBits(kind, value);
  if (!abi::isWide(kind))
    bits |= bits << 32;
  if (!bits || !~bits)
    return std::nullopt;

  // Bring the start of a run down to bit zero.
  int rotation = std::countr_zero(bits & ~std::rotl(bits, 1));
  uint64_t upright = std::rotr(bits, rotation);
  int ones = std::countr_one(upright);
  int size = ones + std::countl_zero(upright);
  if (std::rotr(bits, size) != bits)
    return std::nullopt;
  return (size == 64) << 12 | (-rotation & (size - 1)) << 6 |
         ((-2 * size | (ones - 1)) & 0x3f);
}

/// Those with four bits of fraction and an exponent from -3 to 4.
std::optional<unsigned> aarch64::encodeFloat(abi::Kind kind, int64_t value) {
  bool isDouble = abi::isWide(kind);
  unsigned fractionBits = isDouble ? 52 : 23;
  int bias = isDouble ? 1023 : 127;
  int exponent = int(value >> fractionBits & (2 * bias + 1)) - bias;
  if (unsigned(std::countr_zero(uint64_t(value))) < fractionBits - 4 ||
      exponent < -3 || exponent > 4)
    return std::nullopt;
  return (value < 0) << 7 | ((exponent - 1) & 7) << 4 |
         (value >> (fractionBits - 4) & 0xf);
}
