//===- Passes.cpp - Registers the allocator's passes ----------------------===//

#include "dexmlir/RegAlloc/Passes.h"

namespace dexmlir::regalloc {
#define GEN_PASS_REGISTRATION
#include "dexmlir/RegAlloc/Passes.h.inc"

void registerPasses() { registerRegAllocPasses(); }
} // namespace dexmlir::regalloc
