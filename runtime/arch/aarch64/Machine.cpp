//===- Machine.cpp - Signal contexts, thunks and CPU levels on ARM64 ------===//

#include "Arch.h"
#include "vm/Stubs.h"

#include <algorithm>
#include <cstring>
#include <sys/auxv.h>
#include <ucontext.h>

using namespace dexrt;

static constexpr unsigned kLinkRegister = 30, kStackPointer = 31;

const char *arch::getRegisterName(unsigned number) {
  static constexpr const char *names[kNumGeneralRegisters] = {
      "x0",  "x1",  "x2",  "x3",  "x4",  "x5",  "x6",  "x7",
      "x8",  "x9",  "x10", "x11", "x12", "x13", "x14", "x15",
      "x16", "x17", "x18", "x19", "x20", "x21", "x22", "x23",
      "x24", "x25", "x26", "x27", "x28", "x29", "x30", "sp"};
  return names[number];
}

static mcontext_t &getMachine(void *signal) {
  return static_cast<ucontext_t *>(signal)->uc_mcontext;
}

arch::Context arch::readSignalContext(const void *signal) {
  const mcontext_t &machine =
      static_cast<const ucontext_t *>(signal)->uc_mcontext;
  Context context = {};
  std::ranges::copy(machine.regs, context.general);
  context.general[kStackPointer] = context.sp = machine.sp;
  context.pc = machine.pc;
  return context;
}

void arch::writeSignalContext(void *signal, const Context &context) {
  std::copy_n(context.general, kStackPointer, getMachine(signal).regs);
}

/// The link register still has the return address.
void arch::tailCall(Context &context, uintptr_t code) { context.pc = code; }

/// A method that may fault has saved its link register.
void arch::callFromFault(void *signal, void (*stub)()) {
  getMachine(signal).regs[kLinkRegister] = getMachine(signal).pc + 1;
  replaceCallee(signal, stub);
}

void arch::replaceCallee(void *signal, void (*stub)()) {
  getMachine(signal).pc = reinterpret_cast<uintptr_t>(stub);
}

void arch::writeThunk(uint8_t *code, uint32_t method) {
  const uint32_t thunk[] = {
      0x1800006f, // ldr w15, . + 12
      0x18000070, // ldr w16, . + 12
      0xd61f0200, // br x16
      method,     uint32_t(reinterpret_cast<uintptr_t>(dexrt_bodiless_method)),
  };
  static_assert(sizeof(thunk) == kThunkSize);
  std::memcpy(code, thunk, sizeof(thunk));
}

const char *arch::findMissingCpuFeature(uint32_t level) {
  return level > 1 && !(getauxval(AT_HWCAP) & HWCAP_ATOMICS) ? "LSE" : nullptr;
}
