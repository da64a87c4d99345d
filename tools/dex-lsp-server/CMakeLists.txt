add_dexmlir_tool(dex-lsp-server MLIR dex-lsp-server.cpp
                 LINK DexmlirHGraph DexmlirSupport MLIRLspServerLib LLVMSupportLSP)
