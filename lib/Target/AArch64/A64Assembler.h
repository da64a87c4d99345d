//===- A64Assembler.h - Instruction selection for ARM64 ---------*- C++ -*-===//
//
// An operand that an instruction cannot take goes through a register first: a
// value through ip1, and an address or a second value through ip0. Where LLVM
// expects a register, the number zero stands for the zero register.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_LIB_TARGET_AARCH64_A64ASSEMBLER_H
#define DEXMLIR_LIB_TARGET_AARCH64_A64ASSEMBLER_H

#include "A64Target.h"

namespace dexmlir::target::aarch64 {

inline constexpr int kInstructionSize = 4;

/// The conditions of b.cond and csel. The lowest bit negates one.
// clang-format off
enum class Flags : uint8_t {
  EQ, NE, HS, LO, MI, PL, VS, VC, HI, LS, GE, LT, GT, LE,
};
// clang-format on
constexpr Flags operator!(Flags flags) { return Flags(unsigned(flags) ^ 1); }

class A64Assembler final : public MacroAssembler {
public:
  A64Assembler(const A64Target &target, bool keepListings)
      : MacroAssembler(target, keepListings), target(target) {}

  // A64Frames.cpp
  uint32_t getFrameSize(const Frame &frame) const override;
  void enterFrame(const Frame &frame) override;
  void leaveFrame(const Frame &frame) override;

  // A64Control.cpp
  void jump(Label to) override { emit(B, Kind::Long, to); }
  void branch(const Comparison &comparison, Label to) override;
  void branchAcquiring(const Comparison &comparison, Label to) override;
  void call(const Operand &callee) override { transfer(Bl, Blr, callee); }
  void jumpFar(const Operand &to) override { transfer(B, Br, to); }
  void trap() override { emit(Brk, Kind::Long, imm(1)); }
  void compare(Kind kind, Register result, const Operand &lhs,
               const Operand &rhs, bool nanIsGreater) override;
  void select(const Comparison &comparison, Kind kind, Register result,
              Operand ifTrue, Operand ifFalse) override;

  // A64Memory.cpp
  void move(Kind kind, const Operand &to, const Operand &from) override;
  void load(Kind kind, Register result, const Operand &memory,
            Ordering ordering) override;
  void store(Kind kind, const Operand &memory, const Operand &value,
             Ordering ordering) override;
  void probe(const Operand &memory) override;
  void getAddress(Kind kind, Register result, const Operand &memory) override;
  void fence(Ordering ordering) override;
  void publish() override;
  bool reordersStores() const override { return true; }
  void compareAndSet(Kind kind, Register result, const Operand &memory,
                     const Operand &expected, const Operand &value) override;
  void getAndUpdate(OpKind op, Kind kind, Register result,
                    const Operand &memory, const Operand &value) override;

  // A64Arithmetic.cpp
  void compute(OpKind op, Kind kind, Register result, Operand lhs,
               Operand rhs) override;
  void compute(OpKind op, Kind kind, Register result,
               const Operand &input) override;
  void convert(Kind to, Kind from, Register result,
               const Operand &input) override;
  void expand(hgraph::Intrinsic intrinsic, Kind kind, Register result,
              ArrayRef<Operand> inputs) override;
  bool hasCompoundOperands() const override { return true; }

  // A64Vectors.cpp
  void moveVector(unsigned size, const Operand &to,
                  const Operand &from) override;
  void splat(Kind lane, Register result, Register input) override;
  void compute(LaneOperator op, Kind lane, Register result, Register lhs,
               Register rhs) override;
  void convertLanes(Kind to, Kind from, bool isUnsigned, Register result,
                    Register input) override;
  void getUpperHalf(unsigned size, Register result, Register input) override;

private:
  enum class AluForm : uint8_t { Shifted, Immediate, Extended };
  enum class AccessForm : uint8_t {
    Scaled,
    Unscaled,
    Indexed,
    /// These move the base, before a store or after a load.
    Stepping,
    Pair,
    PairStepping,
  };
  template <typename Form> static Opcode in(Form form, Opcode opcode) {
    return Opcode(opcode + unsigned(form));
  }
  /// A plain load or store of a word.
  struct Access {
    Opcode opcode = Brk;
    Kind kind = Kind::Void;
    Operand value, memory;
  };

