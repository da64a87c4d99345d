cmake_minimum_required(VERSION 4.4)
# LLVM's package tests its own dependencies with the C compiler.
project(trace LANGUAGES C CXX)

find_package(dexmlir REQUIRED COMPONENTS Plugins)
add_dexmlir_plugin(trace Trace.cpp)
