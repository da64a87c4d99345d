//===- ReferenceTable.h - The objects that C code holds ---------*- C++ -*-===//
//
// A jobject is the address of a slot that the collector keeps up to date, plus
// its jobjectRefType. Null has no slot.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_JNI_REFERENCETABLE_H
#define DEXRT_JNI_REFERENCETABLE_H

#include "vm/Roots.h"

#include <deque>
#include <jni.h>

namespace dexrt::jni {

inline jobjectRefType getRefType(jobject reference) {
  return jobjectRefType(addressOf(reference) % alignof(Ptr<Object>));
}

inline Ptr<Object> *getSlot(jobject reference) {
  return pointerTo<Ptr<Object>>(addressOf(reference) - getRefType(reference));
}

inline Object *decode(jobject reference) {
  return reference ? getSlot(reference)->get() : nullptr;
}

/// Slots of one type, in nested frames.
class ReferenceTable {
public:
  struct Frame {
    size_t numSlots, numVacant, outerFirstVacant;
  };

  explicit ReferenceTable(jobjectRefType type) : type(type) {}

  jobject add(Object *object) {
    if (!object)
      return nullptr;
    Ptr<Object> *slot;
    if (vacant.size() > firstVacant) {
      slot = vacant.back();
      vacant.pop_back();
    } else {
      slot = &slots.emplace_back();
    }
    *slot = object;
    return pointerTo<_jobject>(addressOf(slot) + type);
  }

  /// Ignores null, and a reference of another type.
  void remove(jobject reference) {
    if (getRefType(reference) != type)
      return;
    Ptr<Object> *slot = getSlot(reference);
    // Only a weak slot is null while in use. Any other has been removed before.
    if (!*slot && type != JNIWeakGlobalRefType)
      return;
    *slot = nullptr;
    vacant.push_back(slot);
  }

  Frame beginFrame() {
    Frame frame = {slots.size(), vacant.size(), firstVacant};
    firstVacant = vacant.size();
    return frame;
  }
  /// Removes the references that were added since, in inner frames too.
  void endFrame(const Frame &frame) {
    while (slots.size() > frame.numSlots)
      slots.pop_back();
    vacant.resize(frame.numVacant);
    firstVacant = frame.outerFirstVacant;
  }

  void visit(RootVisitor &visitor) {
    for (Ptr<Object> &slot : slots)
      visitor.visit(slot);
  }

private:
  const jobjectRefType type;
  /// Growing a deque moves no element.
  std::deque<Ptr<Object>> slots;
  std::vector<Ptr<Object> *> vacant;
  /// Those before this one belong to outer frames.
  size_t firstVacant = 0;
};

} // namespace dexrt::jni

#endif // DEXRT_JNI_REFERENCETABLE_H
