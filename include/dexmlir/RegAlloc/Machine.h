//===- Machine.h - What the allocator asks of a target ----------*- C++ -*-===//
//
// An op reads its operands, then destroys its clobbers and writes its result.
// It may write its temps at any time. It writes no operand's place, unless that
// is a clobber or the result's. The allocator may exchange the operands of an
// op that commutes, if neither is a constant.
//
// In a method marked `allocated`:
//
// - The blocks are in a good order to emit: loops together, cold blocks last.
// - An op's hgraph::Allocation has a place for its result, each input and each
//   temp. The result of a check is `none`, and no op reads it.
// - Constants, classes and strings have no places and emit nothing. Each use is
//   `imm`, or a register or slot that a parallel move filled from `imm`.
// - Parameters are where the convention puts them. A phi is where the operands
//   of each `hgraph.goto` or `hgraph.try` say, so neither moves anything.
// - Nothing stands between a guarded op and its `hgraph.try`. The exceptional
//   edge may lead to a landing block, which only moves and jumps.
// - A safepoint's roots are registers, spill slots and incoming slots.
// - The method must save each callee-saved register that is a result, a temp or
//   the destination of a move.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_REGALLOC_MACHINE_H
#define DEXMLIR_REGALLOC_MACHINE_H

#include "dexmlir/Dialect/HGraph/IR/Ops.h"
#include "mlir/IR/DialectInterface.h"

namespace dexmlir::regalloc {

using hgraph::Place;

/// Bit i stands for Place::getRegister(i).
using RegisterSet = uint64_t;
inline constexpr RegisterSet kGeneralRegisters =
    (RegisterSet(1) << Place::kFirstFloatRegister) - 1;
inline constexpr RegisterSet kFloatRegisters = ~kGeneralRegisters;

constexpr RegisterSet toSet(unsigned number) {
  return RegisterSet(1) << number;
}
/// Empty unless the place is a register.
constexpr RegisterSet toSet(Place place) {
  return place.isRegister() ? toSet(place.getIndex()) : 0;
}

/// Where an op needs an input. Its type decides the class of register.
struct OperandRule {
  enum Kind : uint8_t {
    Register,
    RegisterOrStack,
    /// In `place`: a register or an outgoing slot.
    Fixed,
    /// Always `imm`. Only for a constant, class or string.
    Immediate,
    /// Always `none`: the op keeps the value live, but does not read it.
    Unused,
  };

  constexpr OperandRule(Kind kind = Register) : kind(kind) {}
  constexpr OperandRule(Place place) : kind(Fixed), place(place) {}

  Kind kind;
  /// It is read until the op ends, so its place is neither the result nor a
  /// clobber. At a safepoint, a late reference is a root.
  bool late = false;
  Place place;
};

/// Where an op puts its result, which is always a register.
struct ResultRule {
  enum Kind : uint8_t {
    /// Any but the clobbers, the temps and the places of late operands. Where
    /// it can, the allocator reuses the first operand's register.
    Register,
    /// In `place`, which need not be listed as a clobber.
    Fixed,
    /// In the register of `operand`, which is not late, and where no other
    /// value is read.
    SameAsOperand,
  };

  constexpr ResultRule() = default;
  constexpr ResultRule(Place place) : kind(Fixed), place(place) {}
  static constexpr ResultRule sameAs(unsigned operand) {
    ResultRule rule;
    rule.kind = SameAsOperand;
    rule.operand = operand;
    return rule;
  }

  Kind kind = Register;
  uint8_t operand = 0;
  Place place;
};

/// Whether the collector can run during an op.
enum class Safepoint : uint8_t {
  Never,
  /// Only on the way to a handler. Without a guard, the op needs no roots.
  WhenThrowing,
  Always,
};

/// What one op needs. The defaults suit a three-address instruction.
struct Constraints {
  void reset(unsigned numInputs) {
    operands.assign(numInputs, OperandRule());
    result = ResultRule();
    generalTemps = floatTemps = 0;
    clobbers = 0;
    isCall = false;
    safepoint = Safepoint::Never;
  }
  /// Keeps the result and the clobbers apart from all the inputs.
  void makeOperandsLate() {
    for (OperandRule &operand : operands)
      operand.late = true;
  }

  /// One for each operand but the environment.
  SmallVector<OperandRule, 8> operands;
  ResultRule result;
  /// Registers that are no operand, result or clobber; the general ones first.
  uint8_t generalTemps = 0, floatTemps = 0;
  RegisterSet clobbers = 0;
  /// It also clobbers the outgoing slots and all but the callee-saved
  /// registers. A slow path that preserves them is not a call.
  bool isCall = false;
  Safepoint safepoint = Safepoint::Never;
};

/// A target's registers, convention and instructions. Threads share it.
class Machine {
public:
  /// Of equally good registers, the allocator takes the lowest.
  RegisterSet allocatable = 0;
  RegisterSet calleeSaved = 0;
  /// Neither is allocatable.
  Place generalScratch, floatScratch;
  /// The bytes of a vector register; zero if it has none that we use.
  unsigned vectorSize = 0;

  virtual ~Machine() = default;

  /// The machine that MachineInterface gives; or null, after a diagnostic.
  static const Machine *find(hgraph::MethodOp method);
  /// The registers that lose their values, whatever the allocator chooses.
  RegisterSet getDestroyed(const Constraints &constraints) const;

  /// Appends a register or an incoming slot for each argument of the entry
  /// block.
  virtual void getParameterPlaces(hgraph::MethodOp method,
                                  SmallVectorImpl<Place> &places) const = 0;

  /// Amends `constraints`, which were just reset. The answer may depend on the
  /// op and on which inputs are constants, but not on the ops around it. Never
  /// asked of a constant, class, string, env, parallel_move, goto or try.
  virtual void getConstraints(Operation *op,
                              Constraints &constraints) const = 0;
};

/// The passes find their Machine through this interface of the hgraph dialect,
/// which a tool adds.
class MachineInterface : public mlir::DialectInterface::Base<MachineInterface> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(MachineInterface)

  explicit MachineInterface(mlir::Dialect *dialect) : Base(dialect) {}

  /// Null, after a diagnostic, if the method's target is unknown. The method
  /// need not be in a module.
  virtual const Machine *getMachine(hgraph::MethodOp method) const = 0;
};

} // namespace dexmlir::regalloc

#endif // DEXMLIR_REGALLOC_MACHINE_H
