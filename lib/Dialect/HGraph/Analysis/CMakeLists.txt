add_dexmlir_library(DexmlirHGraphAnalysis MLIR
  Comparison.cpp
  ControlFlow.cpp
  DominatingFacts.cpp
  ReferenceTypes.cpp
  StaticConstants.cpp

  LINK
  DexmlirHGraph
)
