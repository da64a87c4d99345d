# Compiles the core library with our own compiler, and tells dexc how to link.

set(DEXMLIR_CORE_OPT -O0 CACHE STRING "The options that the core library is compiled with")

add_custom_target(dexmlir-core ALL)
set_property(GLOBAL APPEND PROPERTY DEXMLIR_TEST_DEPENDS dexmlir-core)
file(CREATE_LINK ${CMAKE_CXX_COMPILER} ${DEXMLIR_SUPPORT_DIR}/c++ SYMBOLIC)

# add_dexmlir_core(ARCH [OPTION...]), with the options that make the C++ compiler
# link for ARCH.
function(add_dexmlir_core arch)
  set(folder ${DEXMLIR_SUPPORT_DIR}/${arch})
  # A static program starts soonest, and is no PIE: addresses must fit 32 bits.
  string(JOIN "\n" link_options ${ARGN} -fuse-ld=lld -static -Wl,--gc-sections
         -Wl,--eh-frame-hdr -lz -lm -lpthread "")
  file(CONFIGURE OUTPUT ${folder}/link.options CONTENT "${link_options}")

  separate_arguments(options UNIX_COMMAND "${DEXMLIR_CORE_OPT}")
  add_custom_command(
    OUTPUT ${folder}/core.o
    COMMAND dex-translate --target=${arch} ${options} ${DEXMLIR_CORE_FILES} -o ${folder}/core.o
    DEPENDS dex-translate dexmlir-core-dex ${DEXMLIR_CORE_FILES}
    COMMENT "Compiling the core library for ${arch}"
    VERBATIM)
  add_custom_target(dexmlir-core-${arch} DEPENDS ${folder}/core.o)
  add_dependencies(dexmlir-core dexmlir-core-${arch} dexrt-${arch})
endfunction()

add_dexmlir_core(x86_64)
