//===- ThreadNatives.cpp - The natives of threads -------------------------===//

#include "vm/Exceptions.h"
#include "vm/Futex.h"
#include "vm/Heap.h"
#include "vm/Known.h"
#include "vm/Monitor.h"
#include "vm/Natives.h"
#include "vm/Peer.h"
#include "vm/Strings.h"

#include <algorithm>
#include <sched.h>
#include <sys/prctl.h>

using namespace dexrt;

static constexpr const char *kThread = "Ljava/lang/Thread;";
static constexpr const char *kUnsafe = "Ljdk/internal/misc/Unsafe;";

static Object *currentThread() { return Thread::current().peer; }

static void yield() {
  BlockingRegion blocked;
  sched_yield();
}

static void sleepNanos(int64_t nanos) {
  int64_t deadline = getDeadline(nanos, 1);
  {
    StatusScope sleeping(ThreadStatus::Sleeping);
    for (bool isEarly = true; isEarly && !isInterrupted();) {
      BlockingRegion blocked;
      isEarly = Thread::current().wakeUp.wait(deadline);
    }
  }
  throwIfInterrupted("sleep interrupted");
}

/// Java has already set the field `interrupted`.
static void interrupt(Object *self) {
  if (Thread *thread = getThreadOf(self)) {
    thread->wakeUp.set();
    thread->permit.set();
  }
}

static bool holdsLockOf(Object *object) {
  return object ? holdsLock(object) : throwNullPointer();
}

static ObjectArray *getPeers() {
  static constinit KnownClass threadClass(kThread);
  for (;;) {
    ObjectArray *peers = newObjectArray(threadClass, getThreads().size());
    if (!peers)
      return nullptr;
    // Threads may start and end meanwhile.
    std::vector<Object *> found;
    for (Thread *thread : getThreads())
      if (Object *peer = thread->peer)
        found.push_back(peer);
    if (found.size() == size_t(peers->length)) {
      for (size_t index = 0; index < found.size(); ++index)
        peers->set(index, found[index]);
      return peers;
    }
  }
}

static void setNativeName(Object *self, String *name) {
  // The name of the first thread is that of the process.
  if (self == currentThread() && gettid() != getpid())
    prctl(PR_SET_NAME, toUtf8(name).c_str());
}

/// Linux gives no priorities to ordinary threads, and needs no interrupt event.
static void setPriority(Object *, int32_t) {}
static void clearInterruptEvent() {}

/// The time is in milliseconds since 1970 if absolute, and else in nanoseconds
/// from now, with zero for ever.
static void parkUntil(Object *, bool isAbsolute, int64_t time) {
  if (!isAbsolute && !time)
    return park(Event::kForever);
  time = std::max<int64_t>(time, 0);
  if (isAbsolute)
    time =
        std::max<int64_t>(time - readClock(CLOCK_REALTIME) / kNanosPerMilli, 0);
  park(getDeadline(time, isAbsolute ? kNanosPerMilli : 1));
}

static void unparkThread(Object *, Object *peer) { unpark(peer); }

DEXRT_NATIVES(Thread, native<currentThread>(kThread, "currentThread"),
              native<yield>(kThread, "yield0"),
              native<sleepNanos>(kThread, "sleepNanos0"),
              native<startThread>(kThread, "start0"),
              native<interrupt>(kThread, "interrupt0"),
              native<clearInterruptEvent>(kThread, "clearInterruptEvent"),
              native<holdsLockOf>(kThread, "holdsLock"),

              native<getPeers>(kThread, "getThreads"),
              native<setPriority>(kThread, "setPriority0"),
              native<setNativeName>(kThread, "setNativeName"),
              native<parkUntil>(kUnsafe, "park"),
              native<unparkThread>(kUnsafe, "unpark"))
