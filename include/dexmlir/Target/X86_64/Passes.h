//===- Passes.h - The passes of the x86-64 target ---------------*- C++ -*-===//

#ifndef DEXMLIR_TARGET_X86_64_PASSES_H
#define DEXMLIR_TARGET_X86_64_PASSES_H

#include "mlir/Pass/Pass.h"

namespace dexmlir::target::x86 {

#define GEN_PASS_DECL
#include "dexmlir/Target/X86_64/Passes.h.inc"

} // namespace dexmlir::target::x86

#endif // DEXMLIR_TARGET_X86_64_PASSES_H
