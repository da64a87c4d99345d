//===- Instruction.cpp - Decoding of dex instructions ---------------------===//

#include "dexmlir/Dex/Instruction.h"

#include "llvm/Support/MathExtras.h"

using namespace dexmlir;
using namespace dexmlir::dex;

const char *dex::getMnemonic(Opcode opcode) {
  switch (opcode) {
#define DEXMLIR_OPCODE(value, Name, mnemonic, ...)                             \
  case Opcode::Name:                                                           \
    return mnemonic;
#include "dexmlir/Dex/Opcodes.def"
  }
  return "unused";
}

/// The tag, the element size and two units for the number of elements.
static constexpr unsigned kArrayHeadSize = 4;

static uint64_t countArrayBytes(const uint16_t *units) {
  return uint64_t(units[1]) * readTwoUnits(units + 2);
}

uint32_t dex::measurePayload(ArrayRef<uint16_t> code, uint32_t pc) {
  ArrayRef<uint16_t> units = code.drop_front(pc);
  if (units.size() < (units[0] == ArrayDataTag ? kArrayHeadSize : 2))
    return 0;
  uint64_t size;
  if (units[0] == PackedSwitchTag)
    size = 4 + 2 * units[1];
  else if (units[0] == SparseSwitchTag)
    size = 2 + 4 * units[1];
  else
    size = kArrayHeadSize + llvm::divideCeil(countArrayBytes(units.data()), 2);
  return size <= units.size() ? size : 0;
}

static bool hasPayloadAt(ArrayRef<uint16_t> code, uint32_t pc) {
  return pc < code.size() && pc % 2 == 0 && isPayload(code[pc]) &&
         measurePayload(code, pc);
}

std::optional<SwitchPayload> SwitchPayload::read(ArrayRef<uint16_t> code,
                                                 uint32_t pc) {
  if (!hasPayloadAt(code, pc) || code[pc] == ArrayDataTag)
    return std::nullopt;
  return SwitchPayload(&code[pc]);
}

std::optional<ArrayPayload> ArrayPayload::read(ArrayRef<uint16_t> code,
                                               uint32_t pc) {
  if (!hasPayloadAt(code, pc) || code[pc] != ArrayDataTag)
    return std::nullopt;
  const uint16_t *units = &code[pc];
  if (!llvm::isPowerOf2_32(units[1]) || units[1] > 8)
    return std::nullopt;
  const auto *data = reinterpret_cast<const uint8_t *>(units + kArrayHeadSize);
  return ArrayPayload{units[1], readTwoUnits(units + 2),
                      ArrayRef(data, countArrayBytes(units))};
}
