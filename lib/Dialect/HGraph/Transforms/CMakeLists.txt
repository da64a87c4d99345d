add_dexmlir_library(DexmlirHGraphTransforms MLIR
  MethodPass.cpp
  Passes.cpp
  PhiElimination.cpp
  Utils.cpp

  LINK
  DexmlirHGraphAnalysis
  DexmlirSupport
  MLIRPass
)
