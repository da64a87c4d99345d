//===- X86_64.h - The x86-64 target -----------------------------*- C++ -*-===//

#ifndef DEXMLIR_TARGET_X86_64_X86_64_H
#define DEXMLIR_TARGET_X86_64_X86_64_H

#include "dexmlir/Target/Target.h"

namespace dexmlir::target::x86 {

/// The default CPU is x86-64-v3, and the oldest is x86-64-v2.
Expected<std::unique_ptr<Target>> createTarget(StringRef cpu);

/// Makes the passes of Passes.td known by name.
void registerPasses();

} // namespace dexmlir::target::x86

#endif // DEXMLIR_TARGET_X86_64_X86_64_H
