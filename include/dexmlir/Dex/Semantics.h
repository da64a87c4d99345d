//===- Semantics.h - What each dex opcode does ------------------*- C++ -*-===//
//
// Sorts the opcodes into families that differ only in data, so that the
// verifier and the importer each handle a family once.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_DEX_SEMANTICS_H
#define DEXMLIR_DEX_SEMANTICS_H

#include "dexmlir/ABI/Basics.h"
#include "dexmlir/Dex/Opcodes.h"

#include <initializer_list>

namespace dexmlir::dex {

// clang-format off
enum class Family : uint8_t {
  Nop, Move, MoveResult, MoveException, Return,
  Const, ConstString, ConstClass, ConstDynamic,
  Monitor, CheckCast, InstanceOf, NewInstance,
  NewArray, FilledNewArray, FillArrayData, ArrayLength, ArrayGet, ArrayPut,
  Throw, Goto, Switch, If, IfZero,
  InstanceGet, InstancePut, StaticGet, StaticPut,
  Invoke, InvokePolymorphic, InvokeCustom,
  Compare, Negate, Not, Convert, Binary, BinaryInPlace, BinaryLiteral,
};

/// The variants of a family, each in the order of its opcodes.
enum class Operator : uint8_t {
  Add, Sub, Mul, Div, Rem, And, Or, Xor, Shl, Shr, Ushr,
};
enum class Test : uint8_t { Eq, Ne, Lt, Ge, Gt, Le };
enum class CallKind : uint8_t { Virtual, Super, Direct, Static, Interface };
// clang-format on

struct Semantics {
  Family family = Family::Nop;
  /// Of the operands, or of the value that it moves. Where the opcode gives
  /// only a width, Int also stands for Float, and Long for Double.
  abi::Kind kind = abi::Kind::Void;
  uint8_t variant = 0;
  /// How many registers each of the operands a, b and c takes.
  std::array<uint8_t, 3> widths = {};

  /// With a literal, Sub takes the register from the literal.
  constexpr Operator getOperator() const { return Operator(variant); }
  constexpr Test getTest() const { return Test(variant); }
  constexpr CallKind getCallKind() const { return CallKind(variant); }
  constexpr abi::Kind getConvertedKind() const { return abi::Kind(variant); }
  constexpr bool isNanGreater() const { return variant; }
  /// Of a binary operator's second operand.
  constexpr abi::Kind getRightKind() const {
    return getOperator() >= Operator::Shl ? abi::Kind::Int : kind;
  }
};

/// The number of registers that hold a value.
constexpr uint8_t getWidth(abi::Kind kind) {
  return kind == abi::Kind::Void ? 0 : 1 + abi::isWide(kind);
}

namespace detail {

/// Fills the table in the order of the opcodes.
struct SemanticsTable {
  using Kind = abi::Kind;
  using enum abi::Kind;
  using enum Family;

  constexpr SemanticsTable() {
    addMovesAndConstants();
    addObjectsAndBranches();
    addAccessesAndCalls();
    addArithmetic();
  }

  constexpr void seek(Opcode opcode) { next = unsigned(opcode); }
  constexpr void add(Semantics semantics, unsigned count = 1) {
    while (count--)
      entries[next++] = semantics;
  }
  /// A run of variants.
  constexpr void addEach(Semantics semantics, unsigned count) {
    for (; semantics.variant < count; ++semantics.variant)
      add(semantics);
  }

  constexpr void addMovesAndConstants() {
    seek(Opcode::Move);
    for (Kind kind : {Int, Long, Reference})
      add({Move, kind, 0, {getWidth(kind), getWidth(kind)}}, 3);
    for (Kind kind : {Int, Long, Reference})
      add({MoveResult, kind, 0, {getWidth(kind)}});
    add({MoveException, Reference, 0, {1}});
    for (Kind kind : {Void, Int, Long, Reference})
      add({Return, kind, 0, {getWidth(kind)}});
    for (Kind kind : {Int, Long})
      add({Const, kind, 0, {getWidth(kind)}}, 4);
    add({ConstString, Reference, 0, {1}}, 2);
    add({ConstClass, Reference, 0, {1}});
    seek(Opcode::ConstMethodHandle);
    add({ConstDynamic, Reference, 0, {1}}, 2);
  }

