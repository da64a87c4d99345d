//===- MacroAssembler.h - The instructions a target supplies ----*- C++ -*-===//
//
// The shared code generator is written in these terms. Unless it says otherwise
// an operand may have any form, except where the target's constraints on the op
// rule that out, and a result may be the register of any operand.
//
// A function may use the scratch registers for its own ends only if it has to
// load an immediate of over 32 bits, or if it is marked "takes scratch".
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_TARGET_MACROASSEMBLER_H
#define DEXMLIR_TARGET_MACROASSEMBLER_H

#include "dexmlir/Dialect/HGraph/IR/Properties.h"
#include "dexmlir/Target/Assembler.h"
#include "llvm/ADT/FunctionExtras.h"

namespace dexmlir::target {

using hgraph::Condition;
using hgraph::LaneOperator;
using hgraph::OpKind;
using hgraph::Ordering;

/// From the top: the return address, the saved registers, any padding, the
/// spill slots and the outgoing arguments.
struct Frame {
  uint64_t savedRegisters = 0;
  /// The bytes of the spill slots and outgoing arguments.
  uint32_t localSize = 0;
  /// Whether it calls methods or C functions, which need an aligned stack.
  bool makesCalls = false;
  /// Whether it has a slow path or an instruction that may fault.
  bool reachesRuntime = false;
  /// From the stack pointer to the caller's, as getFrameSize() gives it.
  uint32_t size = 0;
};

/// Integers of Kind::Byte compare only in memory, for equality with a number.
struct Comparison {
  Condition condition;
  Kind kind;
  Operand lhs, rhs;
  /// Compare `lhs & rhs` for equality with zero, instead.
  bool masks = false;

  Comparison negated() const {
    Comparison result = *this;
    result.condition = hgraph::negate(condition, isFloat(kind));
    return result;
  }
};

/// A target's table has an instruction for each kind of lane, in this order.
inline constexpr Kind kLaneKinds[] = {Kind::Byte, Kind::Short, Kind::Int,
                                      Kind::Long, Kind::Float, Kind::Double};
inline unsigned getLaneIndex(Kind lane) {
  return llvm::find(kLaneKinds, lane) - kLaneKinds;
}

class MacroAssembler : public Assembler {
public:
  using Assembler::Assembler;

  //===--------------------------------------------------------------------===//
  // Frames and control
  //===--------------------------------------------------------------------===//

  virtual uint32_t getFrameSize(const Frame &frame) const = 0;
  virtual void enterFrame(const Frame &frame) = 0;
  /// Returns. For the code after it, the frame rules are as they were.
  virtual void leaveFrame(const Frame &frame) = 0;

  virtual void jump(Label target) = 0;
  /// Takes scratch only if both operands are immediates, or both in memory.
  virtual void branch(const Comparison &comparison, Label target) = 0;
  /// The same, but `lhs` is in memory and is read with acquire ordering.
  virtual void branchAcquiring(const Comparison &comparison, Label target) = 0;
  /// To a symbol, or to the 64-bit address in a register or in memory.
  virtual void call(const Operand &target) = 0;
  virtual void jumpFar(const Operand &target) = 0;
  virtual void trap() = 0;

  //===--------------------------------------------------------------------===//
  // Memory
  //===--------------------------------------------------------------------===//

  /// Copies, loads or stores, also between the two classes of register. A kind
  /// narrower than Int is for memory only, and extends on loading. Takes
  /// scratch only from memory to memory.
  virtual void move(Kind kind, const Operand &to, const Operand &from) = 0;
  /// These two take scratch unless the ordering is plain.
  virtual void load(Kind kind, Register result, const Operand &memory,
                    Ordering ordering) = 0;
  virtual void store(Kind kind, const Operand &memory, const Operand &value,
                     Ordering ordering) = 0;
  /// Reads four bytes, only to fault.
  virtual void probe(const Operand &memory) = 0;
  /// The same for unused stack, which it may also overwrite, up to half a page
  /// higher.
  virtual void probeStack(const Operand &memory) { probe(memory); }
  /// Takes the address's low 32 bits if `kind` is Int.
  virtual void getAddress(Kind kind, Register result,
                          const Operand &memory) = 0;
  virtual void fence(Ordering ordering) = 0;
  /// Orders the stores that initialize an object before all later stores.
  virtual void publish() = 0;

