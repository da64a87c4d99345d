add_dexmlir_library(DexmlirHGraph MLIR
  Allocation.cpp
  Builder.cpp
  ClassOps.cpp
  ClassTableText.cpp
  Constants.cpp
  Dialect.cpp
  Intrinsics.cpp
  OpPool.cpp
  Ops.cpp
  OpSyntax.cpp
  SourceLines.cpp
  Syntax.cpp
  Vectors.cpp
  Verify.cpp

  LINK
  DexmlirClasses
  MLIRControlFlowInterfaces
  MLIRIR
  MLIRSideEffectInterfaces
)
