add_subdirectory(dex-lsp-server)
add_subdirectory(dex-opt)
add_subdirectory(dex-translate)
add_subdirectory(dexc)

# A plugin links nothing: the tool that loads it exports all that it has, and has the whole of these
# libraries. LLVMSupport is not among them, since the whole of it would make each tool load Z3.
set(plugin_api
    DexmlirSupport DexmlirDex DexmlirClasses DexmlirHGraph DexmlirHGraphAnalysis
    DexmlirHGraphTransforms MLIRControlFlowInterfaces MLIRIR MLIRPass MLIRSideEffectInterfaces
    MLIRSupport)
list(JOIN plugin_api "," plugin_api)
set_target_properties(dex-opt dex-translate dexc PROPERTIES
                      ENABLE_EXPORTS ON LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,${plugin_api}")