  /// These are volatile, and take scratch. `op` is GetAndAdd or GetAndSet.
  virtual void compareAndSet(Kind kind, Register result, const Operand &memory,
                             const Operand &expected, const Operand &value) = 0;
  virtual void getAndUpdate(OpKind op, Kind kind, Register result,
                            const Operand &memory, const Operand &value) = 0;

  //===--------------------------------------------------------------------===//
  // Computation, as the ops of the same names define it
  //===--------------------------------------------------------------------===//

  /// From Add to Ror. It is never asked for a floating-point remainder, nor to
  /// divide an integer by a constant. Takes scratch unless it adds, subtracts,
  /// multiplies or masks integers, or shifts them by a number.
  virtual void compute(OpKind op, Kind kind, Register result, Operand lhs,
                       Operand rhs) = 0;
  /// Neg, Not or Abs. It and the rest may take scratch.
  virtual void compute(OpKind op, Kind kind, Register result,
                       const Operand &input) = 0;
  virtual void compare(Kind kind, Register result, const Operand &lhs,
                       const Operand &rhs, bool nanIsGreater) = 0;
  virtual void convert(Kind to, Kind from, Register result,
                       const Operand &input) = 0;
  virtual void select(const Comparison &comparison, Kind kind, Register result,
                      Operand ifTrue, Operand ifFalse) = 0;
  /// `kind` is that of the first input. MultiplyHigh also serves the division
  /// of a long by a constant, with the scratch register as its first input.
  virtual void expand(hgraph::Intrinsic intrinsic, Kind kind, Register result,
                      ArrayRef<Operand> inputs) = 0;

  /// Whether compute(), branch() and select() gain from reading an operand
  /// straight from an object. They must then do so once, before they change any
  /// register but the scratch ones. Such a target also has addresses that wrap,
  /// and update().
  virtual bool readsMemoryOperands() const { return false; }
  /// Whether that holds for this call of compute(), with `rhs` in memory.
  virtual bool readsMemoryOperand(OpKind op, Kind kind, Register result,
                                  const Operand &lhs) const {
    return false;
  }

  /// `memory = memory op value`, for Add, Sub, And, Or and Xor of integers.
  virtual void update(OpKind op, Kind kind, const Operand &memory,
                      const Operand &value) {}

  /// Whether expand() knows the intrinsics from OrNot to SubExtended.
  virtual bool hasCompoundOperands() const { return false; }
  /// Whether publish() has any code.
  virtual bool reordersStores() const { return false; }

  //===--------------------------------------------------------------------===//
  // Vectors. All but a move work on whole registers, whose unused lanes may
  // hold anything. They take the floating-point scratch register.
  //===--------------------------------------------------------------------===//

  /// Copies, loads or stores `size` bytes.
  virtual void moveVector(unsigned size, const Operand &to,
                          const Operand &from) = 0;
  virtual void splat(Kind lane, Register result, Register input) = 0;
  virtual void compute(LaneOperator op, Kind lane, Register result,
                       Register lhs, Register rhs) = 0;
  virtual void convertLanes(Kind to, Kind from, bool isUnsigned,
                            Register result, Register input) = 0;
  /// Takes the upper half of the low `size` bytes.
  virtual void getUpperHalf(unsigned size, Register result, Register input) = 0;
  virtual void endVectors() {}

  /// The temps of the op that is being compiled.
  void setTemps(ArrayRef<hgraph::Place> places) { temps = places; }
  /// The label of a rare case, whose code comes after the method's blocks.
  Label outOfLine(llvm::unique_function<void()> emitCode) {
    return outOfLineCode.emplace_back(createLabel(), std::move(emitCode)).first;
  }

  /// Emits the code that was put off with outOfLine().
  void emitOutOfLineCode() {
    for (auto &[label, emitCode] : outOfLineCode) {
      bind(label);
      emitCode();
    }
    outOfLineCode.clear();
  }

protected:
  Register getTemp(unsigned index) const {
    return Register(temps[index].getIndex());
  }

private:
  ArrayRef<hgraph::Place> temps;
  std::vector<std::pair<Label, llvm::unique_function<void()>>> outOfLineCode;
};

} // namespace dexmlir::target

#endif // DEXMLIR_TARGET_MACROASSEMBLER_H
