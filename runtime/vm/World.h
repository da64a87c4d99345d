//===- World.h - The set of threads, and stopping them all ------*- C++ -*-===//
//
// A mutex of the runtime is normally taken by a running thread, which then does
// nothing that may collect. So a stopped world holds none of them, and the
// collector needs none.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_VM_WORLD_H
#define DEXRT_VM_WORLD_H

#include "vm/Thread.h"

#include <mutex>

namespace dexrt {

/// A blocked thread that is part of the world; or null if there are too many.
Thread *addThread();
/// The thread is this one, or has never run. It is blocked afterwards.
void removeThread(Thread &thread);

/// Makes this thread running, once the world may run.
void beginRunning(Thread &thread);
void beginBlocking(Thread &thread);

/// Takes a mutex whose holders may collect. May collect.
std::unique_lock<std::mutex> lockBlocking(std::mutex &mutex);

/// While this exists, every other thread is blocked. May collect.
class StoppedWorld {
public:
  StoppedWorld();
  ~StoppedWorld();

private:
  std::unique_lock<std::mutex> lock;
  std::vector<Thread *> polled;
};

} // namespace dexrt

#endif // DEXRT_VM_WORLD_H
