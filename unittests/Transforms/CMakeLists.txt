add_dexmlir_unittest(TransformsTests MLIR
  SimplifyTests.cpp

  LINK
  DexmlirHGraphTransforms
)
