//===- X86Assembler.h - Instruction selection for x86-64 --------*- C++ -*-===//

#ifndef DEXMLIR_LIB_TARGET_X86_64_X86ASSEMBLER_H
#define DEXMLIR_LIB_TARGET_X86_64_X86ASSEMBLER_H

#include "X86Target.h"

namespace dexmlir::target::x86 {

/// The conditions of jcc, setcc and cmov. The lowest bit negates one.
// clang-format off
enum class Flags : uint8_t {
  Overflow, NoOverflow, Below, AboveOrEqual, Equal, NotEqual, BelowOrEqual,
  Above, Sign, NoSign, Parity, NoParity, Less, GreaterOrEqual, LessOrEqual,
  Greater, Always,
};
// clang-format on
constexpr Flags operator!(Flags flags) { return Flags(unsigned(flags) ^ 1); }

class X86Assembler final : public MacroAssembler {
public:
  X86Assembler(const X86Target &target, bool keepListings)
      : MacroAssembler(target, keepListings), target(target),
        isV3(target.isV3) {}

  // X86Assembler.cpp
  uint32_t getFrameSize(const Frame &frame) const override;
  void enterFrame(const Frame &frame) override;
  void leaveFrame(const Frame &frame) override;
  void jump(Label to) override { jump(Flags::Always, to); }
  void branch(const Comparison &comparison, Label to) override;
  void branchAcquiring(const Comparison &comparison, Label to) override {
    branch(comparison, to);
  }
  void call(const Operand &callee) override;
  void jumpFar(const Operand &to) override;
  void trap() override { emit(Int3, Kind::Int); }

  void move(Kind kind, const Operand &to, const Operand &from) override;
  void load(Kind kind, Register result, const Operand &memory,
            Ordering) override {
    move(kind, result, memory);
  }
  void store(Kind kind, const Operand &memory, const Operand &value,
             Ordering ordering) override;
  void probe(const Operand &memory) override {
    emit(Test, Kind::Int, memory, rax);
  }
  void probeStack(const Operand &memory) override;
  void getAddress(Kind kind, Register result, const Operand &memory) override;
  void fence(Ordering ordering) override;
  void publish() override {}
  void compareAndSet(Kind kind, Register result, const Operand &memory,
                     const Operand &expected, const Operand &value) override;
  void getAndUpdate(OpKind op, Kind kind, Register result,
                    const Operand &memory, const Operand &value) override;

  // X86Arithmetic.cpp
  void compute(OpKind op, Kind kind, Register result, Operand lhs,
               Operand rhs) override;
  void compute(OpKind op, Kind kind, Register result,
               const Operand &input) override;
  void compare(Kind kind, Register result, const Operand &lhs,
               const Operand &rhs, bool nanIsGreater) override;
  void convert(Kind to, Kind from, Register result,
               const Operand &input) override;
  void select(const Comparison &comparison, Kind kind, Register result,
              Operand ifTrue, Operand ifFalse) override;
  bool readsMemoryOperands() const override { return true; }
  bool readsMemoryOperand(OpKind op, Kind kind, Register result,
                          const Operand &lhs) const override;
  void update(OpKind op, Kind kind, const Operand &memory,
              const Operand &value) override;

  // X86Intrinsics.cpp
  void expand(hgraph::Intrinsic intrinsic, Kind kind, Register result,
              ArrayRef<Operand> inputs) override;

  // X86Vectors.cpp
  void moveVector(unsigned size, const Operand &to,
                  const Operand &from) override;
  void splat(Kind lane, Register result, Register input) override;
  void compute(LaneOperator op, Kind lane, Register result, Register lhs,
               Register rhs) override;
  void convertLanes(Kind to, Kind from, bool isUnsigned, Register result,
                    Register input) override;
  void getUpperHalf(unsigned size, Register result, Register input) override;
  void endVectors() override { emit(ZeroUpper, Kind::Int); }

private:
  // X86Assembler.cpp
  void lower(const Instruction &instruction, const llvm::MCExpr *placeholder,
             llvm::MCInst &result) override {
    target.lower(instruction, placeholder, result);
  }
  FixupType getFixupType(const Instruction &instruction, const Operand &operand,
                         const llvm::MCFixup &fixup, unsigned size) override;
  void emitBranch(const Branch &branch, bool isLong) override;
  unsigned getAddressRelocation() const override;

  /// The destination comes first. A wide `kind` selects the wide form.
  void emit(Opcode opcode, Kind kind, const Operand &first = {},
            const Operand &second = {}, const Operand &third = {},
            const Operand &fourth = {});
  void jump(Flags flags, Label to);
  static Operand getOperand(Flags flags) { return imm(unsigned(flags)); }
  /// Add, Sub, And, Or, Xor or Cmp, in its shortest form.
  void alu(Opcode opcode, Kind kind, const Operand &lhs, Operand rhs);
  /// These two leave the flags alone.
  void moveImmediate(Kind kind, Register to, const Operand &from);
  void moveKeepingFlags(Kind kind, Register to, const Operand &from);
  void storeImmediate(Kind kind, const Operand &memory, const Operand &value);
  /// The operand's register, or else a scratch register with its value.
  Register toRegister(Kind kind, const Operand &operand);
  /// Puts a floating-point immediate in memory, and a wide one in scratch.
  Operand makeEncodable(Kind kind, const Operand &operand);
  /// Compares. After floating point, Equal and NotEqual ignore NaN.
  Flags setFlags(const Comparison &comparison);
  void testBits(Kind kind, Operand lhs, Operand rhs);

  // X86Arithmetic.cpp
  void computeBitwise(Opcode opcode, Kind kind, Register result,
                      const Operand &lhs, const Operand &rhs);
  void add(Kind kind, Register result, const Operand &lhs, const Operand &rhs);
  void subtract(Kind kind, Register result, const Operand &lhs,
                const Operand &rhs);
  void multiply(Kind kind, Register result, const Operand &lhs,
                const Operand &rhs);
  void mask(Kind kind, Register result, const Operand &lhs, const Operand &rhs);
  void divide(OpKind op, Kind kind, const Operand &lhs, Operand rhs);
  void shift(Opcode opcode, Kind kind, Register result, const Operand &lhs,
             const Operand &rhs);
  void setToFlag(Register result, Flags flags);
  void selectByBranching(const Comparison &comparison, Kind kind,
                         Register result, const Operand &ifTrue,
                         const Operand &ifFalse);

  // X86Float.cpp
  void computeFloat(OpKind op, Kind kind, Register result, Operand lhs,
                    Operand rhs);
  void emitSse(Opcode opcode, Kind kind, Register result, const Operand &lhs,
               Operand rhs);
  void emitUnarySse(Opcode opcode, Kind kind, Register result, Register input,
                    const Operand &mode = {});
  void changeSign(OpKind op, Kind kind, Register result, Register input);
  void minOrMax(OpKind op, Kind kind, Register result, Register lhs,
                Register rhs);
  void truncate(Kind to, Kind from, Register result, Register input);

  // X86Intrinsics.cpp
  void countBits(Opcode opcode, Kind kind, Register result, Register input);
  void countZeros(bool leading, Kind kind, Register result, Register input);
  void reverseBits(Kind kind, Register value);

  // X86Vectors.cpp
  void emitLanes(Opcode opcode, Kind lane, Register result, Register lhs,
                 const Operand &rhs = {});
  void narrow(Kind to, Register result, Register input);

  const X86Target &target;
  const bool isV3;
};

} // namespace dexmlir::target::x86

#endif // DEXMLIR_LIB_TARGET_X86_64_X86ASSEMBLER_H
