find_package(GTest REQUIRED)
add_subdirectory(Runtime)
add_subdirectory(Transforms)
