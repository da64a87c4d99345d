//===- References.h - Soft, weak, final and phantom references --*- C++ -*-===//

#ifndef DEXRT_HEAP_REFERENCES_H
#define DEXRT_HEAP_REFERENCES_H

#include "vm/Roots.h"

namespace dexrt::heap {

/// What reference processing needs of a collector.
class Tracer {
public:
  /// The present address of an object that has been reached; otherwise null.
  virtual Object *findLive(Object *object) = 0;
  /// Makes the object in a slot live, with all that it reaches.
  virtual void revive(Ptr<Object> &slot) = 0;

protected:
  ~Tracer() = default;
};

/// The instances of Reference that one trace meets.
class ReferenceProcessor {
public:
  explicit ReferenceProcessor(bool clearSoftReferences)
      : clearSoftReferences(clearSoftReferences) {}

  /// Returns the slot of the referent if the trace must leave it alone for now,
  /// and otherwise null.
  Ptr<Object> *discover(Object *reference);

  /// After the trace: clears, or revives for finalization, the referents that
  /// it did not reach, and makes their references pending.
  void process(Tracer &tracer);

  bool hasKeptSoftReferents = false;

private:
  bool clearSoftReferences;
  std::vector<Object *> weaks, finals, phantoms;
};

void visitPendingReferences(RootVisitor &visitor);
bool hasPendingReferences();

/// Has the object finalized once it is unreachable. May collect.
Object *registerFinalizer(Object *object);

} // namespace dexrt::heap

#endif // DEXRT_HEAP_REFERENCES_H
