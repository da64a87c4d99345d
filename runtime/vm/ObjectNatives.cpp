//===- ObjectNatives.cpp - The natives of objects, arrays and the heap ----===//

#include "vm/ArrayCopy.h"
#include "vm/Exceptions.h"
#include "vm/Futex.h"
#include "vm/Heap.h"
#include "vm/Known.h"
#include "vm/Monitor.h"
#include "vm/Natives.h"
#include "vm/Peer.h"
#include "vm/Strings.h"

using namespace dexrt;

static Class *getClass(Object *self) { return self->type; }

static Object *cloneIfCloneable(Object *self) {
  static constinit KnownClass cloneable("Ljava/lang/Cloneable;");
  if (!isArray(self->type) && !isInstance(self, cloneable))
    return throwNew("Ljava/lang/CloneNotSupportedException;", "%s",
                    getClassName(self->type).c_str());
  return cloneObject(self);
}

static void notify(Object *self) { monitorNotify(self, /*all=*/false); }
static void notifyAll(Object *self) { monitorNotify(self, /*all=*/true); }

static void waitMillis(Object *self, int64_t millis) {
  monitorWait(self,
              millis ? getDeadline(millis, kNanosPerMilli) : Event::kForever);
}

static int32_t identityHashCode(Object *object) {
  return object ? getIdentityHash(object) : 0;
}

static void gc(Object *) { collectGarbage(); }
static int64_t totalMemory(Object *) { return getHeapUsage().committed; }
static int64_t maxMemory(Object *) { return getHeapUsage().limit; }
static int64_t freeMemory(Object *) {
  HeapUsage usage = getHeapUsage();
  return usage.committed - usage.used;
}

static constexpr const char *kObject = "Ljava/lang/Object;";
static constexpr const char *kRuntime = "Ljava/lang/Runtime;";
static constexpr const char *kSystem = "Ljava/lang/System;";

DEXRT_NATIVES(Object, native<getClass>(kObject, "getClass"),
              native<getIdentityHash>(kObject, "hashCode"),
              native<cloneIfCloneable>(kObject, "clone"),
              native<notify>(kObject, "notify"),
              native<notifyAll>(kObject, "notifyAll"),
              native<waitMillis>(kObject, "wait0"),
              native<intern>("Ljava/lang/String;", "intern"),
              native<copyArray>(kSystem, "arraycopy"),
              native<identityHashCode>(kSystem, "identityHashCode"),
              native<gc>(kRuntime, "gc"),
              native<freeMemory>(kRuntime, "freeMemory"),
              native<totalMemory>(kRuntime, "totalMemory"),
              native<maxMemory>(kRuntime, "maxMemory"))
