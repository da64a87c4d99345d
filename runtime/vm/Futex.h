//===- Futex.h - Sleeping on a word of memory -------------------*- C++ -*-===//

#ifndef DEXRT_VM_FUTEX_H
#define DEXRT_VM_FUTEX_H

#include "vm/Thread.h"

#include <cerrno>
#include <ctime>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace dexrt {

inline constexpr int64_t kNanosPerSecond = 1'000'000'000;
inline constexpr int64_t kNanosPerMilli = 1'000'000;

inline int64_t readClock(clockid_t clock) {
  timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * kNanosPerSecond + now.tv_nsec;
}

/// Sleeps if the word is `expected`, and may wake for no reason. Returns false
/// if the monotonic deadline has passed.
inline bool futexWait(std::atomic<uint32_t> &word, uint32_t expected,
                      int64_t deadline = Event::kForever) {
  timespec time = {deadline / kNanosPerSecond, deadline % kNanosPerSecond};
  return syscall(SYS_futex, &word, FUTEX_WAIT_BITSET_PRIVATE, expected,
                 deadline == Event::kForever ? nullptr : &time, nullptr,
                 FUTEX_BITSET_MATCH_ANY) == 0 ||
         errno != ETIMEDOUT;
}

inline void futexWake(std::atomic<uint32_t> &word, int count) {
  syscall(SYS_futex, &word, FUTEX_WAKE_PRIVATE, count);
}

} // namespace dexrt

#endif // DEXRT_VM_FUTEX_H
