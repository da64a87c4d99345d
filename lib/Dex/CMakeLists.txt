# Debian's CMake package for libzip fails unless libzip's tools are installed.
find_library(LIBZIP_LIBRARY zip REQUIRED)
find_package(ZLIB REQUIRED)

add_dexmlir_library(DexmlirDex
  Archive.cpp
  CheckCodeSize.cpp
  CheckHeader.cpp
  CheckStructure.cpp
  CodeItem.cpp
  Container.cpp
  DebugInfo.cpp
  DexFile.cpp
  Instruction.cpp
  Names.cpp
  Values.cpp
  LINK LLVMSupport ${LIBZIP_LIBRARY} ZLIB::ZLIB)
