add_dexmlir_library(DexmlirHGraphTransforms MLIR
  BuildSSA.cpp
  MethodPass.cpp
  Passes.cpp
  PhiElimination.cpp
  PhiGraph.cpp
  PrintControlFlow.cpp
  Remarks.cpp
  Utils.cpp

  LINK
  DexmlirHGraphAnalysis
  DexmlirSupport
  MLIRPass
)
