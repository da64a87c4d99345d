dexmlir_disable_sanitizers()
find_package(ZLIB REQUIRED)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  # The runtime has a main too, so GoogleTest's must come first.
  add_dexmlir_unittest(DexrtTests HeapTests.cpp LINK GTest::gtest_main dexrt-x86_64 ZLIB::ZLIB)
  target_link_options(DexrtTests PRIVATE -no-pie)
endif()
