add_subdirectory(Dialect/HGraph/IR)
add_subdirectory(Dialect/HGraph/Transforms)
add_subdirectory(RegAlloc)
add_subdirectory(Target/X86_64)
