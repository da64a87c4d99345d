add_subdirectory(dexc)
add_subdirectory(dex-opt)
