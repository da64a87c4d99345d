//===- Targets.cpp - Chooses a target by name -----------------------------===//

#include "dexmlir/Target/AArch64/AArch64.h"
#include "dexmlir/Target/X86_64/X86_64.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace dexmlir;
using namespace dexmlir::target;

Expected<std::unique_ptr<Target>> target::createTarget(StringRef name,
                                                       StringRef cpu) {
  llvm::Triple host(llvm::sys::getProcessTriple());
  llvm::Triple triple =
      name.empty() ? host : llvm::Triple(llvm::Triple::normalize(name));
  if (!triple.isOSLinux() && !triple.isOSUnknown())
    return llvm::createStringError("the target '" + name + "' is not Linux");
  if (cpu == "native") {
    if (triple.getArch() != host.getArch())
      return llvm::createStringError("'" + name + "' has no native CPU here");
    cpu = llvm::sys::getHostCPUName();
  }
  switch (triple.getArch()) {
  case llvm::Triple::aarch64:
    return aarch64::createTarget(cpu);
  case llvm::Triple::x86_64:
    return x86::createTarget(cpu);
  default:
    return llvm::createStringError("unknown target '" + name +
                                   "'; the targets are: aarch64, x86_64");
  }
}

void target::registerTargetPasses() {
  aarch64::registerPasses();
  x86::registerPasses();
}
