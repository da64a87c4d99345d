# The runtime that every program links: one libdexrt.a for each target.

find_package(ZLIB REQUIRED)
dexmlir_disable_sanitizers()

# add_dexmlir_runtime(ARCH [OPTION...]), with the options that make the compiler
# generate code for ARCH.
function(add_dexmlir_runtime arch)
  file(GLOB sources CONFIGURE_DEPENDS
       vm/*.cpp heap/*.cpp jni/*.cpp natives/*.cpp arch/*.cpp
       arch/${arch}/*.cpp arch/${arch}/*.S)
  if(NOT sources)
    return()
  endif()
  set(target dexrt-${arch})
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC . arch arch/${arch})
  target_include_directories(${target} SYSTEM PRIVATE ${DEXMLIR_JDK_HOME}/include
                             ${DEXMLIR_JDK_HOME}/include/linux)
  # Objects are read through whatever type their layout has.
  target_compile_options(${target} PRIVATE ${ARGN} -fno-pic -fno-rtti -fsigned-char
                         -fno-strict-aliasing -fno-stack-protector -ffp-contract=off)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME dexrt
                        ARCHIVE_OUTPUT_DIRECTORY ${DEXMLIR_SUPPORT_DIR}/${arch})
  set_property(GLOBAL APPEND PROPERTY DEXMLIR_TEST_DEPENDS ${target})
endfunction()

configure_file(gdb_support.py ${DEXMLIR_SUPPORT_DIR}/gdb.py COPYONLY)

add_dexmlir_runtime(x86_64 -mpopcnt)
if(DEXMLIR_HAS_AARCH64)
  # With no folder named, Clang finds the cross compiler's C++ library.
  add_dexmlir_runtime(aarch64 --target=aarch64-linux-gnu
                      $<$<COMPILE_LANGUAGE:CXX>:--gcc-install-dir=>)
endif()
