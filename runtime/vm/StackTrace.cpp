//===- StackTrace.cpp - The Java methods on a stack -----------------------===//
//
// An entry of a backtrace is the pc of a safepoint, or a native Method.
//
//===----------------------------------------------------------------------===//

#include "vm/StackTrace.h"
#include "vm/Frames.h"
#include "vm/Heap.h"
#include "vm/World.h"

#include <algorithm>

using namespace dexrt;

/// Calls `add` with at most `limit` entries.
template <typename Consumer>
static void walkStack(Thread &thread, size_t limit, Consumer add) {
  for (Transition *run = thread.transition; run && limit; run = run->previous) {
    if (run->native) {
      add(uint32_t(addressOf(run->native)));
      --limit;
    }
    for (Frame frame(*run); frame && limit; frame.moveToCaller(), --limit)
      add(uint32_t(frame.pc));
  }
}

static IntArray *makeBacktrace(std::span<const uint32_t> entries) {
  IntArray *backtrace = newPrimitiveArray<int32_t>(int32_t(entries.size()));
  if (backtrace)
    std::ranges::copy(entries, backtrace->data());
  return backtrace;
}

IntArray *dexrt::captureBacktrace(size_t limit) {
  uint32_t entries[kMaxBacktraceLength];
  size_t count = 0;
  walkStack(Thread::current(), std::min(limit, kMaxBacktraceLength),
            [&](uint32_t entry) { entries[count++] = entry; });
  return makeBacktrace({entries, count});
}

IntArray *dexrt::captureBacktrace(Thread &thread, size_t limit) {
  std::vector<uint32_t> entries;
  {
    StoppedWorld world;
    walkStack(thread, std::min(limit, kMaxBacktraceLength),
              [&](uint32_t entry) { entries.push_back(entry); });
  }
  return makeBacktrace(entries);
}

void dexrt::decodeBacktraceEntry(uint32_t entry,
                                 std::vector<StackFrame> &frames) {
  CodeLocation code = findCode(entry - 1);
  if (!code) {
    frames.push_back({pointerTo<Method>(entry), StackFrame::kNativeLine});
    return;
  }
  abi::CodeInfo info = code.getInfo();
  std::optional safepoint = info.findSafepoint(entry - code.begin);
  if (!safepoint) {
    frames.push_back({code.entry->method, StackFrame::kUnknownLine});
    return;
  }
  for (std::optional index = safepoint->position; index;) {
    abi::Position position = info.getPosition(*index);
    frames.push_back(
        {position.inlinee ? position.inlinee.get() : code.entry->method.get(),
         position.line ? int32_t(position.line) : StackFrame::kUnknownLine});
    index = position.caller;
  }
}

std::vector<StackFrame> dexrt::decodeBacktrace(IntArray *backtrace) {
  std::vector<StackFrame> frames;
  for (int32_t entry : backtrace->elements())
    decodeBacktraceEntry(entry, frames);
  return frames;
}
