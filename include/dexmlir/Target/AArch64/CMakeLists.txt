set(LLVM_TARGET_DEFINITIONS Passes.td)
mlir_tablegen(Passes.h.inc -gen-pass-decls -name AArch64)
add_public_tablegen_target(AArch64PassesIncGen)
add_dependencies(dexmlir-headers AArch64PassesIncGen)
