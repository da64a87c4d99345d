//===- Arch.h - What the runtime asks of a target ---------------*- C++ -*-===//
//
// Each folder of arch/ defines these, and the slow paths and trampolines of
// EntryPoints.def. The rest of the runtime names no register.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_ARCH_ARCH_H
#define DEXRT_ARCH_ARCH_H

#include "Machine.h"

#include <cstddef>
#include <cstdint>

namespace dexrt::arch {

inline constexpr unsigned kNumGeneralRegisters = NUM_REGISTERS;
inline constexpr unsigned kNumFloatRegisters = NUM_REGISTERS;

inline constexpr unsigned kResultRegister = 0;
/// Floating-point arguments and results start at register zero.
inline constexpr unsigned kNumFloatArguments = 8;

/// The registers of a thread at one instruction.
struct Context {
  uint64_t general[kNumGeneralRegisters];
  uint64_t floats[kNumFloatRegisters];
  uintptr_t pc;
  uintptr_t sp;
};

/// Makes a trampoline's context go on to `code` instead of returning.
void tailCall(Context &context, uintptr_t code);

/// `signal` is the ucontext_t that a signal handler receives. Only the general
/// registers are written back.
Context readSignalContext(const void *signal);
void writeSignalContext(void *signal, const Context &context);

/// Makes it seem that the faulting instruction called `stub`.
void callFromFault(void *signal, void (*stub)());
/// Makes it seem that `stub` was called instead of the method that has faulted
/// before building its frame.
void replaceCallee(void *signal, void (*stub)());

const char *getRegisterName(unsigned number);

/// Writes at most kThunkSize bytes of code that enter BodilessMethod with
/// `method`.
void writeThunk(uint8_t *code, uint32_t method);

/// What the processor lacks for code of this Image::cpuLevel, or null.
const char *findMissingCpuFeature(uint32_t level);

} // namespace dexrt::arch

#endif // DEXRT_ARCH_ARCH_H
