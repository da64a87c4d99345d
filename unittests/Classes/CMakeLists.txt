add_dexmlir_unittest(ClassesTests LinkingTest.cpp ResolutionTest.cpp
                     LINK DexmlirClasses)
