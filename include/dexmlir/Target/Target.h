//===- Target.h - A machine to compile for ----------------------*- C++ -*-===//

#ifndef DEXMLIR_TARGET_TARGET_H
#define DEXMLIR_TARGET_TARGET_H

#include "dexmlir/Target/CompiledMethod.h"
#include "llvm/Support/LogicalResult.h"

namespace llvm {
class MCAsmInfo;
class MCExpr;
class MCInstrInfo;
class MCRegisterInfo;
class MCStreamer;
class MCSubtargetInfo;
class MCTargetOptions;
class Target;
class Triple;
} // namespace llvm

namespace mlir {
class OpPassManager;
} // namespace mlir

namespace dexmlir::hgraph {
class MethodOp;
} // namespace dexmlir::hgraph

namespace dexmlir::regalloc {
class Machine;
} // namespace dexmlir::regalloc

namespace dexmlir::target {

enum class Register : uint8_t;

/// Turns methods into machine code. Each thread needs its own, and should keep
/// it: it reuses its storage.
class CodeGenerator {
public:
  virtual ~CodeGenerator();

  /// `method` is allocated for this target. Reports a diagnostic if it names
  /// what does not resolve.
  virtual llvm::LogicalResult compile(hgraph::MethodOp method,
                                      CompiledMethod &result) = 0;
  /// The code of a native or abstract method; see BodilessMethod.
  virtual void compileThunk(const Method *method, CompiledMethod &result) = 0;

  virtual void compileShim(const symbols::Shim &shim,
                           CompiledMethod &result) = 0;

  /// Whether `compile` also makes a SourceMap.
  bool mapsSource = false;
};

/// Immutable, so that all threads can share it.
class Target {
public:
  virtual ~Target();

  /// The value of the module's `hgraph.target`, such as "x86_64".
  virtual StringRef getName() const = 0;
  /// For abi::Image.
  virtual unsigned getCpuLevel() const { return 1; }
  virtual unsigned getDwarfNumber(Register reg) const = 0;

  /// Fills in a relative relocation. Fails if it is of another type, or if the
  /// distance is out of its reach.
  virtual bool patch(unsigned type, uint8_t *field, int32_t distance) const = 0;

  /// The registers and constraints, for the register allocator.
  virtual const regalloc::Machine &getMachine() const = 0;
  /// Adds the target's simplifier to a pipeline on methods.
  virtual void addSimplifier(mlir::OpPassManager &pipeline) const = 0;
  virtual std::unique_ptr<CodeGenerator>
  createCodeGenerator(bool keepListings = false) const = 0;

  /// Streams all the code of a method that has a listing, as instructions with
  /// labels and comments. `reach` is called with each offset that starts a
  /// line, before that line: the moment for CFI and line directives.
  void
  emitListing(const CompiledMethod &method, llvm::MCStreamer &streamer,
              function_ref<const llvm::MCExpr *(unsigned symbol)> getAddress,
              function_ref<void(uint32_t offset)> reach) const;

  const llvm::Triple &getTriple() const;
  const llvm::Target &getLLVMTarget() const;
  const llvm::MCTargetOptions &getOptions() const;
  const llvm::MCAsmInfo &getAsmInfo() const;
  const llvm::MCInstrInfo &getInstrInfo() const;
  const llvm::MCRegisterInfo &getRegisterInfo() const;
  const llvm::MCSubtargetInfo &getSubtargetInfo() const;

  /// LLVM's description of the machine.
  struct Description;
  const Description &getDescription() const { return *description; }

protected:
  explicit Target(std::unique_ptr<Description> description);

private:
  std::unique_ptr<Description> description;
};

/// `name` is an architecture or a triple, and the host's if empty. `cpu` is one
/// of LLVM's names or "native", and the target's default if empty. It is in the
/// library DexmlirTargets.
Expected<std::unique_ptr<Target>> createTarget(StringRef name, StringRef cpu);

/// Makes the passes of all targets known by name.
void registerTargetPasses();

} // namespace dexmlir::target

#endif // DEXMLIR_TARGET_TARGET_H
