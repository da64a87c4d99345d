//===- StackTrace.h - The Java methods on a stack ---------------*- C++ -*-===//

#ifndef DEXRT_VM_STACKTRACE_H
#define DEXRT_VM_STACKTRACE_H

#include "vm/Thread.h"

namespace dexrt {

/// One activation of a method, which may have been inlined.
struct StackFrame {
  static constexpr int32_t kUnknownLine = -1, kNativeLine = -2;

  Method *method;
  int32_t line;
};

/// A trace shows 1024 frames, after those that only made the exception.
inline constexpr size_t kMaxBacktraceLength = 1024 + 32;

/// The code addresses on this thread's stack, innermost first, at most `limit`.
/// This is the cheap form in which a Throwable keeps its trace. May collect.
IntArray *captureBacktrace(size_t limit = kMaxBacktraceLength);
/// Stops another thread to do the same.
IntArray *captureBacktrace(Thread &thread, size_t limit = kMaxBacktraceLength);

/// Every frame of a backtrace, innermost first. Nothing is hidden: natives,
/// the exception's constructors and D8's synthetic methods are all there.
std::vector<StackFrame> decodeBacktrace(IntArray *backtrace);
void decodeBacktraceEntry(uint32_t entry, std::vector<StackFrame> &frames);

} // namespace dexrt

#endif // DEXRT_VM_STACKTRACE_H
