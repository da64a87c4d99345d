//===- Monitor.h - Locks, waiting and identity hashes -----------*- C++ -*-===//

#ifndef DEXRT_VM_MONITOR_H
#define DEXRT_VM_MONITOR_H

#include "vm/Object.h"

namespace dexrt {

/// May collect.
void monitorEnter(Object *object);

/// These throw IllegalMonitorStateException unless this thread holds the lock.
void monitorExit(Object *object);
void monitorNotify(Object *object, bool all);
/// Also throws InterruptedException. `deadline` is as for Event::wait.
void monitorWait(Object *object, int64_t deadline);

bool holdsLock(Object *object);

/// Does not collect.
int32_t getIdentityHash(Object *object);

} // namespace dexrt

#endif // DEXRT_VM_MONITOR_H
