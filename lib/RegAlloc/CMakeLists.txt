add_dexmlir_library(DexmlirRegAlloc MLIR
  MoveSequencer.cpp

  LINK
  DexmlirHGraphTransforms
)
