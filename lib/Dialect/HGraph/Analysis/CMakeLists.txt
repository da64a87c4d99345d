add_dexmlir_library(DexmlirHGraphAnalysis MLIR
  AllocationSurvey.cpp
  BlockFrequency.cpp
  Comparison.cpp
  ControlFlow.cpp
  DominatingFacts.cpp
  Evaluation.cpp
  FieldSurvey.cpp
  Induction.cpp
  ReferenceTypes.cpp
  SideEffects.cpp

  LINK
  DexmlirHGraph
)
