# A script that fills OUTPUT with the core library. It runs runtime/builder only
# if CACHE has no result for these very sources, JDK and JARS.

cmake_minimum_required(VERSION 4.4)

set(modules java.base java.logging jdk.unsupported jdk.zipfs)
set(jvm_options -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms512m)

function(hash_files result)
  set(hashes)
  foreach(file IN LISTS ARGN)
    file(SHA256 ${file} hash)
    string(APPEND hashes ${hash})
  endforeach()
  string(SHA256 hash "${hashes}${DEX_COUNT}")
  set(${result} ${hash} PARENT_SCOPE)
endfunction()

function(remove_unused_entries)
  string(TIMESTAMP now %s)
  math(EXPR limit "${now} - 14 * 24 * 3600")
  file(GLOB entries LIST_DIRECTORIES ON ${CACHE}/*.dex ${CACHE}/builder-* ${CACHE}/result-*)
  foreach(entry IN LISTS entries)
    file(TIMESTAMP ${entry} used %s)
    if(used LESS limit)
      file(REMOVE_RECURSE ${entry})
    endif()
  endforeach()
endfunction()

# Runs a command that fills `scratch`, which then becomes `folder`.
function(make_entry folder)
  if(NOT EXISTS ${folder})
    file(REMOVE_RECURSE ${scratch})
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
    file(REMOVE_RECURSE ${scratch}/overlay ${scratch}/d8)
    file(RENAME ${scratch} ${folder})
  endif()
endfunction()

file(GLOB builder_sources ${SOURCES}/builder/*.java)
file(GLOB_RECURSE overlay_sources ${SOURCES}/java/*.java)
string(REPLACE ":" ";" jars ${JARS})
set(tools ${builder_sources} ${jars} ${JDK}/release ${CMAKE_CURRENT_LIST_FILE})
hash_files(key ${overlay_sources} ${tools})
set(result ${CACHE}/result-${key})
set(scratch ${CACHE}/scratch)

if(NOT EXISTS ${result})
  file(LOCK ${CACHE} DIRECTORY)
  remove_unused_entries()
  hash_files(key ${tools})
  set(builder ${CACHE}/builder-${key})
  list(TRANSFORM jvm_options PREPEND -J OUTPUT_VARIABLE javac_options)
  make_entry(${builder} ${JDK}/bin/javac ${javac_options} -Xlint -Werror
             -cp ${JARS} -d ${scratch} ${builder_sources})
  make_entry(${result} ${JDK}/bin/java ${jvm_options}
             -cp ${builder}:${JARS} CoreBuilder ${SOURCES}/java ${CACHE} ${scratch}
             ${DEX_COUNT} ${modules})
endif()

# A tool may have an old file mapped, so it is replaced and not overwritten.
file(MAKE_DIRECTORY ${OUTPUT})
file(GLOB files RELATIVE ${result} ${result}/*)
foreach(name IN LISTS files)
  file(REMOVE ${OUTPUT}/${name})
  file(COPY_FILE ${result}/${name} ${OUTPUT}/${name})
endforeach()
