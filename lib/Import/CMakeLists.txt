add_dexmlir_library(DexmlirImport MLIR
  Calls.cpp
  Exceptions.cpp
  Importer.cpp
  Instructions.cpp
  Linkage.cpp
  Objects.cpp
  Profiling.cpp

  LINK
  DexmlirClasses
  DexmlirHGraph
  DexmlirHGraphAnalysis
  DexmlirProfile
)
