add_dexmlir_library(DexmlirSupport Counter.cpp LINK LLVMSupport)
