//===- References.cpp - Soft, weak, final and phantom references ----------===//
//
// The collector links the references that it has cleared through their field
// `discovered`. The library's reference handler takes that list and enqueues
// them.
//
//===----------------------------------------------------------------------===//

#include "heap/References.h"
#include "vm/Exceptions.h"
#include "vm/Known.h"
#include "vm/Natives.h"

#include <utility>

using namespace dexrt;
using namespace dexrt::heap;

static constexpr const char *kReference = "Ljava/lang/ref/Reference;";
static constexpr const char *kPhantom = "Ljava/lang/ref/PhantomReference;";
static constinit KnownClass softClass("Ljava/lang/ref/SoftReference;"),
    finalClass("Ljava/lang/ref/FinalReference;"), phantomClass(kPhantom);
static constinit KnownField<Object *> referent(kReference, "referent"),
    queue(kReference, "queue"), next(kReference, "next"),
    discovered(kReference, "discovered"),
    noQueue("Ljava/lang/ref/ReferenceQueue;", "NULL_QUEUE");

/// Written by the collector, and by the reference handler while it is running.
static constinit std::atomic<Object *> pending;

static Ptr<Object> &getReferentSlot(Object *reference) {
  return fieldAt<Object *>(reference, referent.getOffset());
}

Ptr<Object> *ReferenceProcessor::discover(Object *reference) {
  Ptr<Object> &slot = getReferentSlot(reference);
  // The class below Reference, which is below Object, gives the strength.
  Class *strength = reference->type->display[2];
  if (!slot)
    return nullptr;
  if (strength == softClass.get() && !clearSoftReferences) {
    hasKeptSoftReferents = true;
    return nullptr;
  }
  if (strength == finalClass.get()) {
    // Once it is pending, it holds the object until that has been finalized.
    if (next.get(reference))
      return nullptr;
    finals.push_back(reference);
  } else {
    (strength == phantomClass.get() ? phantoms : weaks).push_back(reference);
  }
  return &slot;
}

static void makePending(Object *reference) {
  discovered.set(reference, pending.exchange(reference));
}

/// Returns false if the referent has not been reached.
static bool updateReferent(Object *reference, Tracer &tracer) {
  Object *live = tracer.findLive(referent.get(reference));
  if (live)
    referent.set(reference, live);
  return live;
}

static void clearDead(std::vector<Object *> &references, Tracer &tracer) {
  for (Object *reference : references) {
    if (updateReferent(reference, tracer))
      continue;
    referent.set(reference, nullptr);
    if (queue.get(reference) != noQueue.getStatic())
      makePending(reference);
  }
  references.clear();
}

void ReferenceProcessor::process(Tracer &tracer) {
  clearDead(weaks, tracer);
  // Reviving an object may discover more references of every strength.
  while (!finals.empty()) {
    std::vector<Object *> dead = std::exchange(finals, {});
    std::erase_if(dead,
                  [&](Object *final) { return updateReferent(final, tracer); });
    for (Object *reference : dead) {
      tracer.revive(getReferentSlot(reference));
      next.set(reference, reference);
      makePending(reference);
    }
  }
  clearDead(weaks, tracer);
  clearDead(phantoms, tracer);
}

void heap::visitPendingReferences(RootVisitor &visitor) {
  Ptr<Object> head = pending.load();
  visitor.visit(head);
  pending = head;
}

bool heap::hasPendingReferences() { return pending.load(); }

Object *heap::registerFinalizer(Object *object) {
  static constinit KnownMethod add("Ljava/lang/ref/Finalizer;", "register");
  Handle handle(object);
  add.call(object);
  return isExceptionPending() ? nullptr : handle.get();
}

static Object *takePending() { return pending.exchange(nullptr); }

static void awaitPending() {
  while (!hasPendingReferences()) {
    BlockingRegion blocked;
    Thread::current().wakeUp.wait();
  }
}

static bool refersTo(Object *self, Object *object) {
  return referent.get(self) == object;
}
static void clear(Object *self) { referent.set(self, nullptr); }

DEXRT_NATIVES(
    Reference,
    native<takePending>(kReference, "getAndClearReferencePendingList"),
    native<hasPendingReferences>(kReference, "hasReferencePendingList"),
    native<awaitPending>(kReference, "waitForReferencePendingList"),
    native<refersTo>(kReference, "refersTo0"),
    native<refersTo>(kPhantom, "refersTo0"),
    native<clear>(kReference, "clear0"), native<clear>(kPhantom, "clear0"))
