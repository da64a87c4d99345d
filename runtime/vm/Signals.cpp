//===- Signals.cpp - Null checks, suspend checks and stack probes ---------===//

#include "vm/Signals.h"
#include "vm/Frames.h"
#include "vm/Stack.h"

#include <cerrno>

using namespace dexrt;

static bool hasSafepoint(uintptr_t pc) {
  CodeLocation code = findCode(pc);
  return code && code.getInfo().findSafepoint(pc + 1 - code.begin);
}

/// The thread waits inside the handler, where the kernel keeps its flags and
/// its vector registers. Then it reads the page again.
static void suspend(Thread &thread, void *signal) {
  Transition transition = {arch::readSignalContext(signal), nullptr, nullptr};
  ++transition.pc;
  {
    TransitionScope scope(thread, transition);
    BlockingRegion untilResumed;
  }
  arch::writeSignalContext(signal, transition);
}

static bool handleFault(Thread &thread, uintptr_t address, void *signal) {
  arch::Context context = arch::readSignalContext(signal);
  if (address == addressOf(&thread) + abi::kPollOffset) {
    suspend(thread, signal);
    return true;
  }
  if (address < abi::kNullGuardSize && hasSafepoint(context.pc)) {
    arch::callFromFault(signal, dexrt_throw_null_pointer);
    return true;
  }

  StackZone zone = getStackZone(thread, address);
  if (zone == StackZone::Elsewhere)
    return false;
  bool isProbe = address + abi::kStackProbeDistance / 2 < context.sp &&
                 findCode(context.pc);
  if (isProbe)
    arch::replaceCallee(signal, dexrt_throw_stack_overflow);
  openStackGuard(thread);
  return isProbe || zone == StackZone::Guard;
}

/// Those of a C program that has created the VM.
static struct sigaction earlierActions[NSIG];

static void passOn(int number, siginfo_t *info, void *signal) {
  const struct sigaction &earlier = earlierActions[number];
  if (earlier.sa_handler == SIG_DFL || earlier.sa_handler == SIG_IGN)
    reportCrash(*info, signal);
  if (earlier.sa_flags & SA_SIGINFO)
    earlier.sa_sigaction(number, info, signal);
  else
    earlier.sa_handler(number);
}

static void handleSignal(int number, siginfo_t *info, void *signal) {
  int savedError = errno;
  Thread *thread = Thread::currentThread;
  bool isFault =
      number == SIGSEGV && info->si_code > 0 && info->si_code != SI_KERNEL;
  if (!isFault || !thread ||
      !handleFault(*thread, addressOf(info->si_addr), signal))
    passOn(number, info, signal);
  errno = savedError;
}

void dexrt::installSignalHandlers() {
  struct sigaction action = {};
  action.sa_sigaction = handleSignal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP})
    sigaction(number, &action, &earlierActions[number]);
}
