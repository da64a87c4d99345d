add_subdirectory(Dialect/HGraph/IR)
add_subdirectory(Dialect/HGraph/Transforms)
add_subdirectory(RegAlloc)
