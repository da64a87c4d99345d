add_dexmlir_unittest(DexTests DexTest.cpp LINK DexmlirDex)
