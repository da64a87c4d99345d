add_dexmlir_library(DexmlirHGraphAnalysis MLIR
  ControlFlow.cpp

  LINK
  DexmlirHGraph
)
