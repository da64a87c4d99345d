//===- Machine.cpp - Signal contexts, thunks and CPU levels on x86-64 -----===//

#include "Arch.h"
#include "vm/Stubs.h"

#include <cstring>
#include <ucontext.h>

// This header is written for C alone.
#define _Bool bool // NOLINT(bugprone-reserved-identifier)
#include <sys/platform/x86.h>

using namespace dexrt;

namespace {
struct RegisterInfo {
  const char *name;
  int signalIndex;
};
} // namespace

static constexpr RegisterInfo kRegisters[arch::kNumGeneralRegisters] = {
    {"rax", REG_RAX}, {"rcx", REG_RCX}, {"rdx", REG_RDX}, {"rbx", REG_RBX},
    {"rsp", REG_RSP}, {"rbp", REG_RBP}, {"rsi", REG_RSI}, {"rdi", REG_RDI},
    {"r8", REG_R8},   {"r9", REG_R9},   {"r10", REG_R10}, {"r11", REG_R11},
    {"r12", REG_R12}, {"r13", REG_R13}, {"r14", REG_R14}, {"r15", REG_R15}};

const char *arch::getRegisterName(unsigned number) {
  return kRegisters[number].name;
}

static greg_t *getRegisters(void *signal) {
  return static_cast<ucontext_t *>(signal)->uc_mcontext.gregs;
}

arch::Context arch::readSignalContext(const void *signal) {
  const greg_t *registers =
      static_cast<const ucontext_t *>(signal)->uc_mcontext.gregs;
  Context context = {};
  for (unsigned number = 0; number < kNumGeneralRegisters; ++number)
    context.general[number] = registers[kRegisters[number].signalIndex];
  context.pc = registers[REG_RIP];
  context.sp = registers[REG_RSP];
  return context;
}

void arch::writeSignalContext(void *signal, const Context &context) {
  for (unsigned number = 0; number < kNumGeneralRegisters; ++number)
    getRegisters(signal)[kRegisters[number].signalIndex] =
        greg_t(context.general[number]);
}

void arch::tailCall(Context &context, uintptr_t code) {
  context.sp -= sizeof(context.pc);
  context.pc = code;
}

void arch::callFromFault(void *signal, void (*stub)()) {
  greg_t *registers = getRegisters(signal);
  registers[REG_RSP] -= sizeof(greg_t);
  *pointerTo<greg_t>(registers[REG_RSP]) = registers[REG_RIP] + 1;
  replaceCallee(signal, stub);
}

void arch::replaceCallee(void *signal, void (*stub)()) {
  getRegisters(signal)[REG_RIP] = reinterpret_cast<greg_t>(stub);
}

void arch::writeThunk(uint8_t *code, uint32_t method) {
  struct [[gnu::packed]] {
    uint8_t moveToScratch[2] = {0x41, 0xbb};
    uint32_t method;
    uint8_t jump = 0xe9;
    uint32_t distance;
  } thunk;
  static_assert(sizeof(thunk) <= kThunkSize);
  thunk.method = method;
  thunk.distance = uint32_t(reinterpret_cast<uintptr_t>(dexrt_bodiless_method) -
                            addressOf(code + sizeof(thunk)));
  std::memcpy(code, &thunk, sizeof(thunk));
}

const char *arch::findMissingCpuFeature(uint32_t level) {
  // The C library has asked the processor already, and asking is slow in a
  // virtual machine.
#define FEATURE(level, name)                                                   \
  {                                                                            \
    level, x86_cpu_##name, #name                                               \
  }
  static constexpr struct {
    uint32_t level;
    unsigned index;
    const char *name;
  } features[] = {
      FEATURE(1, POPCNT),   FEATURE(2, SSSE3),    FEATURE(2, SSE4_1),
      FEATURE(2, SSE4_2),   FEATURE(3, AVX2),     FEATURE(3, BMI1),
      FEATURE(3, BMI2),     FEATURE(3, FMA),      FEATURE(3, LZCNT),
      FEATURE(3, MOVBE),    FEATURE(4, AVX512F),  FEATURE(4, AVX512BW),
      FEATURE(4, AVX512CD), FEATURE(4, AVX512DQ), FEATURE(4, AVX512VL)};
#undef FEATURE
  for (const auto &feature : features)
    if (feature.level <= level && !x86_cpu_active(feature.index))
      return feature.name;
  return nullptr;
}
