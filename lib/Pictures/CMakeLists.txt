add_dexmlir_library(DexmlirPictures MLIR
  DrawControlFlow.cpp
  DrawIntervals.cpp
  Labels.cpp

  LINK
  DexmlirRegAlloc
)
