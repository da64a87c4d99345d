add_subdirectory(Support)
add_subdirectory(Dialect/HGraph/IR)
add_subdirectory(Dialect/HGraph/Analysis)
add_subdirectory(Dialect/HGraph/Transforms)
