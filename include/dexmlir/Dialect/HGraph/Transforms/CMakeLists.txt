set(LLVM_TARGET_DEFINITIONS Passes.td)
mlir_tablegen(Passes.h.inc -gen-pass-decls -name HGraph)
add_public_tablegen_target(HGraphPassesIncGen)
add_dependencies(dexmlir-headers HGraphPassesIncGen)
