add_dexmlir_library(DexmlirForecast MLIR
  Forecast.cpp
  ReadMethod.cpp
  TypeFlow.cpp

  LINK
  DexmlirHGraphTransforms
  DexmlirImport
  DexmlirProfile
)
