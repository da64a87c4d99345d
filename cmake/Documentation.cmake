# `dexmlir-doc` writes the references of the ops and passes to docs/ in the build tree.

add_custom_target(dexmlir-doc)

# add_dexmlir_doc(PAGE TD_FILE GENERATOR), with the file relative to include/dexmlir.
function(add_dexmlir_doc page source generator)
  set(source ${PROJECT_SOURCE_DIR}/include/dexmlir/${source})
  set(output ${PROJECT_BINARY_DIR}/docs/${page}.md)
  add_custom_target(dexmlir-doc-${page}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/docs
    COMMAND mlir-tblgen ${generator} ${source} -o ${output}
            -I ${PROJECT_SOURCE_DIR}/include -I ${LLVM_INCLUDE_DIR}
    BYPRODUCTS ${output})
  add_dependencies(dexmlir-doc dexmlir-doc-${page})
endfunction()

add_dexmlir_doc(ops Dialect/HGraph/IR/HGraphOps.td -gen-dialect-doc)
add_dexmlir_doc(class-ops Dialect/HGraph/IR/ClassOps.td -gen-op-doc)
add_dexmlir_doc(passes Dialect/HGraph/Transforms/Passes.td -gen-pass-doc)
add_dexmlir_doc(allocator-passes RegAlloc/Passes.td -gen-pass-doc)
add_dexmlir_doc(x86-64-passes Target/X86_64/Passes.td -gen-pass-doc)
add_dexmlir_doc(aarch64-passes Target/AArch64/Passes.td -gen-pass-doc)
