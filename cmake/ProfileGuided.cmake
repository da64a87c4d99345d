# Optimizes the compiler by a profile of itself, and across its files.
# utils/build-profiled takes both steps.

option(DEXMLIR_INSTRUMENT "Make the tools write a profile of themselves" OFF)
set(DEXMLIR_PROFILE "" CACHE FILEPATH "A merged profile to optimize the tools by")

function(dexmlir_guide_by_profile target)
  if(DEXMLIR_INSTRUMENT)
    target_compile_options(${target} PRIVATE -fprofile-generate)
    target_link_options(${target} PRIVATE -fprofile-generate)
  elseif(DEXMLIR_PROFILE)
    # A function that was edited since merely goes without.
    target_compile_options(${target} PRIVATE -fprofile-use=${DEXMLIR_PROFILE} -flto=thin
                                             -Wno-backend-plugin)
    target_link_options(${target} PRIVATE -flto=thin
                        -Wl,--thinlto-cache-dir=${PROJECT_BINARY_DIR}/lto-cache)
  endif()
endfunction()
