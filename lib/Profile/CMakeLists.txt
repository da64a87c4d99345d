add_dexmlir_library(DexmlirProfile
  Profile.cpp

  LINK
  DexmlirClasses
)
