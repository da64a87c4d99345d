//===- AArch64.h - The ARM64 target -----------------------------*- C++ -*-===//

#ifndef DEXMLIR_TARGET_AARCH64_AARCH64_H
#define DEXMLIR_TARGET_AARCH64_AARCH64_H

#include "dexmlir/Target/Target.h"

namespace dexmlir::target::aarch64 {

/// The default CPU is any with ARMv8.0.
Expected<std::unique_ptr<Target>> createTarget(StringRef cpu);

/// Makes the passes of Passes.td known by name.
void registerPasses();

} // namespace dexmlir::target::aarch64

#endif // DEXMLIR_TARGET_AARCH64_AARCH64_H
