cmake_minimum_required(VERSION 4.4)
project(dexmlir VERSION 0.2.0 DESCRIPTION "An optimizing compiler for dex, on MLIR"
        LANGUAGES C CXX ASM)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)

# The tools find the core library and the runtime here, relative to themselves.
set(DEXMLIR_SUPPORT_DIR ${PROJECT_BINARY_DIR}/lib/dexmlir)

add_compile_options(-Wall -Wextra -Wno-unused-parameter -fno-exceptions
                    -ffunction-sections -fdata-sections)
include_directories(${PROJECT_SOURCE_DIR}/include)

include(HostToolchain)
include(DexmlirLLVM)
include(Sanitizers)
include(AddDexmlir)
include(Documentation)
include(CoreLibrary)
include(CrossToolchain)

add_subdirectory(include/dexmlir)
add_subdirectory(lib)
add_subdirectory(tools)
add_subdirectory(utils/dex-inspect)
if(DEXMLIR_SANITIZERS MATCHES "fuzzer")
  add_subdirectory(utils/fuzzers)
endif()
if(DEXMLIR_HAS_CORE_LIBRARY)
  add_subdirectory(runtime)
  include(CompileCoreLibrary)
endif()
add_subdirectory(unittests)
add_subdirectory(test)
include(Install)
