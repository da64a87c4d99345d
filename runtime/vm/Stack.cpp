//===- Stack.cpp - The guards at the end of a thread's stack --------------===//

#include "vm/Stack.h"
#include "vm/Exceptions.h"
#include "vm/Program.h"

#include <algorithm>
#include <csignal>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

using namespace dexrt;

/// A multiple of the largest page size.
static constexpr size_t kGuardSize = 64 << 10;
/// For a small stack that C code has made.
static constexpr size_t kSmallGuardSize = 24 << 10;
static_assert(kSmallGuardSize > abi::kStackProbeDistance);
/// How far each part starts below the stack, in the size of a guard.
static constexpr size_t kGuardDepth = 1, kLastGuardDepth = 4, kWholeDepth = 5;

static constexpr size_t kSmallestStackSize = 128 << 10;
static constexpr size_t kDefaultStackSize = 2 << 20;
static constexpr size_t kLargestStackSize = size_t(1) << 30;

size_t dexrt::getStackMappingSize(size_t size) {
  if (!size)
    size = getOptions().stackSize ? getOptions().stackSize : kDefaultStackSize;
  size = std::clamp(size, kSmallestStackSize, kLargestStackSize);
  return kWholeDepth * kGuardSize + alignUp(size, kGuardSize);
}

static char *getPart(const Thread &thread, size_t depth) {
  return pointerTo(thread.stackLimit - depth * thread.stackGuardSize);
}

static void protect(const Thread &thread, size_t depth, bool isOpen) {
  if (mprotect(getPart(thread, depth), thread.stackGuardSize,
               isOpen ? PROT_READ | PROT_WRITE : PROT_NONE))
    fatal("cannot protect a stack's guard: %m");
}

std::span<char> dexrt::findOwnStack() {
  pthread_attr_t attributes;
  void *low;
  size_t size;
  if (pthread_getattr_np(pthread_self(), &attributes))
    fatal("cannot find a thread's stack");
  pthread_attr_getstack(&attributes, &low, &size);
  pthread_attr_destroy(&attributes);
  return {static_cast<char *>(low), size};
}

static void placeGuards(Thread &thread, uintptr_t low, size_t guardSize) {
  thread.stackGuardSize = guardSize;
  thread.stackLimit = low + kWholeDepth * guardSize;
  thread.isGuardOpen = false;
  protect(thread, kGuardDepth, false);
  protect(thread, kLastGuardDepth, false);
}

static void useSignalStack(const Thread &thread) {
  stack_t signalStack = {getPart(thread, kWholeDepth), 0,
                         thread.stackGuardSize};
  sigaltstack(&signalStack, nullptr);
}

static stack_t getSignalStack() {
  stack_t signalStack;
  sigaltstack(nullptr, &signalStack);
  return signalStack;
}

void dexrt::attachStack(Thread &thread, void *low) {
  placeGuards(thread, addressOf(low), kGuardSize);
  useSignalStack(thread);
}

bool dexrt::adoptStack(Thread &thread) {
  std::span stack = findOwnStack();
  stack = stack.last(std::min(stack.size(), kLargestStackSize));
  size_t pageSize = getpagesize();
  uintptr_t low = alignUp(addressOf(stack.data()) + 1, pageSize);
  size_t room = addressOf(__builtin_frame_address(0)) - low;
  size_t guardSize = room < kDefaultStackSize / 2
                         ? alignUp(kSmallGuardSize, pageSize)
                         : kGuardSize;
  if (room > stack.size() || room < (kWholeDepth + 2) * guardSize)
    return false;
  // The first thread's stack exists only as far as it has been touched.
  (void)*pointerTo<volatile char>(low);
  placeGuards(thread, low, guardSize);
  if (getSignalStack().ss_flags & SS_DISABLE)
    useSignalStack(thread);
  // C libraries often start their threads with every signal blocked.
  sigset_t faults;
  sigemptyset(&faults);
  sigaddset(&faults, SIGSEGV);
  pthread_sigmask(SIG_UNBLOCK, &faults, nullptr);
  return true;
}

void dexrt::detachStack(Thread &thread) {
  if (getSignalStack().ss_sp == getPart(thread, kWholeDepth)) {
    stack_t none = {nullptr, SS_DISABLE, 0};
    sigaltstack(&none, nullptr);
  }
  // The C library gives the memory to another thread.
  protect(thread, kGuardDepth, true);
  protect(thread, kLastGuardDepth, true);
}

StackZone dexrt::getStackZone(const Thread &thread, uintptr_t address) {
  auto isIn = [&](size_t depth) {
    return address - addressOf(getPart(thread, depth)) < thread.stackGuardSize;
  };
  return isIn(kGuardDepth)       ? StackZone::Guard
         : isIn(kLastGuardDepth) ? StackZone::LastGuard
                                 : StackZone::Elsewhere;
}

void dexrt::openStackGuard(Thread &thread) {
  if (!thread.isGuardOpen)
    protect(thread, kGuardDepth, true);
  thread.isGuardOpen = true;
}

void dexrt::closeStackGuard(Thread &thread, uintptr_t sp) {
  if (thread.isMakingOverflowError ||
      sp < thread.stackLimit + abi::kLargestUnprobedFrame)
    return;
  protect(thread, kGuardDepth, false);
  thread.isGuardOpen = false;
}
