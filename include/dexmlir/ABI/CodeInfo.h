//===- CodeInfo.h - Frames, stack maps and handlers -------------*- C++ -*-===//
//
// What the runtime knows of one compiled method:
//
//   uleb  frame size: the caller's stack pointer less ours, in 8-byte slots
//   uleb  saved registers
//   uleb  number of safepoints
//   uleb  widths in bytes of the Columns, three bits each, the first lowest
//   uleb  width in bytes of a stack mask
//   safepoints, sorted by pc:  Pc Handler Registers Position stack-mask
//   positions:                 Line Inlinee Caller
//
// Numbers are little-endian, and four readable bytes follow the last.
//
// The return address is the top slot of a frame. The saved registers lie below
// it, lowest number first. General registers have their hardware numbers, and
// floating-point ones those plus 32.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_ABI_CODEINFO_H
#define DEXMLIR_ABI_CODEINFO_H

#include "dexmlir/ABI/Metadata.h"

#include <cstring>
#include <optional>
#include <span>

namespace dexmlir::abi {

enum class Column : uint8_t {
  /// The offset in the method of a call's return address, or one more than
  /// that of an instruction that may fault: a null check or a suspend check.
  Pc,
  /// The offset at which an exception resumes, or zero. Every register that
  /// would survive the instruction has its value there.
  Handler,
  /// The general registers that hold references.
  Registers,
  /// The index of the innermost position.
  Position,
  /// The source line, or zero if unknown.
  Line,
  /// The address of the inlined Method. Zero in the outermost position.
  Inlinee,
  /// One more than the index of the caller's position, or zero.
  Caller,
};
inline constexpr unsigned kNumColumns = 7;
inline constexpr unsigned kColumnWidthBits = 3;

struct Safepoint {
  uint32_t handler;
  uint32_t registers;
  uint32_t position;
  /// Bit i is set if the slot at sp + 8 * i starts with a reference.
  std::span<const uint8_t> stackMask;
};

struct Position {
  uint32_t line;
  Ptr<Method> inlinee;
  std::optional<uint32_t> caller;
};

/// Reads the format above.
class CodeInfo {
public:
  explicit CodeInfo(const uint8_t *bytes) {
    frameSize = uint32_t(readUleb(bytes)) * 8;
    savedRegisters = readUleb(bytes);
    numSafepoints = uint32_t(readUleb(bytes));
    widths = uint32_t(readUleb(bytes));
    stackMaskWidth = uint32_t(readUleb(bytes));
    safepoints = bytes;
    safepointWidth = getWidth(Column::Pc) + getWidth(Column::Handler) +
                     getWidth(Column::Registers) + getWidth(Column::Position) +
                     stackMaskWidth;
  }

  uint32_t getFrameSize() const { return frameSize; }
  uint64_t getSavedRegisters() const { return savedRegisters; }

  std::optional<Safepoint> findSafepoint(uint32_t pc) const {
    for (uint32_t low = 0, high = numSafepoints; low < high;) {
      uint32_t middle = (low + high) / 2;
      const uint8_t *row = safepoints + size_t(middle) * safepointWidth;
      uint32_t found = read(row, Column::Pc);
      if (found == pc)
        return Safepoint{read(row, Column::Handler),
                         read(row, Column::Registers),
                         read(row, Column::Position),
                         {row, stackMaskWidth}};
      if (found < pc)
        low = middle + 1;
      else
        high = middle;
    }
    return std::nullopt;
  }

  Position getPosition(uint32_t index) const {
    size_t width = getWidth(Column::Line) + getWidth(Column::Inlinee) +
                   getWidth(Column::Caller);
    const uint8_t *row =
        safepoints + size_t(numSafepoints) * safepointWidth + index * width;
    Position position{};
    position.line = read(row, Column::Line);
    position.inlinee.address = read(row, Column::Inlinee);
    if (uint32_t caller = read(row, Column::Caller))
      position.caller = caller - 1;
    return position;
  }

private:
  static uint64_t readUleb(const uint8_t *&bytes) {
    uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
      value |= uint64_t(*bytes & 0x7f) << shift;
      if (!(*bytes++ & 0x80))
        return value;
    }
  }

  unsigned getWidth(Column column) const {
    return widths >> (kColumnWidthBits * unsigned(column)) & 7;
  }

  uint32_t read(const uint8_t *&row, Column column) const {
    uint32_t word;
    std::memcpy(&word, row, sizeof(word));
    unsigned width = getWidth(column);
    row += width;
    return word & uint32_t((uint64_t(1) << (8 * width)) - 1);
  }

  const uint8_t *safepoints;
  uint64_t savedRegisters;
  uint32_t frameSize, numSafepoints, widths, stackMaskWidth, safepointWidth;
};

} // namespace dexmlir::abi

#endif // DEXMLIR_ABI_CODEINFO_H
