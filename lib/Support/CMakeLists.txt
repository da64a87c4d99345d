add_dexmlir_library(DexmlirSupport Counter.cpp Version.cpp LINK LLVMSupport)
set_source_files_properties(Version.cpp PROPERTIES
                            COMPILE_DEFINITIONS DEXMLIR_VERSION="${PROJECT_VERSION}")
