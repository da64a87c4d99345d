//===- Passes.h - The passes of the ARM64 target ----------------*- C++ -*-===//

#ifndef DEXMLIR_TARGET_AARCH64_PASSES_H
#define DEXMLIR_TARGET_AARCH64_PASSES_H

#include "mlir/Pass/Pass.h"

namespace dexmlir::target::aarch64 {

#define GEN_PASS_DECL
#include "dexmlir/Target/AArch64/Passes.h.inc"

} // namespace dexmlir::target::aarch64

#endif // DEXMLIR_TARGET_AARCH64_PASSES_H
