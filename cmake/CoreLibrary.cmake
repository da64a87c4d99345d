# Converts the installed JDK's class library and our overlay to dex. Defines
#
#   DEXMLIR_HAS_CORE_LIBRARY  whether JDK 25, D8 and ASM were found; if so, also
#   DEXMLIR_JDK_HOME          the JDK
#   DEXMLIR_CORE_FILES        the dex files and the jar of resources
#   dexmlir-core-dex          the target that makes them

set(DEXMLIR_HAS_CORE_LIBRARY OFF CACHE INTERNAL "")

if(DEFINED ENV{XDG_CACHE_HOME})
  set(user_cache $ENV{XDG_CACHE_HOME})
elseif(DEFINED ENV{HOME})
  set(user_cache $ENV{HOME}/.cache)
else()
  set(user_cache ${PROJECT_BINARY_DIR}/cache)
endif()
set(DEXMLIR_CACHE_DIR ${user_cache}/dexmlir CACHE PATH
    "Where build trees share the converted core library")

function(dexmlir_leave_out_core_library reason)
  message(WARNING "${reason} The core library is left out: the tools compile "
                  "dex files, but cannot link or run programs.")
endfunction()

include(JavaTools)
if(NOT DEXMLIR_JDK_HOME)
  dexmlir_leave_out_core_library(
    "No JDK 25 was found; install one or set DEXMLIR_JDK_HOME.")
  return()
endif()
if(NOT R8_JAR OR NOT ASM_JARS)
  dexmlir_leave_out_core_library(
    "D8 or ASM could not be fetched; install Maven, or set R8_JAR and ASM_JARS.")
  return()
endif()
set(DEXMLIR_HAS_CORE_LIBRARY ON CACHE INTERNAL "")

file(MAKE_DIRECTORY ${DEXMLIR_SUPPORT_DIR})
file(COPY_FILE ${R8_JAR} ${DEXMLIR_SUPPORT_DIR}/r8.jar ONLY_IF_DIFFERENT)

# Each dex file is converted and cached on its own.
set(dex_count 16)
set(core_dir ${DEXMLIR_SUPPORT_DIR}/core)
set(DEXMLIR_CORE_FILES ${core_dir}/classes.dex)
foreach(number RANGE 2 ${dex_count})
  list(APPEND DEXMLIR_CORE_FILES ${core_dir}/classes${number}.dex)
endforeach()
list(APPEND DEXMLIR_CORE_FILES ${core_dir}/resources.jar)

file(GLOB_RECURSE java_sources CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/runtime/*.java)
# The list is an input too, so that removing a patch converts again.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/core-sources.txt
     CONTENT "${java_sources}" @ONLY)

add_custom_command(
  OUTPUT ${DEXMLIR_CORE_FILES}
  COMMAND ${CMAKE_COMMAND} -DJDK=${DEXMLIR_JDK_HOME} -DJARS=${R8_JAR}:${ASM_JARS}
          -DSOURCES=${PROJECT_SOURCE_DIR}/runtime -DCACHE=${DEXMLIR_CACHE_DIR}/core
          -DOUTPUT=${core_dir} -DDEX_COUNT=${dex_count}
          -P ${CMAKE_CURRENT_LIST_DIR}/ConvertCoreLibrary.cmake
  DEPENDS ${java_sources} ${PROJECT_BINARY_DIR}/core-sources.txt ${R8_JAR}
          ${DEXMLIR_JDK_HOME}/release ${CMAKE_CURRENT_LIST_DIR}/ConvertCoreLibrary.cmake
  COMMENT "Converting the core library to dex"
  VERBATIM)
add_custom_target(dexmlir-core-dex ALL DEPENDS ${DEXMLIR_CORE_FILES})
set_property(GLOBAL APPEND PROPERTY DEXMLIR_TEST_DEPENDS dexmlir-core-dex)
