configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(Unit/lit.site.cfg.py.in Unit/lit.site.cfg.py @ONLY)

find_program(QEMU_AARCH64 qemu-aarch64)
if(DEXMLIR_HAS_AARCH64 AND DEXMLIR_HAS_CORE_LIBRARY AND QEMU_AARCH64)
  set(parameters --param aarch64)
endif()

get_property(depends GLOBAL PROPERTY DEXMLIR_TEST_DEPENDS)
add_custom_target(check-dexmlir
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${parameters} ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS ${depends}
  USES_TERMINAL)
