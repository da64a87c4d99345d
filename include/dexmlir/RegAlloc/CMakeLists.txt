set(LLVM_TARGET_DEFINITIONS Passes.td)
mlir_tablegen(Passes.h.inc -gen-pass-decls -name RegAlloc)
add_public_tablegen_target(RegAllocPassesIncGen)
add_dependencies(dexmlir-headers RegAllocPassesIncGen)
