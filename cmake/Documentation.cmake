# `dexmlir-doc` writes the references of the ops and passes to docs/ in the build tree.

add_custom_target(dexmlir-doc ALL)
set_property(GLOBAL APPEND PROPERTY DEXMLIR_TEST_DEPENDS dexmlir-doc)

set(headers ${PROJECT_SOURCE_DIR}/include)
file(GLOB_RECURSE definitions CONFIGURE_DEPENDS ${headers}/*.td)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/docs)

# add_dexmlir_doc(PAGE TITLE GENERATOR TD_FILE...)
function(add_dexmlir_doc page title generator)
  set(output ${PROJECT_BINARY_DIR}/docs/${page}.md)
  foreach(source IN LISTS ARGN)
    list(APPEND commands
         COMMAND mlir-tblgen ${generator} ${source} -I ${headers} -I ${LLVM_INCLUDE_DIR} >> ${output})
  endforeach()
  add_custom_command(OUTPUT ${output} COMMAND echo "# ${title}" > ${output} ${commands}
                     DEPENDS ${definitions} VERBATIM)
  target_sources(dexmlir-doc PRIVATE ${output})
endfunction()

set(ir ${headers}/dexmlir/Dialect/HGraph/IR)
add_dexmlir_doc(ops "The ops of the hgraph dialect" -gen-op-doc ${ir}/HGraphOps.td ${ir}/ClassOps.td)
add_dexmlir_doc(types "The types of the hgraph dialect" -gen-typedef-doc ${ir}/HGraphOps.td)
file(GLOB_RECURSE passes ${headers}/Passes.td)
add_dexmlir_doc(passes "The passes" -gen-pass-doc ${passes})
