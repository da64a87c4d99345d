add_dexmlir_tool(dex-translate MLIR dex-translate.cpp
                 LINK DexmlirDriver MLIRBytecodeWriter MLIRParser)
