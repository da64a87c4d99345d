//===- A64Target.cpp - The ARM64 target and its MCInsts -------------------===//

#include "A64Assembler.h"
#include "dexmlir/Target/AArch64/AArch64.h"
#include "dexmlir/Target/AArch64/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInst.h"
#include "llvm/Support/Endian.h"

using namespace dexmlir;
using namespace dexmlir::target;
using namespace dexmlir::target::aarch64;
using namespace llvm::ELF;
using llvm::MCOperand;

extern "C" void LLVMInitializeAArch64TargetInfo();
extern "C" void LLVMInitializeAArch64TargetMC();

/// The rows of the register table. The last column is the zero register.
static constexpr StringRef kGeneralViews = "XW", kViews = "XWDSBQ";
static constexpr unsigned kZeroColumn = 32, kNumColumns = 33;

static std::vector<std::string> getOpcodeNames() {
  static constexpr StringRef patterns[] = {
#define A64(Name, pattern) pattern,
#include "Instructions.def"
  };
  std::vector<std::string> names;
  for (StringRef pattern : patterns) {
    for (bool isWide : {false, true}) {
      std::string &name = names.emplace_back(pattern);
      llvm::replace(name, '*', isWide ? 'X' : 'W');
      llvm::replace(name, '#', isWide ? 'D' : 'S');
    }
  }
  return names;
}

static std::vector<std::string> getRegisterNames() {
  std::vector<std::string> names;
  for (char view : kViews) {
    for (unsigned number : llvm::seq(kZeroColumn))
      names.push_back(view + std::to_string(number));
    names.emplace_back();
  }
  llvm::copy(ArrayRef{"FP", "LR", "SP", "XZR"}, &names[29]);
  llvm::copy(ArrayRef{"WSP", "WZR"}, &names[kNumColumns + 31]);
  return names;
}

A64Target::A64Target(std::unique_ptr<Description> description)
    : Target(std::move(description)),
      hasAtomics(getSubtargetInfo().checkFeatures("+lse")),
      opcodes(getDescription().findOpcodes(getOpcodeNames())),
      registers(getDescription().findRegisters(getRegisterNames())) {}

Expected<std::unique_ptr<Target>> aarch64::createTarget(StringRef cpu) {
  LLVMInitializeAArch64TargetInfo();
  LLVMInitializeAArch64TargetMC();
  auto description = Target::Description::create(
      llvm::Triple("aarch64-unknown-linux-gnu"), cpu.empty() ? "generic" : cpu);
  if (!description)
    return description.takeError();
  return std::make_unique<A64Target>(std::move(*description));
}

void A64Target::addSimplifier(mlir::OpPassManager &pipeline) const {
  pipeline.addPass(createSimplifyPass());
}

void aarch64::registerPasses() {
  mlir::registerPass([] { return createSimplifyPass(); });
}

std::unique_ptr<CodeGenerator>
A64Target::createCodeGenerator(bool keepListings) const {
  return target::createCodeGenerator(
      machine, std::make_unique<A64Assembler>(*this, keepListings));
}

/// The view of the register, or of zero, that belongs to LLVM's class.
unsigned A64Target::getRegister(const Operand &operand,
                                unsigned registerClass) const {
  assert(operand.base != Register::None || operand.isNumber(0));
  bool isZero = operand.isImmediate();
  unsigned index = isZero ? kZeroColumn : getEncoding(operand.base);
  if (!isZero && isFloat(operand.base))
    index += kGeneralViews.size() * kNumColumns;
  for (; index < registers.size(); index += kNumColumns)
    if (getRegisterInfo().getRegClass(registerClass).contains(registers[index]))
      return registers[index];
  llvm::reportFatalInternalError("an ARM64 instruction has the wrong register");
}

unsigned A64Target::getDwarfNumber(Register reg) const {
  constexpr unsigned kFirstVector = 64;
  return getEncoding(reg) + (isFloat(reg) ? kFirstVector : 0);
}

