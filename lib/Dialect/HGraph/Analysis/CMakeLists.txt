add_dexmlir_library(DexmlirHGraphAnalysis MLIR
  Comparison.cpp
  ControlFlow.cpp
  DominatingFacts.cpp
  Induction.cpp
  ReferenceTypes.cpp
  SideEffects.cpp
  StaticConstants.cpp

  LINK
  DexmlirHGraph
)
