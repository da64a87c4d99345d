add_dexmlir_library(DexmlirX86_64 MLIR
  Simplify.cpp
  X86Arithmetic.cpp
  X86Assembler.cpp
  X86Float.cpp
  X86Intrinsics.cpp
  X86Machine.cpp
  X86Target.cpp
  X86Vectors.cpp

  LINK
  DexmlirTarget
  LLVMX86Desc
  LLVMX86Info
)
