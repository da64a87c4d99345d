//===- Roots.h - References that the runtime holds for the collector -*- C++
//-*-===//
//
// Except for the last three, these are called while the world is stopped.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_VM_ROOTS_H
#define DEXRT_VM_ROOTS_H

#include "vm/Thread.h"

namespace dexrt {

class RootVisitor {
public:
  /// A root may be null, or refer to static data. Each is visited once.
  virtual void visit(Ptr<Object> &root) = 0;

  /// The safepoint whose frame holds the root, or zero. For reports.
  uintptr_t pc = 0;

protected:
  ~RootVisitor() = default;
};

void visitThreadRoots(Thread &thread, RootVisitor &visitor);

/// Turns the monitors that nobody uses back into lock words.
void deflateMonitors();
void visitMonitorRoots(RootVisitor &visitor);

/// Visits the strings that have been interned since they were last visited, and
/// those that `isYoung` then said may move again.
void visitYoungInternedStrings(RootVisitor &visitor, bool (*isYoung)(Object *));
/// Visits them all, and forgets those that the visitor sets to null.
void sweepInternedStrings(RootVisitor &visitor);

/// The references that C code holds.
void visitJniRoots(RootVisitor &visitor);
/// The visitor sets those to null whose objects are dead.
void sweepWeakJniRoots(RootVisitor &visitor);

/// Gives up the locks and local references that an ending thread has left.
void releaseJniRoots(Thread &thread);

/// Tells the collector of a class made at run time.
void addClassRoot(Class *type);
/// Tells it that the class's static fields change without a write barrier.
void addUnguardedClassRoot(Class *type);

} // namespace dexrt

#endif // DEXRT_VM_ROOTS_H
