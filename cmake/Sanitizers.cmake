# Sanitizers for the compiler. The runtime does without: its heap needs the low
# addresses that their shadow memory takes.

set(DEXMLIR_SANITIZERS "" CACHE STRING "What to pass to -fsanitize=, such as address,undefined")

if(DEXMLIR_SANITIZERS)
  add_compile_options(-fsanitize=${DEXMLIR_SANITIZERS} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -gline-tables-only)
  add_link_options(-fsanitize=${DEXMLIR_SANITIZERS})
  add_library(DexmlirSanitizerOptions OBJECT ${CMAKE_CURRENT_LIST_DIR}/SanitizerOptions.cpp)
  target_compile_options(DexmlirSanitizerOptions PRIVATE -fno-sanitize=all)
  link_libraries($<TARGET_OBJECTS:DexmlirSanitizerOptions>)
  # A sanitizer brings its own malloc.
  set(MIMALLOC_LIBRARY OFF CACHE FILEPATH "" FORCE)
endif()

# For the targets that follow in the current folder.
function(dexmlir_disable_sanitizers)
  if(DEXMLIR_SANITIZERS)
    add_compile_options(-fno-sanitize=all)
    add_link_options(-fno-sanitize=all)
  endif()
endfunction()
