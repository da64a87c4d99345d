# The kinds of target that the project is made of.

# MLIR's headers take longer to parse than most of our files take to compile.
set(DEXMLIR_PCH "" CACHE FILEPATH
    "A precompiled cmake/Precompiled.h for several build trees to share")
if(NOT DEXMLIR_PCH)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
  add_library(DexmlirPrecompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
  target_precompile_headers(DexmlirPrecompiled PRIVATE
                            ${PROJECT_SOURCE_DIR}/cmake/Precompiled.h)
  # Or a copy from ccache would be refused as older than its sources.
  target_compile_options(DexmlirPrecompiled PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
endif()

function(dexmlir_use_mlir target)
  add_dependencies(${target} dexmlir-headers)
  if(DEXMLIR_PCH)
    target_compile_options(${target} PRIVATE "SHELL:-include-pch ${DEXMLIR_PCH}")
  else()
    target_precompile_headers(${target} REUSE_FROM DexmlirPrecompiled)
  endif()
endfunction()

add_custom_target(dexmlir-headers)

# add_dexmlir_library(NAME [MLIR] SOURCE... [LINK LIBRARY...])
function(add_dexmlir_library name)
  cmake_parse_arguments(ARG "MLIR" "" "LINK" ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC ${ARG_LINK})
  if(ARG_MLIR)
    dexmlir_use_mlir(${name})
  endif()
endfunction()

# add_dexmlir_tool(NAME [MLIR] SOURCE... [LINK LIBRARY...])
function(add_dexmlir_tool name)
  cmake_parse_arguments(ARG "MLIR" "" "LINK" ${ARGN})
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE ${ARG_LINK})
  target_link_options(${name} PRIVATE -no-pie -Wl,--gc-sections -Wl,--as-needed)
  if(ARG_MLIR)
    dexmlir_use_mlir(${name})
  endif()
  set_property(GLOBAL APPEND PROPERTY DEXMLIR_TEST_DEPENDS ${name})
endfunction()

# add_dexmlir_unittest(NAME [MLIR] SOURCE... [LINK LIBRARY...]), run by lit.
function(add_dexmlir_unittest name)
  add_dexmlir_tool(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE GTest::gtest_main)
  set_target_properties(${name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unittests)
endfunction()
