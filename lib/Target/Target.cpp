//===- Target.cpp - A machine to compile for ------------------------------===//

#include "dexmlir/Target/Backend.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/MC/TargetRegistry.h"

using namespace dexmlir;
using namespace dexmlir::target;

void CompiledMethod::clear() {
  code.clear();
  alignment = 1;
  symbols.clear();
  relocations.clear();
  frameSize = 0;
  savedRegisters = 0;
  frameRules.clear();
  safepoints.clear();
  rootSlots.clear();
  positions.clear();
  listing.reset();
  sourceMap.reset();
}

Expected<std::unique_ptr<Target::Description>>
Target::Description::create(const llvm::Triple &triple, StringRef cpu) {
  auto result = std::make_unique<Description>();
  std::string problem;
  const llvm::Target *llvmTarget =
      llvm::TargetRegistry::lookupTarget(triple, problem);
  if (!llvmTarget)
    return llvm::createStringError(problem);
  // Given an unknown CPU, LLVM would print a warning and carry on.
  result->subtargetInfo.reset(
      llvmTarget->createMCSubtargetInfo(triple, "", ""));
  if (!result->subtargetInfo->isCPUStringValid(cpu))
    return llvm::createStringError("unknown CPU '" + cpu + "' for " +
                                   triple.getArchName());
  result->subtargetInfo.reset(
      llvmTarget->createMCSubtargetInfo(triple, cpu, ""));
  result->options.AsmVerbose = true;
  result->triple = triple;
  result->llvmTarget = llvmTarget;
  result->registerInfo.reset(llvmTarget->createMCRegInfo(triple));
  result->asmInfo.reset(llvmTarget->createMCAsmInfo(*result->registerInfo,
                                                    triple, result->options));
  result->instrInfo.reset(llvmTarget->createMCInstrInfo());
  return result;
}

static std::vector<unsigned>
findByName(ArrayRef<std::string> names, unsigned count,
           function_ref<StringRef(unsigned)> getName) {
  llvm::DenseMap<StringRef, unsigned> numbers(2 * names.size());
  for (StringRef name : names)
    numbers[name] = 0;
  for (unsigned number = 1; number < count; ++number)
    if (auto found = numbers.find(getName(number)); found != numbers.end())
      found->second = number;

  std::vector<unsigned> result;
  for (StringRef name : names) {
    result.push_back(numbers[name]);
    if (!result.back() && !name.empty())
      llvm::reportFatalInternalError("LLVM does not know " + name);
  }
  return result;
}

std::vector<unsigned>
Target::Description::findOpcodes(ArrayRef<std::string> names) const {
  return findByName(names, instrInfo->getNumOpcodes(),
                    [&](unsigned n) { return instrInfo->getName(n); });
}

std::vector<unsigned>
Target::Description::findRegisters(ArrayRef<std::string> names) const {
  return findByName(names, registerInfo->getNumRegs(),
                    [&](unsigned n) { return registerInfo->getName(n); });
}

CodeGenerator::~CodeGenerator() = default;

Target::Target(std::unique_ptr<Description> description)
    : description(std::move(description)) {}

Target::~Target() = default;

const llvm::Triple &Target::getTriple() const { return description->triple; }

const llvm::Target &Target::getLLVMTarget() const {
  return *description->llvmTarget;
}

const llvm::MCTargetOptions &Target::getOptions() const {
  return description->options;
}

const llvm::MCAsmInfo &Target::getAsmInfo() const {
  return *description->asmInfo;
}

const llvm::MCInstrInfo &Target::getInstrInfo() const {
  return *description->instrInfo;
}

const llvm::MCRegisterInfo &Target::getRegisterInfo() const {
  return *description->registerInfo;
}

const llvm::MCSubtargetInfo &Target::getSubtargetInfo() const {
  return *description->subtargetInfo;
}
