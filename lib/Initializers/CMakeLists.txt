add_dexmlir_library(DexmlirInitializers MLIR
  Interpreter.cpp
  Layout.cpp
  Preinitializer.cpp

  LINK
  DexmlirHGraphTransforms
  DexmlirImport
)
