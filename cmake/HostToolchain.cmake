# Clang compiles the project, since one Clang serves both targets. As C++23, MLIR's headers need a
# newer C++ library than Debian's, so it takes that of the GCC on the path. Defines
#
#   DEXMLIR_USE_GCC  the option that tells Clang so

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  message(FATAL_ERROR "dexmlir is built with Clang: configure with `cmake --preset default`")
endif()

find_program(DEXMLIR_GCC g++ REQUIRED DOC "The GCC whose C++ library is used")
execute_process(COMMAND ${DEXMLIR_GCC} -dumpversion OUTPUT_VARIABLE gcc_version
                OUTPUT_STRIP_TRAILING_WHITESPACE)
if(gcc_version VERSION_LESS 16)
  message(FATAL_ERROR "dexmlir needs GCC 16, but ${DEXMLIR_GCC} is ${gcc_version}")
endif()
execute_process(COMMAND ${DEXMLIR_GCC} -print-libgcc-file-name OUTPUT_VARIABLE libgcc
                OUTPUT_STRIP_TRAILING_WHITESPACE)
file(REAL_PATH ${libgcc} libgcc)
cmake_path(GET libgcc PARENT_PATH gcc_folder)

set(DEXMLIR_USE_GCC --gcc-install-dir=${gcc_folder})
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:${DEXMLIR_USE_GCC}>)
add_link_options(${DEXMLIR_USE_GCC})
