//===- Policy.cpp - When to collect, and how large the spaces are ---------===//
//
// Eden starts small enough to stay in the cache, and doubles while minor
// collections take too large a share of the time. The old space is collected
// when it has grown by a share of what the last full collection left.
//
//===----------------------------------------------------------------------===//

#include "heap/Policy.h"
#include "heap/Tracing.h"
#include "vm/Futex.h"
#include "vm/Program.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

using namespace dexrt;
using namespace dexrt::heap;

static constexpr size_t kMegabyte = 1 << 20;
static constexpr size_t kSmallestHeap = 2 * kMegabyte;
static constexpr size_t kLargestDefaultHeap = 2048 * kMegabyte;
static constexpr size_t kFirstEdenSize = 3 * kMegabyte;
/// Past this it misses the cache, so eden outgrows it only beside a large old
/// space.
static constexpr size_t kUsualEdenLimit = 24 * kMegabyte;
static constexpr size_t kLeastOldGrowth = 24 * kMegabyte;
/// Eden grows while minor collections take more than one part in this many.
static constexpr int64_t kTimeShare = 40;

Limits heap::limits;

namespace {
enum class Scope { Minor, Full, FullWithSoft };

struct History {
  size_t wantedEdenSize;
  uintptr_t edenBase;
  unsigned collections;
  /// What the last collection added to the old space, if it was a minor one.
  size_t promoted;
  /// Whether the last full collection kept something for a soft reference.
  bool hasSoftReferents;
  /// Processor time, which other programs on the machine do not disturb.
  int64_t lastEnd, recentTime, recentMinorTime;
  int64_t startTime;
};
} // namespace

static History history;

static size_t getUsed() {
  return spaces.old.getUsed() + spaces.survivors.getUsed() +
         spaces.eden.getUsed();
}

static size_t getFree() {
  return limits.heap - std::min(limits.heap, getUsed());
}

/// Under stress, collections start a few objects apart, and spread out slowly
/// so that a long program still ends.
static size_t getStressedEdenSize() {
  size_t count = history.collections;
  return 256 + count * count / 32 + getUsed() / 64;
}

static void setEdenLimit(size_t reserved) {
  size_t wanted = getOptions().stressCollector ? getStressedEdenSize()
                                               : history.wantedEdenSize;
  limits.eden = std::min({wanted, getFree() - std::min(getFree(), reserved),
                          spaces.youngSpaceCapacity}) &
                ~(abi::kObjectAlignment - 1);
}

static void setOldLimit(size_t reserved) {
  size_t live = spaces.old.getUsed() + reserved;
  size_t growth = std::max({kLeastOldGrowth, std::min(live, 128 * kMegabyte),
                            live / 2, history.wantedEdenSize});
  size_t wanted = std::max(live + growth, getOptions().initialHeapSize);
  // Near the heap's limit, collect before garbage squeezes eden out.
  size_t room = limits.heap - std::min(limits.heap, live);
  limits.old = std::min(wanted, live + room - room / 4);
}

void heap::initializePolicy() {
  const Options &options = getOptions();
  size_t wanted = options.maxHeapSize;
  if (!wanted)
    wanted =
        std::max(std::min(size_t(sysconf(_SC_PHYS_PAGES)) * getpagesize() / 2,
                          kLargestDefaultHeap),
                 options.initialHeapSize);
  limits.heap =
      std::clamp(wanted, kSmallestHeap, spaces.oldCapacity - 2 * kErrorReserve);
  history.wantedEdenSize = std::min(
      std::clamp(options.initialHeapSize / 4, kFirstEdenSize, kUsualEdenLimit),
      limits.heap / 4);
  history.edenBase = spaces.eden.begin;
  history.startTime = getMonotonicNanos();
  setEdenLimit(0);
  setOldLimit(0);
}

bool heap::isLarge(size_t size) { return size > history.wantedEdenSize / 4; }

static void adaptEden(int64_t start, int64_t end) {
  // The first collection also sets the collector up.
  if (history.collections > 1) {
    history.recentTime += end - history.lastEnd - history.recentTime / 4;
    history.recentMinorTime += end - start - history.recentMinorTime / 4;
  }
  if (history.recentMinorTime * kTimeShare <= history.recentTime)
    return;
  size_t largest =
      std::min({std::max(kUsualEdenLimit, spaces.old.getUsed() / 4),
                limits.heap / 4, spaces.youngSpaceCapacity});
  history.wantedEdenSize = std::max(
      history.wantedEdenSize, std::min(2 * history.wantedEdenSize, largest));
  history.recentTime = history.recentMinorTime = 0;
}

