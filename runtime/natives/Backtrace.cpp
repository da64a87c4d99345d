//===- Backtrace.cpp - Stack traces and callers ---------------------------===//

#include "natives/Support.h"
#include "vm/StackTrace.h"

#include <algorithm>

using namespace dexrt;

/// A trace shows 1024 frames, after those that only made the exception.
static constexpr size_t kCapturedFrames = 1024 + 32;

static Object *fillInStackTrace(Object *self, int32_t) {
  static constinit KnownField<IntArray *> backtrace("Ljava/lang/Throwable;",
                                                    "backtrace");
  Handle throwable = self;
  IntArray *captured = captureBacktrace(kCapturedFrames);
  // An exception without a trace serves better than an OutOfMemoryError.
  if (!captured)
    takeException();
  backtrace.set(throwable, captured);
  return throwable;
}

static IntArray *capture(Object *peer, int32_t limit) {
  Thread *thread = getThreadOf(peer);
  if (thread == &Thread::current())
    return captureBacktrace(limit);
  return thread ? captureBacktrace(*thread, limit) : nullptr;
}

/// A method and a line for each frame.
static IntArray *decode(IntArray *backtrace) {
  std::vector<int32_t> numbers;
  for (StackFrame frame : decodeBacktrace(backtrace))
    numbers.insert(numbers.end(), {toInt(frame.method), frame.line});
  return newIntArray(numbers);
}

/// Whether the method only passes on a call that reflection makes.
static bool isReflective(Method *method) {
  std::string_view owner = method->owner->descriptor.get();
  return owner.starts_with("Ldexrt/") ||
         owner == "Ljdk/internal/reflect/DexMethodAccessor;" ||
         (owner == "Ljava/lang/reflect/Method;" &&
          method->name.get() == std::string_view("invoke"));
}

/// This native's frame, that of the method that asks, and its caller's.
static constexpr size_t kFramesToCaller = 3;

static Class *findCaller(IntArray *backtrace) {
  std::vector<StackFrame> frames = decodeBacktrace(backtrace);
  for (size_t index = kFramesToCaller - 1; index < frames.size(); ++index)
    if (!isReflective(frames[index].method))
      return getOwner(frames[index].method);
  return nullptr;
}

static Class *getCallerClass() {
  // Every reflective access asks, and decoding frames takes longer than it.
  static constinit thread_local struct {
    int32_t backtrace[kFramesToCaller];
    Class *caller;
  } recent[13] = {};

  IntArray *backtrace = captureBacktrace(kFramesToCaller);
  if (!backtrace)
    return nullptr;
  std::span entries = backtrace->elements();
  auto &known = recent[uint32_t(entries.back()) % std::size(recent)];
  if (!std::ranges::equal(entries, known.backtrace)) {
    std::ranges::copy(entries, known.backtrace);
    known.caller = findCaller(backtrace);
  }
  if (known.caller)
    return known.caller;
  backtrace = captureBacktrace();
  return backtrace ? findCaller(backtrace) : nullptr;
}

// clang-format off
DEXRT_NATIVES(Backtrace,
  native<fillInStackTrace>("Ljava/lang/Throwable;", "fillInStackTrace"),
  native<capture>("Ldexrt/Frame;", "capture"),
  native<decode>("Ldexrt/Frame;", "decode"),
  native<getCallerClass>("Ljdk/internal/reflect/Reflection;", "getCallerClass"))
// clang-format on