  /// The destination comes first. A wide `kind` selects the wide form.
  void emit(Opcode opcode, Kind kind, const Operand &first,
            const Operand &second = {}, const Operand &third = {},
            const Operand &fourth = {}) {
    lastAccess.kind = Kind::Void;
    Assembler::emit(
        {2U * opcode + abi::isWide(kind), {first, second, third, fourth}});
  }

  // A64Target.cpp
  void lower(const Instruction &instruction, const llvm::MCExpr *placeholder,
             llvm::MCInst &result) override {
    target.lower(instruction, placeholder, getContext(), result);
  }
  FixupType getFixupType(const Instruction &instruction, const Operand &operand,
                         const llvm::MCFixup &fixup, unsigned size) override;
  unsigned getAddressRelocation() const override;

  // A64Frames.cpp
  void transferSaved(bool isStore, Register lower, Register upper,
                     int32_t offset, int32_t step);

  // A64Control.cpp
  /// What a conditional branch tests: the flags, a register, or one bit.
  struct Test {
    Opcode opcode : 8;
    Kind kind;
    Register tested;
    uint8_t flagsOrBit;
  };
  void jump(Test test, Label to);
  void jump(Flags flags, Label to) {
    jump({BCond, Kind::Long, Register::None, uint8_t(flags)}, to);
  }
  void emitBranch(const Branch &branch, bool isLong) override;
  void transfer(Opcode direct, Opcode indirect, const Operand &to);
  Flags setFlags(Comparison comparison);
  void setToFlag(Register result, Flags flags);
  static Operand getOperand(Flags flags) { return imm(unsigned(flags)); }

  // A64Memory.cpp
  /// The operand's register, or else `spare` with its value. None of these
  /// changes the flags.
  Register toRegister(Kind kind, const Operand &operand, Register spare = ip1);
  Operand toRegisterOrZero(Kind kind, const Operand &operand,
                           Register spare = ip1) {
    return operand.isNumber(0) ? operand : toRegister(kind, operand, spare);
  }
  void moveNumber(Kind kind, Register result, int64_t value);
  void moveFloat(Kind kind, Register result, int64_t bits);
  void moveAddress(Register result, Operand address);
  /// The same memory, in a form that one load or store can reach.
  Operand makeReachable(Kind kind, Operand memory);
  /// The same memory, as only a register.
  Operand makeDirect(Operand memory);
  void access(Access access);
  bool pairWithLast(const Access &access);

  // A64Arithmetic.cpp
  void addNumber(Kind kind, Register result, Register input, int64_t value);
  /// `value` is an addend.
  void emitAddend(Opcode add, Opcode subtract, Kind kind, const Operand &result,
                  Register input, int64_t value);
  void emitShifted(Opcode opcode, Kind kind, const Operand &result,
                   const Operand &lhs, const Operand &rhs,
                   Shift shift = Shift::Lsl, unsigned distance = 0);
  void emitExtended(Opcode opcode, Kind kind, Register result,
                    ArrayRef<Operand> inputs);
  void computeLogical(Opcode opcode, Kind kind, const Operand &result,
                      const Operand &lhs, const Operand &rhs);
  void computeFloat(OpKind op, Kind kind, Register result, Register lhs,
                    Register rhs);
  void shift(Shift shift, Kind kind, Register result, const Operand &lhs,
             const Operand &rhs);
  void divide(OpKind op, Kind kind, Register result, Register lhs,
              Register rhs);

  const A64Target &target;
  /// The last instruction, unless its kind is Void.
  Access lastAccess;
};

} // namespace dexmlir::target::aarch64

#endif // DEXMLIR_LIB_TARGET_AARCH64_A64ASSEMBLER_H