/// Empties a young space. When checking, it makes stale references fail fast.
static void empty(Space &space) {
  if (getOptions().stressCollector || getOptions().verifyHeap)
    std::memset(pointerTo(space.begin), 0xfe, space.getUsed());
  space.top = space.begin;
}

static void emptyEden() {
  uintptr_t top = spaces.eden.top;
  empty(spaces.eden);
  // Under stress, addresses are not used again at once.
  bool movesOn =
      getOptions().stressCollector && top - history.edenBase < kMegabyte / 2;
  spaces.eden.top = spaces.eden.begin = movesOn ? top : history.edenBase;
}

static void trimOldSpace() {
  uintptr_t end = alignUp(spaces.old.begin + limits.old, 2 * kMegabyte);
  if (end < spaces.oldZeroes) {
    releaseMemory(end, alignUp(spaces.oldZeroes, 2 * kMegabyte));
    spaces.oldZeroes = end;
  }
}

static void log(Scope scope, size_t usedBefore, int64_t start,
                int64_t processorTime) {
  int64_t now = getMonotonicNanos();
  std::fprintf(
      stderr, "[%.3fs] GC(%u) %s %zuK->%zuK, eden %zuK, %.3fms, CPU %.3fms\n",
      double(now - history.startTime) / kNanosPerSecond,
      history.collections - 1, scope == Scope::Minor ? "minor" : "full",
      usedBefore >> 10, getUsed() >> 10, limits.eden >> 10,
      double(now - start) / kNanosPerMilli,
      double(processorTime) / kNanosPerMilli);
}

/// `reserved` bytes are about to be allocated in the old space.
static void collect(Scope scope, size_t reserved) {
  const Options &options = getOptions();
  int64_t wallStart = getMonotonicNanos();
  int64_t start = readClock(CLOCK_PROCESS_CPUTIME_ID);
  size_t usedBefore = getUsed(), oldBefore = spaces.old.getUsed();
  for (Thread *thread : getThreads())
    thread->allocationTop = thread->allocationEnd = 0;
  if (options.verifyHeap)
    verifyHeap("before");

  deflateMonitors();
  if (scope == Scope::Minor)
    scavenge(history.wantedEdenSize / 4);
  else
    history.hasSoftReferents = compact(scope == Scope::FullWithSoft);
  emptyEden();
  empty(spaces.spare);
  // Copying may write a little past the top.
  constexpr size_t kOvershoot = 64;
  spaces.oldZeroes = std::max(spaces.oldZeroes, spaces.old.top + kOvershoot);
  ++history.collections;
  history.promoted =
      scope == Scope::Minor ? spaces.old.getUsed() - oldBefore : 0;

  int64_t end = readClock(CLOCK_PROCESS_CPUTIME_ID);
  if (scope != Scope::Minor) {
    setOldLimit(reserved);
    trimOldSpace();
  } else if (!options.stressCollector) {
    adaptEden(start, end);
  }
  history.lastEnd = end;
  setEdenLimit(reserved);
  if (options.verifyHeap && (!options.stressCollector || scope != Scope::Minor))
    verifyHeap("after");
  if (options.logCollections)
    log(scope, usedBefore, wallStart, end - start);
}

void heap::collectEverything() { collect(Scope::Full, 0); }

bool heap::makeRoom(size_t size) {
  constexpr unsigned kStressedMinorsForAFull = 16;
  size_t reserved = isLarge(size) ? size : 0;
  auto isFullDue = [&](size_t growth = 0) {
    return spaces.old.getUsed() + reserved + growth > limits.old;
  };
  // A minor collection that made a full one due would waste time and memory.
  bool needsFull = isFullDue(history.promoted) ||
                   (getOptions().stressCollector &&
                    history.collections % kStressedMinorsForAFull ==
                        kStressedMinorsForAFull - 1);
  if (!needsFull)
    collect(Scope::Minor, reserved);
  if (needsFull || isFullDue() || getFree() < size) {
    collect(Scope::Full, reserved);
    if (history.hasSoftReferents && getFree() < size + limits.heap / 64)
      collect(Scope::FullWithSoft, reserved);
  }
  if (getFree() < size) {
    setOldLimit(0);
    setEdenLimit(0);
    return false;
  }
  if (!reserved)
    limits.eden = std::max(limits.eden, size);
  return true;
}
