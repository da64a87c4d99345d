//===- Passes.h - Register allocation ---------------------------*- C++ -*-===//

#ifndef DEXMLIR_REGALLOC_PASSES_H
#define DEXMLIR_REGALLOC_PASSES_H

#include "mlir/Pass/Pass.h"

namespace dexmlir::regalloc {

#define GEN_PASS_DECL
#include "dexmlir/RegAlloc/Passes.h.inc"

/// Makes the passes of Passes.td known by name.
void registerPasses();

} // namespace dexmlir::regalloc

#endif // DEXMLIR_REGALLOC_PASSES_H
