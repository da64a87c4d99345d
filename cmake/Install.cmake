# What `cmake --install` copies, and the Debian package of it. Everything finds its neighbours by
# relative paths, so the result can be moved. The build tree has the same layout.

include(CMakePackageConfigHelpers)
set(templates ${CMAKE_CURRENT_LIST_DIR}/package)

install(TARGETS dexc dex-lsp-server dex-opt dex-translate EXPORT dexmlir DESTINATION bin)
install(DIRECTORY include/dexmlir ${PROJECT_BINARY_DIR}/include/dexmlir DESTINATION include
        FILES_MATCHING REGEX "\\.(h|h\\.inc|def|td)$" PATTERN CMakeFiles EXCLUDE)
install(DIRECTORY docs examples DESTINATION share/doc/dexmlir)
install(DIRECTORY ${PROJECT_BINARY_DIR}/docs/ DESTINATION share/doc/dexmlir/docs)
install(FILES LICENSE DESTINATION share/doc/dexmlir RENAME copyright)

set(cmake_package lib/cmake/dexmlir)
set(config ${PROJECT_BINARY_DIR}/${cmake_package}/dexmlirConfig)
configure_file(${templates}/dexmlirConfig.cmake.in ${config}.cmake @ONLY)
write_basic_package_version_file(${config}Version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${config}.cmake ${config}Version.cmake DESTINATION ${cmake_package})

add_library(Headers INTERFACE)
target_include_directories(Headers INTERFACE $<INSTALL_INTERFACE:include>
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include;${PROJECT_BINARY_DIR}/include>")
target_compile_features(Headers INTERFACE cxx_std_23)
target_compile_options(Headers INTERFACE $<$<CXX_COMPILER_ID:Clang>:${DEXMLIR_USE_GCC}>)
install(TARGETS Headers EXPORT dexmlir)
install(EXPORT dexmlir NAMESPACE dexmlir:: FILE dexmlirTargets.cmake DESTINATION ${cmake_package})
export(EXPORT dexmlir NAMESPACE dexmlir:: FILE ${cmake_package}/dexmlirTargets.cmake)

if(DEXMLIR_HAS_CORE_LIBRARY)
  # The archive of the converter's classes holds their paths, so it is made where they end up.
  install(DIRECTORY ${DEXMLIR_SUPPORT_DIR} DESTINATION lib USE_SOURCE_PERMISSIONS
          PATTERN converter.jsa EXCLUDE)
  install(CODE [[
    if(NOT CMAKE_INSTALL_PREFIX MATCHES "/_CPack_Packages/" AND "$ENV{DESTDIR}" STREQUAL "")
      execute_process(COMMAND "${CMAKE_INSTALL_PREFIX}/lib/dexmlir/train-converter")
    endif()
  ]])

  configure_file(${templates}/dexmlir.pc.in lib/pkgconfig/dexmlir.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/lib/pkgconfig/dexmlir.pc DESTINATION lib/pkgconfig)

  # The support folder links to these, and to the JDK and GCC, which are newer than Debian 12's.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-22, lld-22, g++, zlib1g-dev, libsmali-java")
  set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${templates}/postinst ${templates}/prerm)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_CONTACT "The dexmlir maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Compiles dex, APKs, jars and Java to native programs.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE gzip)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "g++-aarch64-linux-gnu, graphviz, libmlir-22-dev, qemu-user")
include(CPack)
