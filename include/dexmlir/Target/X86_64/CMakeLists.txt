set(LLVM_TARGET_DEFINITIONS Passes.td)
mlir_tablegen(Passes.h.inc -gen-pass-decls -name X86_64)
add_public_tablegen_target(X86_64PassesIncGen)
add_dependencies(dexmlir-headers X86_64PassesIncGen)
