add_dexmlir_library(DexmlirObject
  AssemblyOutput.cpp
  ClassMetadata.cpp
  CodeInfoEncoder.cpp
  ElfOutput.cpp
  ImageBuilder.cpp
  LineTable.cpp
  ObjectWriter.cpp
  StaticObjects.cpp
  SymbolNames.cpp
  UnwindTable.cpp

  LINK
  DexmlirClasses
  DexmlirSupport
  DexmlirTarget
  LLVMMC
)
