# Compiles the core library with our own compiler, and tells dexc how to link.

set(DEXMLIR_CORE_OPT -O2 CACHE STRING "The options that the core library is compiled with")

file(CREATE_LINK ${CMAKE_CXX_COMPILER} ${DEXMLIR_SUPPORT_DIR}/c++ SYMBOLIC)
# The functions that the runtime finds by name, in the linker's format.
file(CONFIGURE OUTPUT ${DEXMLIR_SUPPORT_DIR}/jni.symbols CONTENT "{ Java_*; JNI_*; };\n")

# add_dexmlir_core(TARGET ARCH [OPTION...]), with the options that make the C++
# compiler link for ARCH.
function(add_dexmlir_core target arch)
  set(folder ${DEXMLIR_SUPPORT_DIR}/${arch})
  string(JOIN "\n" common ${ARGN} -fuse-ld=lld -Wl,--gc-sections -Wl,--eh-frame-hdr -lz -lm
         -lpthread)
  # Neither kind of program is a PIE: addresses must fit 32 bits.
  file(CONFIGURE OUTPUT ${folder}/link.options CONTENT "${common}\n-static\n")
  # A shared library may be kept beside the program.
  string(JOIN "\n" dynamic -no-pie -static-libstdc++ -static-libgcc -Wl,-rpath,$ORIGIN)
  file(CONFIGURE OUTPUT ${folder}/link-dynamic.options CONTENT "${common}\n${dynamic}\n")

  separate_arguments(options UNIX_COMMAND "${DEXMLIR_CORE_OPT}")
  add_custom_command(
    OUTPUT ${folder}/core.o
    COMMAND dex-translate --target=${arch} ${options} ${DEXMLIR_CORE_FILES} -o ${folder}/core.o
    DEPENDS dex-translate dexmlir-core-dex ${DEXMLIR_CORE_FILES}
    COMMENT "Compiling the core library for ${arch}"
    VERBATIM)
  add_custom_target(${target} ALL DEPENDS ${folder}/core.o)
  add_dependencies(${target} dexrt-${arch})
  set_property(GLOBAL APPEND PROPERTY DEXMLIR_TEST_DEPENDS ${target})
endfunction()

add_dexmlir_core(dexmlir-core x86_64 ${DEXMLIR_USE_GCC})
if(DEXMLIR_HAS_AARCH64)
  add_dexmlir_core(dexmlir-core-aarch64 aarch64 --target=aarch64-linux-gnu)
  file(COPY ${AARCH64_ZLIB_DIR}/libz.a DESTINATION ${DEXMLIR_SUPPORT_DIR}/aarch64)
endif()
