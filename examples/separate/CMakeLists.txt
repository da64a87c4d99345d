# Compiles each dex of an app on its own, against the others, and links the objects. The commands
# are independent, so a build system may run them on any machines, and cache their results.
#
#   cmake -S examples/separate -B out -G Ninja -DAPP=app.jar -DMAIN=com.example.Main \
#         -DCMAKE_PREFIX_PATH=$PWD/build
#   ninja -C out && out/app
cmake_minimum_required(VERSION 4.4)
project(separate LANGUAGES NONE)

set(APP "" CACHE FILEPATH "An APK, or a jar of dex")
set(MAIN "" CACHE STRING "The class whose main method starts the program")
set(DEX_FLAGS "" CACHE STRING "More options for dex-translate, such as -O1;-g")
find_program(DEX_TRANSLATE dex-translate REQUIRED)
find_program(DEXC dexc REQUIRED)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${APP})
file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/dex)
file(ARCHIVE_EXTRACT INPUT ${APP} DESTINATION ${PROJECT_BINARY_DIR}/dex PATTERNS classes*.dex TOUCH)
file(GLOB parts RELATIVE ${PROJECT_BINARY_DIR} ${PROJECT_BINARY_DIR}/dex/*.dex)

foreach(part IN LISTS parts)
  set(others ${parts})
  list(REMOVE_ITEM others ${part})
  list(JOIN others : classpath)
  add_custom_command(
    OUTPUT ${part}.o
    COMMAND ${DEX_TRANSLATE} ${part} --classpath=${classpath} --main=${MAIN} -j1 ${DEX_FLAGS}
            -o ${part}.o --depfile=${part}.d
    DEPENDS ${DEX_TRANSLATE}
    DEPFILE ${part}.d
    VERBATIM)
  list(APPEND objects ${part}.o)
endforeach()

add_custom_command(OUTPUT app COMMAND ${DEXC} ${objects} -o app DEPENDS ${objects} ${DEXC} VERBATIM)
add_custom_target(program ALL DEPENDS app)
