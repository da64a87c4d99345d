add_dexmlir_library(DexmlirHGraphAnalysis MLIR
  BlockFrequency.cpp
  CallSurvey.cpp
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
