add_dexmlir_tool(dexc dexc.cpp LINK DexmlirToolchain)

if(DEXMLIR_HAS_CORE_LIBRARY)
  add_subdirectory(converter)
  add_dependencies(dexc dexmlir-converter)
endif()
