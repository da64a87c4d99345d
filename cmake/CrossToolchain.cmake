# Finds what it takes to link programs for ARM64. The tools compile for it regardless. Defines
#
#   DEXMLIR_HAS_AARCH64  whether the runtime and the core library are built for it; if so, also
#   AARCH64_ZLIB_DIR     the folder of its libz.a

option(DEXMLIR_ENABLE_AARCH64 "Also build the runtime and the core library for ARM64" ON)

set(DEXMLIR_HAS_AARCH64 OFF)
if(NOT DEXMLIR_ENABLE_AARCH64)
  return()
endif()

execute_process(
  COMMAND ${CMAKE_CXX_COMPILER} --target=aarch64-linux-gnu -print-file-name=libstdc++.a
  OUTPUT_VARIABLE cxx_library OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_path(AARCH64_ZLIB_DIR libz.a NO_DEFAULT_PATH
          PATHS /usr/lib/aarch64-linux-gnu ${user_cache}/dexmlir/aarch64)

if(NOT cxx_library MATCHES aarch64)
  message(WARNING "Programs cannot be linked for ARM64: that needs Clang and g++-aarch64-linux-gnu.")
elseif(NOT AARCH64_ZLIB_DIR)
  message(WARNING "Programs cannot be linked for ARM64: run utils/fetch-arm64-zlib, "
                  "or set AARCH64_ZLIB_DIR.")
else()
  set(DEXMLIR_HAS_AARCH64 ON)
endif()
