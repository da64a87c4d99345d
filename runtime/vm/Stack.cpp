//===- Stack.cpp - The guards at the end of a thread's stack --------------===//

#include "vm/Stack.h"
#include "vm/Exceptions.h"
#include "vm/Program.h"

#include <algorithm>
#include <csignal>
#include <sys/mman.h>

using namespace dexrt;

// Each is a multiple of the largest page size.
static constexpr size_t kSignalStackSize = 64 << 10;
static constexpr size_t kGuardSize = 64 << 10;
static constexpr size_t kReserveSize = 128 << 10;
static constexpr size_t kSmallestStackSize = 128 << 10;
static constexpr size_t kDefaultStackSize = 2 << 20;
static constexpr size_t kLargestStackSize = size_t(1) << 30;
static constexpr size_t kOverhead =
    kSignalStackSize + kGuardSize + kReserveSize + kGuardSize;
static_assert(kGuardSize > abi::kStackProbeDistance);

size_t dexrt::getStackMappingSize(size_t size) {
  if (!size)
    size = getOptions().stackSize ? getOptions().stackSize : kDefaultStackSize;
  size = std::clamp(size, kSmallestStackSize, kLargestStackSize);
  return kOverhead + alignUp(size, kGuardSize);
}

static uintptr_t getGuard(const Thread &thread) {
  return thread.stackLimit - kGuardSize;
}
static uintptr_t getLastGuard(const Thread &thread) {
  return getGuard(thread) - kReserveSize - kGuardSize;
}

static void protect(uintptr_t guard, bool isOpen) {
  if (mprotect(pointerTo(guard), kGuardSize,
               isOpen ? PROT_READ | PROT_WRITE : PROT_NONE))
    fatal("cannot protect a stack's guard: %m");
}

void dexrt::attachStack(Thread &thread, void *low) {
  thread.stackLimit = addressOf(low) + kOverhead;
  thread.isGuardOpen = false;
  protect(getGuard(thread), false);
  protect(getLastGuard(thread), false);
  stack_t signalStack = {low, 0, kSignalStackSize};
  sigaltstack(&signalStack, nullptr);
}

void dexrt::detachStack(Thread &thread) {
  stack_t signalStack = {nullptr, SS_DISABLE, 0};
  sigaltstack(&signalStack, nullptr);
  // The C library gives the memory to another thread.
  protect(getGuard(thread), true);
  protect(getLastGuard(thread), true);
}

StackZone dexrt::getStackZone(const Thread &thread, uintptr_t address) {
  if (address - getGuard(thread) < kGuardSize)
    return StackZone::Guard;
  if (address - getLastGuard(thread) < kGuardSize)
    return StackZone::LastGuard;
  return StackZone::Elsewhere;
}

void dexrt::openStackGuard(Thread &thread) {
  if (!thread.isGuardOpen)
    protect(getGuard(thread), true);
  thread.isGuardOpen = true;
}

void dexrt::closeStackGuard(Thread &thread, uintptr_t sp) {
  if (thread.isMakingOverflowError ||
      sp < thread.stackLimit + abi::kLargestUnprobedFrame)
    return;
  protect(getGuard(thread), false);
  thread.isGuardOpen = false;
}
