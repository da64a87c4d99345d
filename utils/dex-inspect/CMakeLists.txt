add_dexmlir_tool(dex-inspect dex-inspect.cpp LINK DexmlirClasses)
