//===- Monitor.cpp - Locks, waiting and identity hashes -------------------===//
//
// An object gets a Monitor when threads contend for it, when one waits on it,
// or when it needs both a lock and a hash. Each collection takes back the
// monitors that are idle. See LockWord.h.
//
//===----------------------------------------------------------------------===//

#include "vm/Monitor.h"
#include "Arch.h"
#include "vm/Exceptions.h"
#include "vm/Futex.h"
#include "vm/LockWord.h"
#include "vm/Peer.h"
#include "vm/Roots.h"

#include <mutex>
#include <utility>

using namespace dexrt;

/// How often a thread looks at a taken lock before it sleeps.
static constexpr unsigned kSpinLimit = 40;

namespace {

struct Waiter {
  Thread *thread;
  std::atomic<bool> isNotified = false;
  Waiter *next = nullptr;
};

struct Monitor {
  enum : uint32_t { Free, Taken, Contended };

  bool tryTake() {
    uint32_t free = Free;
    return state.compare_exchange_strong(free, Taken,
                                         std::memory_order_acquire);
  }
  bool isOwnedBy(const Thread &thread) const {
    return owner.load(std::memory_order_relaxed) == thread.thinLock;
  }
  void acquire(Thread &thread);
  void release();
  void wait(Thread &thread, int64_t deadline);
  void notifyFirst();

  std::atomic<uint32_t> state;
  /// A Thread::thinLock, or zero.
  std::atomic<uint32_t> owner;
  std::atomic<uint32_t> hash;
  /// The blocked threads that refer to it.
  std::atomic<uint32_t> users;
  Ptr<Object> object;
  /// These two belong to the owner. The waiters are in order of arrival.
  uint32_t reentries;
  Waiter *waiters;
};

/// Monitors by number. They do not move, so looking one up needs no lock.
class MonitorTable {
public:
  Monitor &operator[](uint32_t number) {
    return chunks[number / kChunkSize][number % kChunkSize];
  }

  /// Replaces `word` in the object by a monitor, unless it has changed.
  void inflate(Object *object, LockWord word);
  void deflateIdle();

  std::vector<uint32_t> active;

private:
  static constexpr uint32_t kChunkSize = 1 << 14;

  std::mutex mutex;
  std::vector<uint32_t> spare;
  /// Enough for a monitor on every eight bytes below 4 GiB.
  Monitor *chunks[(1 << 29) / kChunkSize] = {};
};

} // namespace

[[clang::no_destroy]] static constinit MonitorTable monitors;

static LockWord loadLockWord(Object *object) {
  return {std::atomic_ref(object->lockWord).load(std::memory_order_acquire)};
}

static bool replaceLockWord(Object *object, LockWord from, LockWord to) {
  return std::atomic_ref(object->lockWord)
      .compare_exchange_strong(from.bits, to.bits, std::memory_order_acq_rel);
}

void MonitorTable::inflate(Object *object, LockWord word) {
  std::lock_guard lock(mutex);
  if (spare.empty()) {
    spare.push_back(active.size());
    if (active.size() % kChunkSize == 0)
      chunks[active.size() / kChunkSize] =
          static_cast<Monitor *>(operator new(kChunkSize * sizeof(Monitor)));
  }
  uint32_t number = spare.back();
  bool isHashed = word.getTag() == LockWord::Hashed;
  uint32_t owner = isHashed ? 0 : word.getOwner();
  new (&(*this)[number])
      Monitor{.state = owner ? Monitor::Taken : Monitor::Free,
              .owner = owner,
              .hash = isHashed ? word.getPayload() : 0,
              .users = 0,
              .object = object,
              .reentries = owner ? word.getCount() : 0,
              .waiters = nullptr};
  if (replaceLockWord(object, word,
                      LockWord::make(LockWord::Inflated, number))) {
    spare.pop_back();
    active.push_back(number);
  }
}

void MonitorTable::deflateIdle() {
  std::erase_if(active, [&](uint32_t number) {
    Monitor &monitor = (*this)[number];
    if (monitor.state != Monitor::Free || monitor.users)
      return false;
    monitor.object->lockWord =
        monitor.hash ? LockWord::make(LockWord::Hashed, monitor.hash).bits : 0;
    spare.push_back(number);
    return true;
  });
}

void dexrt::deflateMonitors() { monitors.deflateIdle(); }

void dexrt::visitMonitorRoots(RootVisitor &visitor) {
  for (uint32_t number : monitors.active)
    visitor.visit(monitors[number].object);
}

/// The object's monitor, which it is given if need be.
static Monitor &getMonitor(Object *object) {
  for (;;) {
    LockWord word = loadLockWord(object);
    if (word.getTag() == LockWord::Inflated)
      return monitors[word.getPayload()];
    monitors.inflate(object, word);
  }
}