  constexpr void addObjectsAndBranches() {
    seek(Opcode::MonitorEnter);
    add({Monitor, Reference, 0, {1}}, 2);
    add({CheckCast, Reference, 0, {1}});
    add({InstanceOf, Reference, 0, {1, 1}});
    add({ArrayLength, Reference, 0, {1, 1}});
    add({NewInstance, Reference, 0, {1}});
    add({NewArray, Reference, 0, {1, 1}});
    add({FilledNewArray}, 2);
    add({FillArrayData, Reference, 0, {1}});
    add({Throw, Reference, 0, {1}});
    add({Goto}, 3);
    add({Switch, Int, 0, {1}}, 2);
    addEach({Compare, Float, 0, {1, 1, 1}}, 2);
    addEach({Compare, Double, 0, {1, 2, 2}}, 2);
    add({Compare, Long, 0, {1, 2, 2}});
    addEach({If, Int, 0, {1, 1}}, 6);
    addEach({IfZero, Int, 0, {1}}, 6);
  }

  constexpr void addAccessesAndCalls() {
    seek(Opcode::Aget);
    for (Family family :
         {ArrayGet, ArrayPut, InstanceGet, InstancePut, StaticGet, StaticPut}) {
      uint8_t object = family < StaticGet, index = family <= ArrayPut;
      for (Kind kind : {Int, Long, Reference, Boolean, Byte, Char, Short})
        add({family, kind, 0, {getWidth(kind), object, index}});
    }
    for (Opcode first : {Opcode::InvokeVirtual, Opcode::InvokeVirtualRange}) {
      seek(first);
      addEach({Invoke}, 5);
    }
    seek(Opcode::InvokePolymorphic);
    add({InvokePolymorphic}, 2);
    add({InvokeCustom}, 2);
  }

  constexpr void addArithmetic() {
    constexpr Kind numbers[] = {Int, Long, Float, Double};
    seek(Opcode::NegInt);
    for (Kind kind : numbers) {
      add({Negate, kind, 0, {getWidth(kind), getWidth(kind)}});
      if (kind <= Long)
        add({Not, kind, 0, {getWidth(kind), getWidth(kind)}});
    }
    for (Kind from : numbers)
      for (Kind to : numbers)
        if (from != to)
          add({Convert, from, uint8_t(to), {getWidth(to), getWidth(from)}});
    for (Kind to : {Byte, Char, Short})
      add({Convert, Int, uint8_t(to), {1, 1}});

    for (Family family : {Binary, BinaryInPlace})
      for (Kind kind : numbers) {
        Operator last = kind <= Long ? Operator::Ushr : Operator::Rem;
        for (uint8_t variant = 0; Operator(variant) <= last; ++variant) {
          Semantics binary = {family, kind, variant};
          uint8_t left = getWidth(kind),
                  right = getWidth(binary.getRightKind());
          binary.widths = family == Binary
                              ? std::array<uint8_t, 3>{left, left, right}
                              : std::array<uint8_t, 3>{left, right};
          add(binary);
        }
      }
    for (Operator last : {Operator::Xor, Operator::Ushr})
      addEach({BinaryLiteral, Int, 0, {1, 1}}, unsigned(last) + 1);
  }

  std::array<Semantics, 256> entries = {};
  unsigned next = 0;
};

inline constexpr SemanticsTable kSemantics;
static_assert(kSemantics.next == unsigned(Opcode::UshrIntLit8) + 1);

} // namespace detail

constexpr const Semantics &getSemantics(Opcode opcode) {
  return detail::kSemantics.entries[uint8_t(opcode)];
}

} // namespace dexmlir::dex

#endif // DEXMLIR_DEX_SEMANTICS_H
