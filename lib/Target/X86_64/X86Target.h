//===- X86Target.h - The x86-64 target --------------------------*- C++ -*-===//

#ifndef DEXMLIR_LIB_TARGET_X86_64_X86TARGET_H
#define DEXMLIR_LIB_TARGET_X86_64_X86TARGET_H

#include "dexmlir/Target/Backend.h"

namespace dexmlir::target::x86 {

// clang-format off
inline constexpr Register
    rax{0}, rcx{1}, rdx{2}, rbx{3}, rsp{4}, rbp{5}, rsi{6}, rdi{7},
    r8{8}, r9{9}, r10{10}, r11{11}, r12{12}, r13{13}, r14{14}, r15{15};
// clang-format on
inline constexpr Register scratch = r11;
inline constexpr Register floatScratch = getFloatRegister(15);

enum Opcode : uint8_t {
#define X86(Name, narrow, wide) Name,
#include "Instructions.def"
};

class X86Machine final : public Machine {
public:
  explicit X86Machine(bool isV3);

private:
  void constrain(Operation *op, Constraints &constraints) const override;
  void constrainIntrinsic(Operation *op, Constraints &constraints) const;
  void takeAnyForm(Operation *op, unsigned index,
                   Constraints &constraints) const;
  bool hasFusedMultiplyAdd() const override { return isV3; }
  bool isStoredDirectly(Operation *constant) const override;
  bool isComparedDirectly(Operation *constant) const override;

  bool isV3;
};

class X86Target final : public Target {
public:
  X86Target(std::unique_ptr<Description> description, bool isV3);

  StringRef getName() const override { return "x86_64"; }
  unsigned getCpuLevel() const override { return isV3 ? 3 : 2; }
  const regalloc::Machine &getMachine() const override { return machine; }
  void addSimplifier(mlir::OpPassManager &pipeline) const override;
  std::unique_ptr<CodeGenerator>
  createCodeGenerator(bool keepListings) const override;

  /// Fills in LLVM's form of an instruction.
  void lower(const Instruction &instruction, const llvm::MCExpr *placeholder,
             llvm::MCInst &result) const;
  unsigned getDwarfNumber(Register reg) const override;
  bool patch(unsigned type, uint8_t *field, int32_t distance) const override;

  /// Whether it has AVX2, BMI, LZCNT and FMA.
  const bool isV3;

private:
  enum Width : uint8_t { Bits64, Bits32, Bits16, Bits8, Bits128, Bits256 };
  unsigned getRegister(Register reg, Width width) const;
  unsigned getRegister(Register reg, unsigned registerClass) const;

  X86Machine machine;
  /// LLVM's numbers: four for each Opcode, and sixteen for each Width.
  std::vector<unsigned> opcodes, registers;
};

} // namespace dexmlir::target::x86

#endif // DEXMLIR_LIB_TARGET_X86_64_X86TARGET_H
