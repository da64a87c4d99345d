//===- Peer.h - The java.lang.Thread of a native thread ---------*- C++ -*-===//

#ifndef DEXRT_VM_PEER_H
#define DEXRT_VM_PEER_H

#include "vm/Thread.h"

namespace dexrt {

/// Gives a thread that Java did not start a java.lang.Thread, which is alive
/// but not yet constructed; or throws.
void createPeer(bool isDaemon);
/// Takes it back, if it cannot be constructed.
void abandonPeer();

/// Hands any pending exception to this thread's handler, and tells those who
/// join the thread that it has ended.
void endPeer();

/// Takes this thread, whose peer has ended, out of the world.
void endThread();

/// Ends this thread's peer, waits until only daemons are left, and runs the
/// shutdown hooks.
void shutDown();

/// Has the thread that enqueues references look at the pending ones.
void wakeReferenceHandler();

/// Shows a status other than Runnable for a while. It must be made and
/// destroyed outside a BlockingRegion.
class StatusScope {
public:
  explicit StatusScope(ThreadStatus status);
  ~StatusScope();
};

bool isInterrupted();
/// If this thread is interrupted, clears that and throws InterruptedException.
bool throwIfInterrupted(const char *message = nullptr);

/// The monotonic time after `count` units of this many nanoseconds.
int64_t getDeadline(int64_t count, int64_t unit);

} // namespace dexrt

#endif // DEXRT_VM_PEER_H
