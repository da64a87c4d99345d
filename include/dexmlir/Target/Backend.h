//===- Backend.h - What a target derives from -------------------*- C++ -*-===//

#ifndef DEXMLIR_TARGET_BACKEND_H
#define DEXMLIR_TARGET_BACKEND_H

#include "dexmlir/RegAlloc/Machine.h"
#include "dexmlir/Target/MacroAssembler.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/TargetParser/Triple.h"

namespace dexmlir::target {

struct Target::Description {
  /// LLVM's target must have been initialized.
  static Expected<std::unique_ptr<Description>>
  create(const llvm::Triple &triple, StringRef cpu);

  /// LLVM installs no header with its opcodes and registers, so they are found
  /// by name. A name that LLVM lacks is a bug, and fatal; an empty one gives 0.
  std::vector<unsigned> findOpcodes(ArrayRef<std::string> names) const;
  std::vector<unsigned> findRegisters(ArrayRef<std::string> names) const;

  llvm::Triple triple;
  const llvm::Target *llvmTarget = nullptr;
  llvm::MCTargetOptions options;
  std::unique_ptr<llvm::MCRegisterInfo> registerInfo;
  std::unique_ptr<llvm::MCAsmInfo> asmInfo;
  std::unique_ptr<llvm::MCInstrInfo> instrInfo;
  std::unique_ptr<llvm::MCSubtargetInfo> subtargetInfo;
};

/// The op that defines the value, if it is a constant, class or string.
inline Operation *getConstantLike(Value value) {
  Operation *op = value.getDefiningOp();
  return op && hgraph::isConstantLike(op) ? op : nullptr;
}

inline constexpr Register kFirstEightFloats[] = {
    getFloatRegister(0), getFloatRegister(1), getFloatRegister(2),
    getFloatRegister(3), getFloatRegister(4), getFloatRegister(5),
    getFloatRegister(6), getFloatRegister(7)};

/// The roles of a target's registers.
struct Convention {
  ArrayRef<Register> generalArguments, floatArguments;
  Register generalResult, floatResult;
  Register stackPointer, thread;
  Register scratch, floatScratch;
  /// It passes no argument, and a call destroys it.
  Register callTemp;
  uint64_t allocatable, calleeSaved;
};

/// The calling convention, and the constraints of the ops that the shared code
/// generator expands.
class Machine : public regalloc::Machine {
public:
  using Constraints = regalloc::Constraints;

  explicit Machine(const Convention &convention);

  void getParameterPlaces(hgraph::MethodOp method,
                          SmallVectorImpl<hgraph::Place> &places) const final;
  void getConstraints(Operation *op, Constraints &constraints) const final;

  /// The C function that does all of an op's work, if there is one.
  std::optional<abi::EntryPoint> getLeafFunction(Operation *op) const;

  const Convention convention;

protected:
  /// Amends the constraints of an op from Add to Intrinsic, of `hgraph.if` or
  /// of an atomic update. Those of a division by a constant and of an address
  /// are already set.
  virtual void constrain(Operation *op, Constraints &constraints) const = 0;
  virtual bool hasFusedMultiplyAdd() const { return true; }
  /// Whether a constant, class or string is best stored, or compared with, as
  /// an immediate.
  virtual bool isStoredDirectly(Operation *constant) const = 0;
  virtual bool isComparedDirectly(Operation *constant) const = 0;

  static hgraph::Place getPlace(Register reg) {
    return hgraph::Place::getRegister(unsigned(reg));
  }

private:
  void constrainCall(Operation *op, unsigned firstArgument,
                     Constraints &constraints) const;
  void constrainAccess(Operation *op, Constraints &constraints) const;
  hgraph::Place getResultPlace(Value value) const;
};

/// The shared code generator.
std::unique_ptr<CodeGenerator>
createCodeGenerator(const Machine &machine,
                    std::unique_ptr<MacroAssembler> assembler);

} // namespace dexmlir::target

#endif // DEXMLIR_TARGET_BACKEND_H
