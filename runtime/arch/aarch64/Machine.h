//===- Machine.h - The registers of ARM64 -----------------------*- C++ -*-===//

#ifndef DEXRT_ARCH_AARCH64_MACHINE_H
#define DEXRT_ARCH_AARCH64_MACHINE_H

/// Of each class.
#define NUM_REGISTERS 32

#ifndef __ASSEMBLER__
namespace dexrt::arch {

inline constexpr unsigned kScratchRegister = 15;
inline constexpr unsigned kArgumentRegisters[] = {0, 1, 2, 3, 4, 5, 6, 7};
inline constexpr unsigned kThunkSize = 20;

inline void relaxWhileSpinning() { asm volatile("isb"); }

/// Tells debuggers that the calling function has no caller.
[[gnu::always_inline]] inline void endBacktraces() {
  asm volatile(".cfi_undefined x30");
}

} // namespace dexrt::arch
#endif

#endif // DEXRT_ARCH_AARCH64_MACHINE_H
