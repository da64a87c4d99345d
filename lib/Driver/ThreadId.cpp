//===- ThreadId.cpp - llvm::get_threadid without a system call ------------===//
//
// MLIR's pass manager asks for the thread's id before every pass, which costs
// more than many of our passes do. The linker sends those calls here.
//
//===----------------------------------------------------------------------===//

#include <cstdint>

uint64_t askKernel() asm("__real__ZN4llvm12get_threadidEv");
uint64_t getThreadId() asm("__wrap__ZN4llvm12get_threadidEv");

uint64_t getThreadId() {
  thread_local const uint64_t id = askKernel();
  return id;
}
