//===- Thread.h - Threads, their handles and their blocking regions -*- C++
//-*-===//
//
// A thread is either running, when it may touch the heap and the collector must
// wait for it, or blocked, when it may not. Natives are entered running.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_VM_THREAD_H
#define DEXRT_VM_THREAD_H

#include "vm/Object.h"

#include <vector>

namespace dexrt {

class HandleBase;
struct FrameInfo;
struct Transition;
namespace jni {
struct Env;
} // namespace jni

/// java.lang.Thread.threadStatus, in the bits of the JVM tool interface.
enum class ThreadStatus : int32_t {
  New = 0,
  Terminated = 0x2,
  Runnable = 0x5,
  Sleeping = 0xe1,
  Waiting = 0x191,
  TimedWaiting = 0x1a1,
  Parked = 0x291,
  TimedParked = 0x2a1,
  Contending = 0x401,
};

/// A flag that one thread sleeps on and any other sets.
class Event {
public:
  static constexpr int64_t kForever = INT64_MAX;

  void set();
  /// Clears the flag, and tells whether it was set.
  bool consume() { return state.exchange(Clear) == Set; }
  /// Sleeps until it is set or getMonotonicNanos() reaches `deadline`, then
  /// consumes it. The caller is in a BlockingRegion.
  bool wait(int64_t deadline = kForever);

private:
  enum : uint32_t { Clear, Set, Awaited };
  std::atomic<uint32_t> state = Clear;
};

int64_t getMonotonicNanos();

/// Threads are recycled and never freed, so a stale pointer to one is harmless.
struct Thread : abi::Thread {
  /// The lock word of an object that this thread has locked once.
  uint32_t thinLock;
  /// Where compiled code last entered the runtime.
  Transition *transition;
  HandleBase *handles;

  std::atomic<bool> isRunning;
  bool isDaemon;
  /// Whether the stack's guard is open, to handle an overflow.
  bool isGuardOpen;
  bool isMakingOverflowError;
  bool isMakingMemoryError;
  uint32_t hashState;
  uint32_t allocationBufferSize;
  /// The top of the stack's guard.
  uintptr_t stackLimit;
  size_t stackGuardSize;
  FrameInfo *frameCache;
  /// Made when the thread first meets C code.
  jni::Env *jniEnv;

  /// The permit of LockSupport.
  Event permit;
  /// Ends a sleep or a wait.
  Event wakeUp;

  static Thread &current() { return *currentThread; }
  static inline constinit thread_local Thread *currentThread
      [[gnu::tls_model("local-exec")]] = nullptr;
};

class HandleBase {
public:
  HandleBase(const HandleBase &) = delete;
  ~HandleBase() { Thread::current().handles = previous; }

  Ptr<Object> object;
  HandleBase *const previous;

protected:
  explicit HandleBase(void *pointer)
      : object(static_cast<Object *>(pointer)),
        previous(Thread::current().handles) {
    Thread::current().handles = this;
  }
};

/// A local variable that the collector keeps up to date. It may be null.
template <typename T = Object> class Handle : HandleBase {
public:
  Handle(T *pointer = nullptr) : HandleBase(pointer) {}
  Handle &operator=(T *pointer) {
    object = reinterpret_cast<Object *>(pointer);
    return *this;
  }

  T *get() const { return reinterpret_cast<T *>(object.get()); }
  operator T *() const { return get(); }
  T *operator->() const { return get(); }
};

/// Lets the collector run while this thread waits for something. Inside it,
/// touch no object and no Handle. It keeps errno. May collect.
class BlockingRegion {
public:
  BlockingRegion();
  BlockingRegion(const BlockingRegion &) = delete;
  ~BlockingRegion();
};

/// Runs `peer.run()` on a new native thread, or throws OutOfMemoryError.
void startThread(Object *peer);

/// The thread of a java.lang.Thread that is alive; otherwise null.
Thread *getThreadOf(Object *peer);

/// The threads that are alive.
std::vector<Thread *> getThreads();

/// Waits for this thread's permit, an interrupt or the monotonic `deadline`.
void park(int64_t deadline);
void unpark(Object *peer);

} // namespace dexrt

#endif // DEXRT_VM_THREAD_H
