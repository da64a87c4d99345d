# Finds JDK 25 as DEXMLIR_JDK_HOME, and fetches D8 as R8_JAR and ASM as ASM_JARS.
# Each stays empty if it cannot be had.

set(DEXMLIR_JDK_HOME "" CACHE PATH "The JDK 25 whose class library programs use")
set(R8_JAR "" CACHE FILEPATH "A copy of r8.jar, in place of the one from Maven")
set(ASM_JARS "" CACHE STRING "ASM's core, tree, analysis and commons jars, separated by colons")

function(dexmlir_is_right_jdk home result)
  set(${result} "" PARENT_SCOPE)
  if(EXISTS ${home}/release AND EXISTS ${home}/bin/javac)
    file(STRINGS ${home}/release version REGEX "^JAVA_VERSION=\"25[.\"]")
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
    dexmlir_is_right_jdk(${home} fits)
    if(fits)
      file(REAL_PATH ${home} home)
      set_property(CACHE DEXMLIR_JDK_HOME PROPERTY VALUE ${home})
      return()
    endif()
  endforeach()
endfunction()

# Sets `result` to the jar of a Maven artifact, or to nothing.
function(dexmlir_fetch_jar result group name version expected)
  set(folder ${DEXMLIR_CACHE_DIR}/jars)
  set(jar ${folder}/${name}-${version}.jar)
  file(LOCK ${folder} DIRECTORY GUARD FUNCTION)

  find_program(maven mvn NO_CACHE)
  if(maven AND NOT EXISTS ${jar})
    message(STATUS "Fetching ${name} ${version}")
    set(repositories central::::https://repo.maven.apache.org/maven2
                     google::::https://dl.google.com/android/maven2)
    list(JOIN repositories "," repositories)
    # Only "get" takes repositories, and only "copy" a destination.
    execute_process(
      COMMAND ${maven} -q -B -Dartifact=${group}:${name}:${version} -Dtransitive=false
              -DremoteRepositories=${repositories} -DoutputDirectory=${folder}
              dependency:get dependency:copy
      WORKING_DIRECTORY ${folder})
  endif()

  if(NOT EXISTS ${jar})
    set(${result} "" PARENT_SCOPE)
    return()
  endif()
  file(SHA256 ${jar} actual)
  if(NOT actual STREQUAL expected)
    message(FATAL_ERROR "${jar} has the SHA-256 ${actual}, not ${expected}")
  endif()
  set(${result} ${jar} PARENT_SCOPE)
endfunction()

function(dexmlir_fetch_asm)
  set(names asm asm-analysis asm-commons asm-tree)
  set(hashes ae4e6e10d59d0a1500317764b21881ad883f8550e33c66e6142f7032c6fb566c
             3a91769287d0a186333d6e384e5d4eec37e4b8f705dcf920ff4aea4cc452fac2
             6a5095ec53726156a78b2cd2efd45bc4e877754eca7c234f61224a53d6bfa661
             2b15c3c1b288a9fad3bb2cd6d988ba9521554914ed1f2a2029141fa3f483154a)
  foreach(name hash IN ZIP_LISTS names hashes)
    dexmlir_fetch_jar(jar org.ow2.asm ${name} 9.11.1 ${hash})
    if(NOT jar)
      return()
    endif()
    list(APPEND jars ${jar})
  endforeach()
  list(JOIN jars ":" ASM_JARS)
  return(PROPAGATE ASM_JARS)
endfunction()

if(DEXMLIR_JDK_HOME)
  dexmlir_is_right_jdk(${DEXMLIR_JDK_HOME} fits)
  if(NOT fits)
    message(FATAL_ERROR "DEXMLIR_JDK_HOME: ${DEXMLIR_JDK_HOME} is not a JDK 25")
  endif()
else()
  dexmlir_find_jdk()
endif()
# What is fetched stays out of CMake's cache, so that a new version takes effect.
if(DEXMLIR_JDK_HOME AND NOT R8_JAR)
  # 9.6.3 loses appends to a StringBuilder, as test/Execution/Optimizer/concatenation.java shows.
  dexmlir_fetch_jar(R8_JAR com.android.tools r8 9.1.31
                    3b4de3053885da105e39c15212261d22653d6d1b5eb92323dd04ae913cc8286f)
endif()
if(DEXMLIR_JDK_HOME AND NOT ASM_JARS)
  dexmlir_fetch_asm()
endif()
