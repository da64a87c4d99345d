add_dexmlir_tool(dex-lsp-server MLIR dex-lsp-server.cpp
                 LINK DexmlirHGraph MLIRLspServerLib LLVMSupportLSP)
