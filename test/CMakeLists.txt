configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(Unit/lit.site.cfg.py.in Unit/lit.site.cfg.py @ONLY)

get_property(depends GLOBAL PROPERTY DEXMLIR_TEST_DEPENDS)
add_custom_target(check-dexmlir
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS ${depends}
  USES_TERMINAL)
