//===- Operand.h - Registers, immediates and addresses ----------*- C++ -*-===//

#ifndef DEXMLIR_TARGET_OPERAND_H
#define DEXMLIR_TARGET_OPERAND_H

#include "dexmlir/ABI/Basics.h"
#include "dexmlir/Dialect/HGraph/IR/Allocation.h"

namespace dexmlir::target {

/// Numbered as in hgraph::Place.
enum class Register : uint8_t { None = 0xff };

constexpr Register getFloatRegister(unsigned number) {
  return Register(hgraph::Place::kFirstFloatRegister + number);
}
constexpr bool isFloat(Register reg) {
  return unsigned(reg) >= hgraph::Place::kFirstFloatRegister;
}
constexpr bool isFloat(abi::Kind kind) {
  return kind == abi::Kind::Float || kind == abi::Kind::Double;
}
/// The number in instructions.
constexpr unsigned getEncoding(Register reg) {
  return unsigned(reg) % hgraph::Place::kFirstFloatRegister;
}
inline uint64_t getMask(ArrayRef<Register> registers) {
  uint64_t mask = 0;
  for (Register reg : registers)
    mask |= uint64_t(1) << unsigned(reg);
  return mask;
}

/// An address: a place in this method, or a Symbol. The Assembler makes them.
enum class Label : uint32_t { None };

/// A register, the number `label + value`, or the memory at
/// `base + (index << scale) + label + value`.
struct Operand {
  enum Form : uint8_t { Absent, InRegister, Immediate, InMemory };

  Operand() = default;
  Operand(Register reg) : base(reg), form(InRegister) {}
  Operand(Label label) : label(label), form(Immediate) {}
  /// The bits of a 32-bit value are sign-extended.
  static Operand immediate(int64_t value) {
    Operand operand(Label::None);
    operand.value = value;
    return operand;
  }

  bool isRegister() const { return form == InRegister; }
  bool isImmediate() const { return form == Immediate; }
  bool isMemory() const { return form == InMemory; }
  /// An immediate that does not wait for the linker.
  bool isNumber() const { return isImmediate() && label == Label::None; }
  bool isNumber(int64_t number) const { return isNumber() && value == number; }
  Register getRegister() const {
    assert(isRegister());
    return base;
  }
  bool is(Register reg) const { return isRegister() && base == reg; }
  /// Whether its value or its address depends on the register.
  bool reads(Register reg) const { return base == reg || index == reg; }
  bool operator==(const Operand &) const = default;

  /// The memory `offset` bytes past where this register or immediate points.
  Operand at(int64_t offset) const {
    assert(!isMemory());
    Operand memory = *this;
    memory.form = InMemory;
    memory.value += offset;
    return memory;
  }
  /// This address plus a register or number, shifted left.
  Operand indexed(Operand by, unsigned shift = 0) const {
    Operand memory = *this;
    if (by.isNumber()) {
      memory.value += by.value << shift;
    } else {
      memory.index = by.getRegister();
      memory.scale = shift;
    }
    return memory;
  }

  int64_t value = 0;
  Label label = Label::None;
  Register base = Register::None;
  Register index = Register::None;
  Form form = Absent;
  uint8_t scale : 2 = 0;
  /// The address is computed modulo 2^32.
  uint8_t wraps : 1 = false;
  /// The access is a safepoint; see Assembler::expectFault.
  uint8_t mayFault : 1 = false;
};

inline Operand imm(int64_t value) { return Operand::immediate(value); }
inline Operand at(Operand pointer, int64_t offset = 0) {
  return pointer.at(offset);
}

} // namespace dexmlir::target

#endif // DEXMLIR_TARGET_OPERAND_H
