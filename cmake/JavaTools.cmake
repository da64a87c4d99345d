# Finds JDK 17 as DEXMLIR_JDK_HOME, and fetches D8 as R8_JAR. Either stays empty
# if it cannot be had.

set(DEXMLIR_JDK_HOME "" CACHE PATH "The JDK 17 whose class library programs use")
set(R8_JAR "" CACHE FILEPATH "A copy of r8.jar, in place of the one from Maven")

function(dexmlir_is_jdk_17 home result)
  set(${result} "" PARENT_SCOPE)
  if(EXISTS ${home}/release AND EXISTS ${home}/bin/javac)
    file(STRINGS ${home}/release version REGEX "^JAVA_VERSION=\"17[.\"]")
    set(${result} "${version}" PARENT_SCOPE)
  endif()
endfunction()

function(dexmlir_find_jdk)
  file(GLOB homes /usr/lib/jvm/*)
  find_program(javac_on_path javac NO_CACHE)
  if(javac_on_path)
    file(REAL_PATH ${javac_on_path} javac)
    list(PREPEND homes ${javac}/../..)
  endif()
  foreach(home $ENV{JAVA_HOME} ${homes})
    cmake_path(NORMAL_PATH home)
    dexmlir_is_jdk_17(${home} fits)
    if(fits)
      file(REAL_PATH ${home} home)
      set_property(CACHE DEXMLIR_JDK_HOME PROPERTY VALUE ${home})
      return()
    endif()
  endforeach()
endfunction()

function(dexmlir_fetch_r8)
  set(version 9.1.31)
  set(expected 3b4de3053885da105e39c15212261d22653d6d1b5eb92323dd04ae913cc8286f)
  set(jar ${DEXMLIR_CACHE_DIR}/r8/r8-${version}.jar)
  file(LOCK ${DEXMLIR_CACHE_DIR}/r8 DIRECTORY GUARD FUNCTION)

  find_program(maven mvn NO_CACHE)
  if(maven AND NOT EXISTS ${jar})
    message(STATUS "Fetching D8 ${version}")
    set(artifact -q -B -Dartifact=com.android.tools:r8:${version})
    set(repositories central::::https://repo.maven.apache.org/maven2
                     google::::https://dl.google.com/android/maven2)
    list(JOIN repositories "," repositories)
    # Only "get" takes repositories, and only "copy" a destination.
    execute_process(
      COMMAND ${maven} ${artifact} -Dtransitive=false
              -DremoteRepositories=${repositories}
              -DoutputDirectory=${DEXMLIR_CACHE_DIR}/r8 dependency:get dependency:copy
      WORKING_DIRECTORY ${DEXMLIR_CACHE_DIR}/r8)
  endif()

  if(EXISTS ${jar})
    file(SHA256 ${jar} actual)
    if(NOT actual STREQUAL expected)
      message(FATAL_ERROR "${jar} has the SHA-256 ${actual}, not ${expected}")
    endif()
    set_property(CACHE R8_JAR PROPERTY VALUE ${jar})
  endif()
endfunction()

if(DEXMLIR_JDK_HOME)
  dexmlir_is_jdk_17(${DEXMLIR_JDK_HOME} fits)
  if(NOT fits)
    message(FATAL_ERROR "DEXMLIR_JDK_HOME: ${DEXMLIR_JDK_HOME} is not a JDK 17")
  endif()
else()
  dexmlir_find_jdk()
endif()
if(DEXMLIR_JDK_HOME AND NOT R8_JAR)
  dexmlir_fetch_r8()
endif()