void Monitor::acquire(Thread &thread) {
  bool isTaken = tryTake();
  for (unsigned spins = 0; !isTaken && spins < kSpinLimit; ++spins) {
    arch::relaxWhileSpinning();
    isTaken = state.load(std::memory_order_relaxed) == Free && tryTake();
  }
  if (!isTaken) {
    StatusScope contending(ThreadStatus::Contending);
    ++users;
    {
      BlockingRegion blocked;
      while (state.exchange(Contended, std::memory_order_acquire) != Free)
        futexWait(state, Contended);
    }
    --users;
  }
  owner.store(thread.thinLock, std::memory_order_relaxed);
}

void Monitor::release() {
  owner.store(0, std::memory_order_relaxed);
  if (state.exchange(Free, std::memory_order_release) == Contended)
    futexWake(state, 1);
}

void Monitor::wait(Thread &thread, int64_t deadline) {
  Waiter waiter{&thread};
  auto findLinkTo = [&](Waiter *target) {
    Waiter **link = &waiters;
    while (*link != target)
      link = &(*link)->next;
    return link;
  };
  *findLinkTo(nullptr) = &waiter;
  uint32_t savedReentries = std::exchange(reentries, 0);
  ++users;
  {
    StatusScope waiting(deadline == Event::kForever
                            ? ThreadStatus::Waiting
                            : ThreadStatus::TimedWaiting);
    release();
    for (bool isEarly = true;
         isEarly && !waiter.isNotified && !isInterrupted();) {
      BlockingRegion blocked;
      isEarly = thread.wakeUp.wait(deadline);
    }
  }
  acquire(thread);
  --users;
  reentries = savedReentries;
  // A notified thread returns normally, so that the notification is not lost.
  if (!waiter.isNotified) {
    *findLinkTo(&waiter) = waiter.next;
    throwIfInterrupted();
  }
}

void Monitor::notifyFirst() {
  Waiter *waiter = std::exchange(waiters, waiters->next);
  waiter->isNotified = true;
  waiter->thread->wakeUp.set();
}

void dexrt::monitorEnter(Object *object) {
  Thread &thread = Thread::current();
  for (unsigned spins = 0; spins < kSpinLimit; ++spins) {
    LockWord word = loadLockWord(object);
    bool isOurs = word.isThinLockOf(thread.thinLock);
    if (word.getTag() != LockWord::Thin ||
        (isOurs && (word.bits & LockWord::kCountMask) == LockWord::kCountMask))
      break;
    if ((!word.bits || isOurs) &&
        replaceLockWord(
            object, word,
            {isOurs ? word.bits + LockWord::kCountOne : thread.thinLock}))
      return;
    arch::relaxWhileSpinning();
  }
  Monitor &monitor = getMonitor(object);
  if (monitor.isOwnedBy(thread))
    ++monitor.reentries;
  else
    monitor.acquire(thread);
}

bool dexrt::holdsLock(Object *object) {
  LockWord word = loadLockWord(object);
  if (word.getTag() == LockWord::Inflated)
    return monitors[word.getPayload()].isOwnedBy(Thread::current());
  return word.isThinLockOf(Thread::current().thinLock);
}

static bool checkOwner(Object *object) {
  if (holdsLock(object))
    return true;
  return throwNew("Ljava/lang/IllegalMonitorStateException;",
                  "current thread is not owner");
}

void dexrt::monitorExit(Object *object) {
  if (!checkOwner(object))
    return;
  LockWord word = loadLockWord(object);
  if (word.getTag() == LockWord::Thin &&
      replaceLockWord(object, word,
                      {word.getCount() ? word.bits - LockWord::kCountOne : 0}))
    return;
  Monitor &monitor = getMonitor(object);
  if (monitor.reentries)
    --monitor.reentries;
  else
    monitor.release();
}

void dexrt::monitorWait(Object *object, int64_t deadline) {
  if (checkOwner(object) && !throwIfInterrupted())
    getMonitor(object).wait(Thread::current(), deadline);
}

void dexrt::monitorNotify(Object *object, bool all) {
  if (!checkOwner(object) || loadLockWord(object).getTag() == LockWord::Thin)
    return;
  Monitor &monitor = getMonitor(object);
  while (monitor.waiters) {
    monitor.notifyFirst();
    if (!all)
      break;
  }
}

/// A xorshift sequence for each thread, so that a run repeats. Never zero.
static uint32_t makeHash() {
  uint32_t &state = Thread::current().hashState;
  do {
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
  } while (!(state >> LockWord::kTagBits));
  return state >> LockWord::kTagBits;
}

int32_t dexrt::getIdentityHash(Object *object) {
  LockWord word = loadLockWord(object);
  if (!word.bits) {
    replaceLockWord(object, word, LockWord::make(LockWord::Hashed, makeHash()));
    word = loadLockWord(object);
  }
  if (word.getTag() == LockWord::Hashed)
    return int32_t(word.getPayload());
  Monitor &monitor = getMonitor(object);
  if (uint32_t none = 0; !monitor.hash)
    monitor.hash.compare_exchange_strong(none, makeHash());
  return int32_t(monitor.hash);
}
