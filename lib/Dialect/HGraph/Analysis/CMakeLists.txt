add_dexmlir_library(DexmlirHGraphAnalysis MLIR
  BlockFrequency.cpp
  CodeSurvey.cpp
  Comparison.cpp
  ControlFlow.cpp
  DominatingFacts.cpp
  Induction.cpp
  ReferenceTypes.cpp
  SideEffects.cpp

  LINK
  DexmlirHGraph
)
