//===- World.cpp - The set of threads, and stopping them all --------------===//
//
// A thread sets `isRunning` and then reads `isStopping`; whoever stops the
// world does the opposite. All four are sequentially consistent, so at least
// one of the two sees the other.
//
//===----------------------------------------------------------------------===//

#include "vm/World.h"
#include "vm/Exceptions.h"
#include "vm/Frames.h"
#include "vm/Futex.h"
#include "vm/LockWord.h"

#include <climits>
#include <sys/mman.h>

using namespace dexrt;

static constinit std::mutex listMutex;
[[clang::no_destroy]] static constinit std::vector<Thread *> threads, spares;

static constinit std::mutex stopMutex;
static constinit std::atomic<uint32_t> isStopping;
static constinit Event threadBlocked;

int64_t dexrt::getMonotonicNanos() { return readClock(CLOCK_MONOTONIC); }

void Event::set() {
  if (state.exchange(Set) == Awaited)
    futexWake(state, 1);
}

bool Event::wait(int64_t deadline) {
  uint32_t clear = Clear;
  if (state.compare_exchange_strong(clear, Awaited))
    while (futexWait(state, Awaited, deadline) && state.load() == Awaited) {
    }
  return consume();
}

/// Maps a page to poll, and after it a Thread and its cache.
static Thread *mapThread(uint32_t number) {
  size_t pageSize = getpagesize();
  size_t cacheOffset = alignUp(sizeof(Thread), 64);
  void *mapping = mmap(
      nullptr, pageSize + cacheOffset + kFrameCacheSize * sizeof(FrameInfo),
      PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED)
    return nullptr;
  auto *thread = new (pointerTo(addressOf(mapping) + pageSize)) Thread();
  thread->frameCache = pointerTo<FrameInfo>(addressOf(thread) + cacheOffset);
  thread->thinLock = number << LockWord::kOwnerShift;
  thread->hashState = number * 0x9e3779b9;
  return thread;
}

Thread *dexrt::addThread() {
  std::lock_guard lock(listMutex);
  Thread *thread = nullptr;
  if (!spares.empty()) {
    thread = spares.back();
    spares.pop_back();
    thread->permit.consume();
  } else if (threads.size() < LockWord::kMaxOwners) {
    thread = mapThread(threads.size() + 1);
  }
  if (thread)
    threads.push_back(thread);
  return thread;
}

void dexrt::beginBlocking(Thread &thread) {
  thread.isRunning.store(false);
  if (isStopping.load())
    threadBlocked.set();
}

void dexrt::removeThread(Thread &thread) {
  std::lock_guard lock(listMutex);
  std::erase(threads, &thread);
  thread.allocationTop = thread.allocationEnd = 0;
  thread.allocationBufferSize = 0;
  thread.peer = thread.exception = nullptr;
  spares.push_back(&thread);
  beginBlocking(thread);
}

std::vector<Thread *> dexrt::getThreads() {
  std::lock_guard lock(listMutex);
  return threads;
}

void dexrt::beginRunning(Thread &thread) {
  for (thread.isRunning.store(true); isStopping.load();
       thread.isRunning.store(true)) {
    int savedError = errno;
    beginBlocking(thread);
    futexWait(isStopping, true);
    errno = savedError;
  }
}

BlockingRegion::BlockingRegion() { beginBlocking(Thread::current()); }
BlockingRegion::~BlockingRegion() { beginRunning(Thread::current()); }

std::unique_lock<std::mutex> dexrt::lockBlocking(std::mutex &mutex) {
  std::unique_lock lock(mutex, std::try_to_lock);
  if (!lock) {
    BlockingRegion blocked;
    lock.lock();
  }
  return lock;
}

static void protectPollPage(Thread &thread, int protection) {
  size_t pageSize = getpagesize();
  if (mprotect(pointerTo(addressOf(&thread) - pageSize), pageSize, protection))
    fatal("cannot protect a thread's polling page: %m");
}

StoppedWorld::StoppedWorld() : lock(lockBlocking(stopMutex)) {
  if (!dexrt_is_threaded)
    return;
  isStopping.store(true);
  // A thread that is added from now on starts blocked, and stays so.
  for (Thread *thread : getThreads()) {
    if (thread != &Thread::current() && thread->isRunning.load()) {
      protectPollPage(*thread, PROT_NONE);
      polled.push_back(thread);
    }
  }
  for (Thread *thread : polled)
    while (thread->isRunning.load())
      threadBlocked.wait();
}

StoppedWorld::~StoppedWorld() {
  for (Thread *thread : polled)
    protectPollPage(*thread, PROT_READ | PROT_WRITE);
  if (isStopping.exchange(false))
    futexWake(isStopping, INT_MAX);
}
