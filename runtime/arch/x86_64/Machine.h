//===- Machine.h - The registers of x86-64 ----------------------*- C++ -*-===//

#ifndef DEXRT_ARCH_X86_64_MACHINE_H
#define DEXRT_ARCH_X86_64_MACHINE_H

/// Of each class.
#define NUM_REGISTERS 16

#ifndef __ASSEMBLER__
namespace dexrt::arch {

inline constexpr unsigned kScratchRegister = 11;
inline constexpr unsigned kArgumentRegisters[] = {7, 6, 2, 1, 8, 9};
inline constexpr unsigned kThunkSize = 16;

inline void relaxWhileSpinning() { __builtin_ia32_pause(); }

/// Tells debuggers that the calling function has no caller.
[[gnu::always_inline]] inline void endBacktraces() {
  asm volatile(".cfi_undefined rip");
}

} // namespace dexrt::arch
#endif

#endif // DEXRT_ARCH_X86_64_MACHINE_H
