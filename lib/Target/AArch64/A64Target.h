//===- A64Target.h - The ARM64 target ---------------------------*- C++ -*-===//

#ifndef DEXMLIR_LIB_TARGET_AARCH64_A64TARGET_H
#define DEXMLIR_LIB_TARGET_AARCH64_A64TARGET_H

#include "Immediates.h"
#include "dexmlir/Target/Backend.h"

namespace dexmlir::target::aarch64 {

/// The assembler's own, so that it takes any operand without the scratch
/// register. They carry nothing into a call: the linker's thunks use them.
inline constexpr Register ip0{16}, ip1{17};
inline constexpr Register scratch{15}, lr{30}, sp{31};
inline constexpr Register floatScratch = getFloatRegister(31);

enum Opcode : uint16_t {
#define A64(Name, pattern) Name,
#include "Instructions.def"
};

class A64Machine final : public Machine {
public:
  A64Machine();

private:
  void constrain(Operation *op, Constraints &constraints) const override;
  bool isStoredDirectly(Operation *constant) const override;
  bool isComparedDirectly(Operation *constant) const override;
};

class A64Target final : public Target {
public:
  explicit A64Target(std::unique_ptr<Description> description);

  StringRef getName() const override { return "aarch64"; }
  unsigned getCpuLevel() const override { return hasAtomics ? 2 : 1; }
  const regalloc::Machine &getMachine() const override { return machine; }
  void addSimplifier(mlir::OpPassManager &pipeline) const override;
  std::unique_ptr<CodeGenerator>
  createCodeGenerator(bool keepListings) const override;

  /// Fills in LLVM's form of an instruction.
  void lower(const Instruction &instruction, const llvm::MCExpr *placeholder,
             llvm::MCContext &context, llvm::MCInst &result) const;
  unsigned getDwarfNumber(Register reg) const override;
  bool patch(unsigned type, uint8_t *field, int32_t distance) const override;

  /// Whether it has the atomic instructions of ARMv8.1.
  const bool hasAtomics;

private:
  unsigned getRegister(const Operand &operand, unsigned registerClass) const;

  A64Machine machine;
  /// LLVM's numbers: two for each Opcode, and a row for each view of the
  /// registers.
  std::vector<unsigned> opcodes, registers;
};

} // namespace dexmlir::target::aarch64

#endif // DEXMLIR_LIB_TARGET_AARCH64_A64TARGET_H
