add_dexmlir_library(DexmlirToolchain
  Convert.cpp
  Link.cpp
  Toolchain.cpp

  LINK
  LLVMSupport
)

add_dexmlir_library(DexmlirDriver MLIR
  Compile.cpp
  Options.cpp
  Pipelines.cpp
  Program.cpp
  Reports.cpp

  LINK
  DexmlirHGraphTransforms
  DexmlirImport
  DexmlirObject
  DexmlirRegAlloc
  DexmlirTargets
  DexmlirToolchain
)
set_source_files_properties(Options.cpp PROPERTIES
                            COMPILE_DEFINITIONS DEXMLIR_VERSION="${PROJECT_VERSION}")
