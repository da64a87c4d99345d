//===- Crash.cpp - Reporting a fault of the runtime or of compiled code ---===//
//
// Nothing here trusts the stack. A second fault ends the report.
//
//===----------------------------------------------------------------------===//

#include "vm/Classes.h"
#include "vm/Exceptions.h"
#include "vm/Frames.h"
#include "vm/Signals.h"
#include "vm/StackTrace.h"

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <unistd.h>

using namespace dexrt;

static constexpr unsigned kMaxReportedFrames = 64;

[[noreturn]] static void die(int number) {
  std::signal(number, SIG_DFL);
  raise(number);
  _exit(128 + number);
}

/// Lets one thread report, once.
static void beginReport(int number) {
  static std::atomic<pid_t> reporter;
  pid_t first = 0;
  if (reporter.compare_exchange_strong(first, gettid()))
    return;
  if (first != gettid())
    sleep(5);
  die(number);
}

static void printFrames(const arch::Context &context, unsigned &budget) {
  uintptr_t pc = context.pc, sp = context.sp;
  for (; budget; --budget) {
    CodeLocation code = findCode(pc - 1);
    if (!code)
      return;
    std::vector<StackFrame> frames;
    decodeBacktraceEntry(pc, frames);
    for (const StackFrame &frame : frames) {
      std::fprintf(stderr, "  at %s", describeMethod(frame.method).c_str());
      if (frame.line > 0)
        std::fprintf(stderr, ", line %d", frame.line);
      if (&frame == &frames.back())
        std::fprintf(stderr, " [%#lx, +%#lx]\n", pc, pc - code.begin);
      else
        std::fputs(" [inlined]\n", stderr);
    }
    sp += code.getInfo().getFrameSize();
    pc = pointerTo<uintptr_t>(sp)[-1];
  }
}

static void printTransitions(unsigned budget) {
  if (!Thread::currentThread)
    return;
  for (Transition *run = Thread::current().transition; run && budget;
       run = run->previous) {
    std::fprintf(stderr, "  in %s\n",
                 run->native ? describeMethod(run->native).c_str()
                             : "the runtime");
    printFrames(*run, budget);
  }
}

void dexrt::reportCrash(const siginfo_t &info, const void *signal) {
  beginReport(info.si_signo);
  arch::Context context = arch::readSignalContext(signal);
  std::fprintf(stderr, "dexrt: fatal error: %s at pc %#lx, address %#lx\n",
               strsignal(info.si_signo), context.pc, addressOf(info.si_addr));
  for (unsigned number = 0; number < arch::kNumGeneralRegisters; ++number)
    std::fprintf(stderr, "  %3s %016lx%s", arch::getRegisterName(number),
                 context.general[number], number % 4 == 3 ? "\n" : "");
  unsigned budget = kMaxReportedFrames;
  // Like a safepoint, the first pc is one past the start of its instruction.
  ++context.pc;
  printFrames(context, budget);
  printTransitions(budget);
  die(info.si_signo);
}

void dexrt::fatal(const char *format, ...) {
  beginReport(SIGABRT);
  std::fputs("dexrt: fatal error: ", stderr);
  va_list arguments;
  va_start(arguments, format);
  std::vfprintf(stderr, format, arguments);
  va_end(arguments);
  std::fputc('\n', stderr);
  printTransitions(kMaxReportedFrames);
  die(SIGABRT);
}
