//===- Backtrace.cpp - Stack traces and callers ---------------------------===//

#include "natives/Support.h"
#include "vm/StackTrace.h"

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
         (owner.starts_with("Ljdk/internal/reflect/") &&
          owner.ends_with("MethodAccessorImpl;")) ||
         (owner == "Ljava/lang/reflect/Method;" &&
          method->name.get() == std::string_view("invoke"));
}

static Class *getCallerClass() {
  // This native comes first, then the method that asks for its caller.
  for (size_t index = 2, limit = 3;; limit *= 4) {
    std::vector<StackFrame> frames = getStackFrames(limit);
    for (; index < frames.size(); ++index)
      if (!isReflective(frames[index].method))
        return getOwner(frames[index].method);
    if (frames.size() < limit)
      return nullptr;
  }
}

// clang-format off
DEXRT_NATIVES(Backtrace,
  native<fillInStackTrace>("Ljava/lang/Throwable;", "fillInStackTrace"),
  native<capture>("Ldexrt/Frame;", "capture"),
  native<decode>("Ldexrt/Frame;", "decode"),
  native<getCallerClass>("Ljdk/internal/reflect/Reflection;", "getCallerClass"))
// clang-format on
