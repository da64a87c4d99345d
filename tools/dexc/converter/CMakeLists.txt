# converter.jar, which dexc runs on sources and class files.

find_file(SMALI_JAR smali.jar PATHS /usr/share/java DOC "smali, for .smali inputs")

set(jdk ${DEXMLIR_SUPPORT_DIR}/jdk)
set(jar ${DEXMLIR_SUPPORT_DIR}/converter.jar)
set(archive ${DEXMLIR_SUPPORT_DIR}/converter.jsa)
set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
file(CREATE_LINK ${DEXMLIR_JDK_HOME} ${jdk} SYMBOLIC)
set(training train-converter training/Sample.java training/Sample.smali)
foreach(file IN LISTS training)
  configure_file(${file} ${DEXMLIR_SUPPORT_DIR}/${file} COPYONLY)
endforeach()
configure_file(jvm.options ${DEXMLIR_SUPPORT_DIR}/converter.options COPYONLY)

set(sources Assembler.java ClassFile.java ConversionException.java Dexer.java Javac.java
            Main.java Program.java Source.java)
if(SMALI_JAR)
  file(CREATE_LINK ${SMALI_JAR} ${DEXMLIR_SUPPORT_DIR}/smali.jar SYMBOLIC)
  list(APPEND sources SmaliAssembler.java)
else()
  message(STATUS "smali was not found (libsmali-java): dexc will refuse .smali files")
endif()

set(quick -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC)
add_custom_command(
  OUTPUT ${jar} ${archive}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes} ${jar} ${archive}
  COMMAND ${jdk}/bin/javac ${quick} -Xlint:all,-path -Werror -XDstringConcat=inline
          -cp ${R8_JAR}:${SMALI_JAR} -d ${classes} ${sources}
  COMMAND ${jdk}/bin/jar ${quick} -c -f ${jar} -m MANIFEST.MF -C ${classes} .
  COMMAND ${DEXMLIR_SUPPORT_DIR}/train-converter
  DEPENDS ${sources} MANIFEST.MF jvm.options ${training}
          ${DEXMLIR_SUPPORT_DIR}/r8.jar ${DEXMLIR_JDK_HOME}/release
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Building the converter"
  VERBATIM)
add_custom_target(dexmlir-converter DEPENDS ${jar} ${archive})
