add_dexmlir_library(DexmlirAArch64 MLIR
  A64Arithmetic.cpp
  A64Control.cpp
  A64Frames.cpp
  A64Machine.cpp
  A64Memory.cpp
  A64Target.cpp
  A64Vectors.cpp
  Immediates.cpp
  Simplify.cpp

  LINK
  DexmlirTarget
  LLVMAArch64Desc
  LLVMAArch64Info
)
