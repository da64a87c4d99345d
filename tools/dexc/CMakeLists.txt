add_dexmlir_tool(dexc MLIR dexc.cpp LINK DexmlirDriver)

if(DEXMLIR_HAS_CORE_LIBRARY)
  add_subdirectory(converter)
  add_dependencies(dexc dexmlir-converter)
endif()
