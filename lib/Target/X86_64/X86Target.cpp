//===- X86Target.cpp - The x86-64 target and its MCInsts ------------------===//

#include "X86Assembler.h"
#include "dexmlir/Target/X86_64/Passes.h"
#include "dexmlir/Target/X86_64/X86_64.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/MC/MCInst.h"

using namespace dexmlir;
using namespace dexmlir::target;
using namespace dexmlir::target::x86;
using llvm::MCOperand;

extern "C" void LLVMInitializeX86TargetInfo();
extern "C" void LLVMInitializeX86TargetMC();
namespace llvm::X86 {
bool optimizeInstFromVEX3ToVEX2(MCInst &instruction, const MCInstrDesc &form);
} // namespace llvm::X86

static constexpr unsigned kNumRegisters = 16;

static std::vector<std::string> getOpcodeNames(bool hasAvx) {
  struct Row {
    StringRef narrow, wide;
    bool isSse;
  };
  static constexpr Row rows[] = {
#define X86(Name, narrow, wide) {narrow, wide, false},
#define X86_SSE(Name, narrow, wide) {narrow, wide, true},
#include "Instructions.def"
  };
  std::vector<std::string> names;
  for (const Row &row : rows) {
    for (StringRef pattern : {row.narrow, row.wide}) {
      for (char form : {'r', 'm'}) {
        std::string name = (row.isSse && hasAvx ? "V" : "") + pattern.str();
        llvm::replace(name, '*', form);
        names.push_back(std::move(name));
      }
    }
  }
  return names;
}

static std::vector<std::string> getRegisterNames() {
  static constexpr StringRef legacy[][8] = {
      {"RAX", "RCX", "RDX", "RBX", "RSP", "RBP", "RSI", "RDI"},
      {"EAX", "ECX", "EDX", "EBX", "ESP", "EBP", "ESI", "EDI"},
      {"AX", "CX", "DX", "BX", "SP", "BP", "SI", "DI"},
      {"AL", "CL", "DL", "BL", "SPL", "BPL", "SIL", "DIL"},
  };
  static constexpr const char *suffixes[] = {"", "D", "W", "B"};
  std::vector<std::string> names;
  for (auto [row, suffix] : llvm::zip_equal(legacy, suffixes))
    for (unsigned number : llvm::seq(kNumRegisters))
      names.push_back(number < std::size(row)
                          ? row[number].str()
                          : "R" + std::to_string(number) + suffix);
  for (const char *prefix : {"XMM", "YMM"})
    for (unsigned number : llvm::seq(kNumRegisters))
      names.push_back(prefix + std::to_string(number));
  names.emplace_back("RIP");
  return names;
}

X86Target::X86Target(std::unique_ptr<Description> description, bool isV3)
    : Target(std::move(description)), isV3(isV3), machine(isV3),
      opcodes(getDescription().findOpcodes(getOpcodeNames(isV3))),
      registers(getDescription().findRegisters(getRegisterNames())) {}

Expected<std::unique_ptr<Target>> x86::createTarget(StringRef cpu) {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86TargetMC();
  auto description =
      Target::Description::create(llvm::Triple("x86_64-unknown-linux-gnu"),
                                  cpu.empty() ? "x86-64-v3" : cpu);
  if (!description)
    return description.takeError();
  const llvm::MCSubtargetInfo &subtarget = *(*description)->subtargetInfo;
  if (!subtarget.checkFeatures("+64bit,+sse4.2,+popcnt"))
    return llvm::createStringError("the CPU '" + cpu +
                                   "' is too old: the oldest is x86-64-v2");
  bool isV3 = subtarget.checkFeatures("+avx2,+bmi,+bmi2,+lzcnt,+fma");
  return std::make_unique<X86Target>(std::move(*description), isV3);
}

void X86Target::addSimplifier(mlir::OpPassManager &pipeline) const {
  pipeline.addPass(createSimplifyPass({.bmi = isV3}));
}

void x86::registerPasses() {
  mlir::registerPass([] { return createSimplifyPass(); });
}

std::unique_ptr<CodeGenerator>
X86Target::createCodeGenerator(bool keepListings) const {
  return target::createCodeGenerator(
      machine, std::make_unique<X86Assembler>(*this, keepListings));
}

unsigned X86Target::getRegister(Register reg, Width width) const {
  return reg == Register::None
             ? 0
             : registers[width * kNumRegisters + getEncoding(reg)];
}

/// The part of the register that belongs to LLVM's class.
unsigned X86Target::getRegister(Register reg, unsigned registerClass) const {
  const llvm::MCRegisterClass &members =
      getRegisterInfo().getRegClass(registerClass);
  if (isFloat(reg))
    return getRegister(
        reg, members.contains(getRegister(reg, Bits256)) ? Bits256 : Bits128);
  for (Width width : {Bits32, Bits16, Bits8})
    if (members.contains(getRegister(reg, width)))
      return getRegister(reg, width);
  return getRegister(reg, Bits64);
}

unsigned X86Target::getDwarfNumber(Register reg) const {
  return getRegisterInfo().getDwarfRegNum(
      getRegister(reg, isFloat(reg) ? Bits128 : Bits64),
      /*isEH=*/true);
}

void X86Target::lower(const Instruction &instruction,
                      const llvm::MCExpr *placeholder,
                      llvm::MCInst &result) const {
  constexpr unsigned kOperandsOfAddress = 5;
  ArrayRef<Operand> operands =
      ArrayRef(instruction.operands).take_while([](const Operand &operand) {
        return operand.form != Operand::Absent;
      });
  bool usesMemory = llvm::any_of(operands, std::mem_fn(&Operand::isMemory));
  result.setOpcode(opcodes[2 * instruction.opcode + usesMemory]);
  const llvm::MCInstrDesc &form = getInstrInfo().get(result.getOpcode());
  // An assembler that shortened a jump would falsify the stack maps.
  constexpr unsigned kDisp32Prefix = 1 << 13;
  if (form.isBranch() &&
      getInstrInfo().getName(result.getOpcode()).ends_with("_4"))
    result.setFlags(kDisp32Prefix);

  auto addRegister = [&](unsigned number) {
    result.addOperand(MCOperand::createReg(number));
  };
  auto add = [&](const Operand &operand) {
    if (operand.isRegister())
      return addRegister(getRegister(
          operand.base, unsigned(form.operands()[result.size()].RegClass)));
    bool hasLabel = operand.label != Label::None;
    MCOperand value = hasLabel ? MCOperand::createExpr(placeholder)
                               : MCOperand::createImm(operand.value);
    if (operand.isImmediate())
      return result.addOperand(value);

    Register base = operand.base, index = operand.index;
    if (base == Register::None && operand.scale == 0)
      std::swap(base, index);
    Width width = operand.wraps ? Bits32 : Bits64;
    bool isRelative =
        hasLabel && base == Register::None && index == Register::None;
    addRegister(isRelative ? registers.back() : getRegister(base, width));
    result.addOperand(MCOperand::createImm(1 << operand.scale));
    addRegister(getRegister(index, width));
    result.addOperand(value);
    addRegister(/*segment*/ 0);
  };

  // LLVM lists the destination of a two-address instruction twice.
  if (operands.size() + usesMemory * (kOperandsOfAddress - 1) <
      form.getNumOperands())
    add(operands.front());
  llvm::for_each(operands, add);
  // LLVM's assembler takes the shorter prefix, and our offsets must be its.
  llvm::X86::optimizeInstFromVEX3ToVEX2(result, form);
}
