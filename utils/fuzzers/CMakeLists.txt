function(add_dexmlir_fuzzer name)
  add_dexmlir_tool(${name} ${name}.cpp ${ARGN})
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endfunction()

add_dexmlir_fuzzer(dex-fuzzer MutateCode.cpp LINK DexmlirClasses)
add_dexmlir_fuzzer(import-fuzzer MLIR MutateCode.cpp LINK DexmlirDriver)
add_dexmlir_fuzzer(ir-fuzzer MLIR LINK DexmlirDriver MLIRParser)
