//===- Stack.h - The guards at the end of a thread's stack ------*- C++ -*-===//
//
//   low  | signal stack | last guard | reserve | guard | stack ... |  high
//
// A probe that hits the guard opens it, so that the constructor of the
// StackOverflowError can run in the reserve. C++ code that hits the guard opens
// it and carries on. It closes when compiled code resumes above it.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_VM_STACK_H
#define DEXRT_VM_STACK_H

#include "vm/Thread.h"

namespace dexrt {

/// How much memory a stack needs for `size` usable bytes, or for the default.
size_t getStackMappingSize(size_t size);

/// The stack that the C library has given to this thread.
std::span<char> findOwnStack();

/// Set up, and take down, the stack that this thread is running on. The first
/// is for one of getStackMappingSize. The second is for one that C code has
/// made, and fails if too little of it is left.
void attachStack(Thread &thread, void *low);
bool adoptStack(Thread &thread);
void detachStack(Thread &thread);

enum class StackZone { Elsewhere, Guard, LastGuard };
StackZone getStackZone(const Thread &thread, uintptr_t address);

void openStackGuard(Thread &thread);
/// Closes the guard, if code that resumes at `sp` does not need it open.
void closeStackGuard(Thread &thread, uintptr_t sp);

/// Whether the caller is far enough from the guard to call compiled code.
inline bool hasStackRoom(const Thread &thread) {
  return addressOf(__builtin_frame_address(0)) >
             thread.stackLimit + abi::kStackProbeDistance ||
         thread.isMakingOverflowError;
}

} // namespace dexrt

#endif // DEXRT_VM_STACK_H
