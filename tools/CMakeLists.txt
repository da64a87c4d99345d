add_subdirectory(dexc)
