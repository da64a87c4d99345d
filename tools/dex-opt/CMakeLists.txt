add_dexmlir_tool(dex-opt MLIR dex-opt.cpp LINK DexmlirDriver MLIROptLib)
