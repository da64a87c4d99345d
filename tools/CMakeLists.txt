add_subdirectory(dex-opt)
add_subdirectory(dex-translate)
add_subdirectory(dexc)
