add_dexmlir_library(DexmlirTarget MLIR
  Arithmetic.cpp
  Assembler.cpp
  BlockLayout.cpp
  Checks.cpp
  Control.cpp
  Generator.cpp
  Heap.cpp
  Listing.cpp
  Machine.cpp
  Safepoints.cpp
  Target.cpp

  LINK
  DexmlirHGraphAnalysis
  DexmlirRegAlloc
  LLVMMC
)

add_subdirectory(X86_64)

add_dexmlir_library(DexmlirTargets
  Targets.cpp

  LINK
  DexmlirX86_64
  LLVMTargetParser
)
