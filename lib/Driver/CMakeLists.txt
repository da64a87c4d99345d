add_dexmlir_library(DexmlirToolchain
  Convert.cpp
  Files.cpp
  Link.cpp
  Messages.cpp
  Progress.cpp
  Toolchain.cpp

  LINK
  LLVMObject
  LLVMSupport
)

add_dexmlir_library(DexmlirDriver MLIR
  CommandLine.cpp
  Compile.cpp
  Debugging.cpp
  Depfile.cpp
  Inspector.cpp
  Options.cpp
  Pipelines.cpp
  Profiling.cpp
  Program.cpp
  ReadIR.cpp
  Reports.cpp
  ThreadId.cpp

  LINK
  DexmlirForecast
  DexmlirHGraphTransforms
  DexmlirImport
  DexmlirInitializers
  DexmlirObject
  DexmlirPictures
  DexmlirRegAlloc
  DexmlirTargets
  DexmlirToolchain
  LLVMRemarks
  MLIRPluginsLib
)
target_link_options(DexmlirDriver INTERFACE -Wl,--wrap=_ZN4llvm12get_threadidEv)

# MLIR allocates each op and block on its own.
find_library(MIMALLOC_LIBRARY mimalloc DOC "A faster malloc for the tools")
if(MIMALLOC_LIBRARY)
  target_link_libraries(DexmlirDriver INTERFACE ${MIMALLOC_LIBRARY})
endif()
