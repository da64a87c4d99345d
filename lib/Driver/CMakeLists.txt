add_dexmlir_library(DexmlirToolchain
  Convert.cpp
  Toolchain.cpp

  LINK
  LLVMSupport
)
