//===- Allocation.h - The registers and slots of one op ---------*- C++ -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_IR_ALLOCATION_H
#define DEXMLIR_DIALECT_HGRAPH_IR_ALLOCATION_H

#include "dexmlir/Support/LLVM.h"
#include "mlir/IR/Attributes.h"
#include "mlir/IR/Diagnostics.h"

#include <array>

namespace dexmlir::hgraph {

/// Where a value is. Stack slots have eight bytes.
class Place {
public:
  enum Kind : uint8_t {
    None,     ///< `none`
    Constant, ///< `imm`: the op that defines it says what it is.
    Register, ///< `r3` or `f3`, by hardware number.
    Spill,    ///< `s0`
    Outgoing, ///< `out0`: a stack argument of a call.
    Incoming, ///< `in0`: a stack argument of this method.
  };
  /// Floating-point registers are numbered from here, as in abi::CodeInfo.
  static constexpr unsigned kFirstFloatRegister = 32;
  static constexpr unsigned kNumRegisters = 64;
  /// A spilled vector takes this many slots, from that of its place upwards.
  static constexpr unsigned kSlotsOfVector = 4;

  constexpr Place(Kind kind = None, unsigned index = 0)
      : bits(index << kKindBits | kind) {}
  static constexpr Place getRegister(unsigned number) {
    return {Register, number};
  }

  constexpr Kind getKind() const { return Kind(bits & ((1 << kKindBits) - 1)); }
  constexpr unsigned getIndex() const { return bits >> kKindBits; }
  constexpr bool isNone() const { return getKind() == None; }
  constexpr bool isConstant() const { return getKind() == Constant; }
  constexpr bool isRegister() const { return getKind() == Register; }
  constexpr bool isFloatRegister() const {
    return isRegister() && getIndex() >= kFirstFloatRegister;
  }
  constexpr bool isStack() const { return getKind() >= Spill; }
  constexpr auto operator<=>(const Place &) const = default;

  std::string str() const;
  static std::optional<Place> parse(StringRef text);

private:
  static constexpr unsigned kKindBits = 3;
  uint32_t bits;
};

/// The places that the register allocator chose for an op, written
/// `<results = operands temps ... roots ... env ...>`.
class Allocation {
public:
  enum Part : uint8_t {
    /// The result, or the destinations of a parallel move.
    Results,
    /// One for each operand but the environment.
    Operands,
    Temps,
    /// Where the live references are at a safepoint.
    Roots,
    /// In a debuggable method, the environment's values, innermost first.
    Environment,
  };
  static constexpr unsigned kNumParts = 5;

  bool empty() const { return places.empty(); }
  ArrayRef<Place> get(Part part) const {
    return {places.data() + begin(part), places.data() + end(part)};
  }
  MutableArrayRef<Place> get(Part part) {
    return {places.data() + begin(part), places.data() + end(part)};
  }
  Place getResult() const { return places.front(); }
  Place getOperand(unsigned index) const { return places[ends[0] + index]; }
  Place getTemp(unsigned index) const { return places[ends[1] + index]; }

  /// Starts afresh, with Place::None in this many places.
  void reset(unsigned results, unsigned operands, unsigned temps) {
    unsigned total = results + operands + temps;
    ends = {results, results + operands, total, total};
    places.assign(total, Place());
  }
  void append(Part part, Place place) {
    places.insert(places.begin() + end(part), place);
    for (unsigned later = part; later < ends.size(); ++later)
      ++ends[later];
  }

  bool operator==(const Allocation &) const = default;
  llvm::hash_code hash() const;
  mlir::Attribute toAttribute(mlir::MLIRContext *context) const;
  llvm::LogicalResult
  setFromAttribute(mlir::Attribute attribute,
                   function_ref<mlir::InFlightDiagnostic()> emitError);

private:
  size_t begin(Part part) const { return part ? ends[part - 1] : 0; }
  size_t end(Part part) const {
    return part < ends.size() ? ends[part] : places.size();
  }

  SmallVector<Place, 4> places;
  std::array<uint32_t, kNumParts - 1> ends = {};
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_IR_ALLOCATION_H