void A64Target::lower(const Instruction &instruction,
                      const llvm::MCExpr *placeholder, llvm::MCContext &context,
                      llvm::MCInst &result) const {
  // AArch64::S_LO12, from a header that LLVM does not install.
  constexpr uint16_t kLow12Bits = 0x121;
  result.setOpcode(opcodes[instruction.opcode]);
  const llvm::MCInstrDesc &form = getInstrInfo().get(result.getOpcode());
  auto isComplete = [&] { return result.size() == form.getNumOperands(); };

  auto add = [&](const Operand &operand) {
    // LLVM lists a register twice if it is both read and written.
    int tied = form.getOperandConstraint(result.size(), llvm::MCOI::TIED_TO);
    if (tied >= 0)
      result.addOperand(result.getOperand(tied));
    const llvm::MCOperandInfo &info = form.operands()[result.size()];
    if (info.RegClass >= 0)
      result.addOperand(
          MCOperand::createReg(getRegister(operand, info.RegClass)));
    else if (operand.label == Label::None)
      result.addOperand(MCOperand::createImm(operand.value));
    else if (info.OperandType == llvm::MCOI::OPERAND_PCREL)
      result.addOperand(MCOperand::createExpr(placeholder));
    else
      result.addOperand(MCOperand::createExpr(
          llvm::MCSpecifierExpr::create(placeholder, kLow12Bits, context)));
  };

  for (const Operand &operand : instruction.operands) {
    if (operand.form == Operand::Absent)
      break;
    add(operand);
    if (operand.index != Register::None) {
      add(operand.index);
      add(/*isSigned=*/imm(false));
      add(imm(operand.scale != 0));
    } else if (operand.isMemory() && !isComplete()) {
      add(operand);
    }
  }
  assert(isComplete());
}

//===----------------------------------------------------------------------===//
// Relocations
//===----------------------------------------------------------------------===//

A64Assembler::FixupType
A64Assembler::getFixupType(const Instruction &instruction,
                           const Operand &operand, const llvm::MCFixup &,
                           unsigned) {
  static constexpr uint16_t accesses[] = {
      R_AARCH64_LDST8_ABS_LO12_NC, R_AARCH64_LDST16_ABS_LO12_NC,
      R_AARCH64_LDST32_ABS_LO12_NC, R_AARCH64_LDST64_ABS_LO12_NC};
  switch (Opcode(instruction.opcode / 2)) {
  case B:
    return {R_AARCH64_JUMP26, 0, true};
  case Bl:
    return {R_AARCH64_CALL26, 0, true};
  case BCond:
  case Cbz:
  case Cbnz:
    return {R_AARCH64_CONDBR19, 0, true};
  case Tbz:
  case Tbnz:
    return {R_AARCH64_TSTBR14, 0, true};
  case Adrp:
    return {R_AARCH64_ADR_PREL_PG_HI21, 0, false};
  case AddImm:
    return {R_AARCH64_ADD_ABS_LO12_NC, 0, false};
  default:
    return {accesses[operand.scale], 0, false};
  }
}

bool A64Target::patch(unsigned type, uint8_t *field, int32_t distance) const {
  using namespace llvm::support::endian;
  bool isFar = type == R_AARCH64_JUMP26 || type == R_AARCH64_CALL26;
  if (!isFar && type != R_AARCH64_CONDBR19 && type != R_AARCH64_TSTBR14)
    return false;
  unsigned width = isFar ? 26 : type == R_AARCH64_CONDBR19 ? 19 : 14;
  int32_t instructions = distance / kInstructionSize;
  if (!llvm::isIntN(width, instructions))
    return false;
  uint32_t bits = instructions & llvm::maskTrailingOnes<uint32_t>(width);
  write32le(field, read32le(field) | bits << (isFar ? 0 : 5));
  return true;
}

unsigned A64Assembler::getAddressRelocation() const { return R_AARCH64_ABS32; }
