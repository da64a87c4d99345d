add_dexmlir_library(DexmlirTarget MLIR
  Arithmetic.cpp
  Assembler.cpp
  BlockLayout.cpp
  Checks.cpp
  Control.cpp
  Generator.cpp
  Heap.cpp
  Joining.cpp
  Listing.cpp
  Machine.cpp
  Safepoints.cpp
  SourceMap.cpp
  Target.cpp
  Vectors.cpp

  LINK
  DexmlirHGraphAnalysis
  DexmlirHGraphTransforms
  DexmlirRegAlloc
  LLVMMC
)

add_subdirectory(AArch64)
add_subdirectory(X86_64)

add_dexmlir_library(DexmlirTargets
  Targets.cpp

  LINK
  DexmlirAArch64
  DexmlirX86_64
  LLVMTargetParser
)
