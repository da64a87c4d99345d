//===- CodeInfoEncoder.cpp - Writes what abi::CodeInfo reads --------------===//

#include "dexmlir/Object/CodeInfoEncoder.h"

#include "Blob.h"
#include "dexmlir/ABI/CodeInfo.h"
#include "llvm/ADT/bit.h"

#include <array>

using namespace dexmlir;
using namespace dexmlir::target;
using abi::Column;

namespace {
/// The fewest bytes that hold each column.
class Widths {
public:
  explicit Widths(const CompiledMethod &method) {
    for (const Safepoint &safepoint : method.safepoints) {
      fit(Column::Pc, safepoint.pc);
      fit(Column::Handler, safepoint.handler);
      fit(Column::Registers, safepoint.registers);
      fit(Column::Position, safepoint.position);
    }
    for (const Position &position : method.positions) {
      fit(Column::Line, position.line);
      fit(Column::Inlinee, position.inlinee ? UINT32_MAX : 0);
      fit(Column::Caller, position.caller);
    }
    for (uint32_t &column : columns)
      column = (llvm::bit_width(column) + 7) / 8;
    for (uint32_t slot : method.rootSlots)
      stackMask = std::max(stackMask, slot / 8 + 1);
  }

  unsigned operator[](Column column) const { return columns[unsigned(column)]; }
  unsigned sum(Column first, Column last) const {
    unsigned total = 0;
    for (unsigned index = unsigned(first); index <= unsigned(last); ++index)
      total += columns[index];
    return total;
  }
  uint32_t pack() const {
    uint32_t packed = 0;
    for (uint32_t width : llvm::reverse(columns))
      packed = packed << abi::kColumnWidthBits | width;
    return packed;
  }

  uint32_t stackMask = 0;

private:
  void fit(Column column, uint32_t value) {
    columns[unsigned(column)] |= value;
  }

  std::array<uint32_t, abi::kNumColumns> columns = {};
};
} // namespace

void object::encodeCodeInfo(
    const CompiledMethod &method, SmallVectorImpl<char> &bytes,
    function_ref<void(size_t offset, const Method *inlinee)> placeInlinee) {
  Widths widths(method);
  appendUleb(bytes, method.frameSize / 8);
  appendUleb(bytes, method.savedRegisters);
  appendUleb(bytes, method.safepoints.size());
  appendUleb(bytes, widths.pack());
  appendUleb(bytes, widths.stackMask);

  size_t offset = bytes.size();
  size_t end =
      offset +
      method.safepoints.size() *
          (widths.sum(Column::Pc, Column::Position) + widths.stackMask) +
      method.positions.size() * widths.sum(Column::Line, Column::Caller);
  // Each number is stored as four bytes, whose excess zeros are overwritten.
  bytes.resize(end + sizeof(uint32_t));
  auto write = [&](Column column, uint32_t value) {
    std::memcpy(&bytes[offset], &value, sizeof(value));
    offset += widths[column];
  };

  for (const Safepoint &safepoint : method.safepoints) {
    write(Column::Pc, safepoint.pc);
    write(Column::Handler, safepoint.handler);
    write(Column::Registers, safepoint.registers);
    write(Column::Position, safepoint.position);
    for (uint32_t slot : method.getRootSlots(safepoint))
      bytes[offset + slot / 8] |= char(1U << slot % 8);
    offset += widths.stackMask;
  }
  for (const Position &position : method.positions) {
    write(Column::Line, position.line);
    if (position.inlinee)
      placeInlinee(offset, position.inlinee);
    write(Column::Inlinee, 0);
    write(Column::Caller, position.caller);
  }
  bytes.truncate(end);
}
