//===- Peer.cpp - The life of a java.lang.Thread --------------------------===//

#include "vm/Peer.h"
#include "vm/Exceptions.h"
#include "vm/Futex.h"
#include "vm/Heap.h"
#include "vm/Known.h"
#include "vm/Monitor.h"
#include "vm/Roots.h"
#include "vm/Stack.h"
#include "vm/Stubs.h"
#include "vm/World.h"

#include <cstdio>
#include <pthread.h>

using namespace dexrt;

bool dexrt_is_threaded;

static constexpr const char *kThread = "Ljava/lang/Thread;";
static constinit KnownClass threadClass(kThread);
static constinit KnownField<int64_t> nativeThread(kThread, "eetop");
static constexpr const char *kHolder = "Ljava/lang/Thread$FieldHolder;";
static constinit KnownField<Object *> holder(kThread, "holder");
static constinit KnownField<int32_t> status(kHolder, "threadStatus");
static constinit KnownField<int64_t> stackSize(kHolder, "stackSize");
static constinit KnownField<bool> daemonField(kHolder, "daemon");
static constinit KnownField<bool> interrupted(kThread, "interrupted");
static constinit KnownMethod runMethod(kThread, "run");
static constinit KnownMethod exitMethod(kThread, "exit");
static constinit KnownMethod dispatchUncaught(kThread,
                                              "dispatchUncaughtException");
static constinit KnownClass
    referenceHandlerClass("Ljava/lang/ref/Reference$ReferenceHandler;");

/// The threads that keep the program alive.
static constinit std::atomic<uint32_t> userThreadCount;

/// The reference handler is started by every program and needed by few. It gets
/// its native thread with its first work.
static constinit std::atomic<Thread *> referenceHandler;
static constinit std::atomic<bool> isReferenceHandlerLaunched;

static void setStatus(Object *peer, ThreadStatus value) {
  // A peer that the runtime made has no holder until its constructor runs.
  if (Object *fields = holder.get(peer))
    status.atomic(fields).store(int32_t(value), std::memory_order_release);
}

static void bindPeer(Thread &thread, Object *peer) {
  thread.peer = peer;
  nativeThread.atomic(peer).store(int64_t(addressOf(&thread)));
  setStatus(peer, ThreadStatus::Runnable);
}

Thread *dexrt::getThreadOf(Object *peer) {
  return pointerTo<Thread>(nativeThread.atomic(peer).load());
}

static void countThread(Thread &thread, bool isDaemon) {
  thread.isDaemon = isDaemon;
  userThreadCount += !isDaemon;
}

static void uncountThread(Thread &thread) {
  if (!thread.isDaemon && --userThreadCount == 0)
    futexWake(userThreadCount, 1);
}

void dexrt::createPeer(bool isDaemon) {
  countThread(Thread::current(), isDaemon);
  if (Object *peer = allocateInstance(threadClass))
    bindPeer(Thread::current(), peer);
}

static void unbindPeer(Object *peer) {
  nativeThread.atomic(peer).store(0);
  setStatus(peer, ThreadStatus::New);
}

void dexrt::abandonPeer() {
  if (Object *peer = Thread::current().peer)
    unbindPeer(peer);
}

void dexrt::endPeer() {
  Thread &thread = Thread::current();
  if (Object *exception = takeException()) {
    dispatchUncaught.call(thread.peer.get(), exception);
    if (Object *second = takeException())
      std::fprintf(stderr,
                   "\nException: %s thrown from the UncaughtExceptionHandler\n",
                   getClassName(second->type).c_str());
  }
  exitMethod.call(thread.peer.get());
  takeException();
  releaseJniRoots(thread);

  monitorEnter(thread.peer);
  setStatus(thread.peer, ThreadStatus::Terminated);
  nativeThread.atomic(thread.peer).store(0);
  monitorNotify(thread.peer, /*all=*/true);
  monitorExit(thread.peer);
}

static void forgetThread(Thread &thread) {
  uncountThread(thread);
  removeThread(thread);
}

void dexrt::endThread() {
  Thread &thread = Thread::current();
  detachStack(thread);
  Thread::currentThread = nullptr;
  forgetThread(thread);
}

static void *runThread(void *argument) {
  Thread &thread = *static_cast<Thread *>(argument);
  Thread::currentThread = &thread;
  attachStack(thread, findOwnStack().data());
  beginRunning(thread);

  runMethod.call(thread.peer.get());
  endPeer();
  endThread();
  return nullptr;
}

static bool launch(Thread &thread, size_t stackSize) {
  if (!dexrt_is_threaded)
    dexrt_is_threaded = true;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_attr_setstacksize(&attributes, getStackMappingSize(stackSize));
  pthread_t handle;
  int error = pthread_create(&handle, &attributes, runThread, &thread);
  pthread_attr_destroy(&attributes);
  return !error;
}

void dexrt::startThread(Object *peer) {
  if (Thread *thread = addThread()) {
    bindPeer(*thread, peer);
    countThread(*thread, daemonField.get(holder.get(peer)));
    if (peer->type == referenceHandlerClass.get()) {
      referenceHandler = thread;
      return;
    }
    if (launch(*thread, std::max<int64_t>(stackSize.get(holder.get(peer)), 0)))
      return;
    unbindPeer(peer);
    forgetThread(*thread);
  }
  throwOutOfMemory("unable to create native thread: possibly out of memory or "
                   "process/resource limits reached");
}

void dexrt::wakeReferenceHandler() {
  Thread *thread = referenceHandler;
  if (!thread)
    return;
  if (!isReferenceHandlerLaunched.exchange(true) && !launch(*thread, 0))
    isReferenceHandlerLaunched = false;
  thread->wakeUp.set();
}

void dexrt::shutDown() {
  static constinit KnownMethod runHooks("Ljava/lang/Shutdown;", "shutdown");
  endPeer();
  uncountThread(Thread::current());
  while (uint32_t count = userThreadCount) {
    BlockingRegion blocked;
    futexWait(userThreadCount, count);
  }
  runHooks.call();
}

StatusScope::StatusScope(ThreadStatus status) {
  setStatus(Thread::current().peer, status);
}
StatusScope::~StatusScope() {
  setStatus(Thread::current().peer, ThreadStatus::Runnable);
}

bool dexrt::isInterrupted() {
  return interrupted.atomic(Thread::current().peer).load();
}

bool dexrt::throwIfInterrupted(const char *message) {
  if (!isInterrupted())
    return false;
  interrupted.atomic(Thread::current().peer).store(false);
  constexpr const char *kException = "Ljava/lang/InterruptedException;";
  if (message)
    throwNew(kException, "%s", message);
  else
    throwNew(kException);
  return true;
}

int64_t dexrt::getDeadline(int64_t count, int64_t unit) {
  int64_t deadline;
  if (__builtin_mul_overflow(count, unit, &deadline) ||
      __builtin_add_overflow(deadline, getMonotonicNanos(), &deadline))
    return Event::kForever;
  return deadline;
}

void dexrt::park(int64_t deadline) {
  Event &permit = Thread::current().permit;
  if (permit.consume() || isInterrupted())
    return;
  StatusScope parked(deadline == Event::kForever ? ThreadStatus::Parked
                                                 : ThreadStatus::TimedParked);
  BlockingRegion blocked;
  permit.wait(deadline);
}

void dexrt::unpark(Object *peer) {
  if (Thread *thread = peer ? getThreadOf(peer) : nullptr)
    thread->permit.set();
}
