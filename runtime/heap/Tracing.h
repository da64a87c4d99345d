//===- Tracing.h - What the collectors share --------------------*- C++ -*-===//

#ifndef DEXRT_HEAP_TRACING_H
#define DEXRT_HEAP_TRACING_H

#include "heap/Spaces.h"
#include "vm/Classes.h"
#include "vm/Roots.h"

#include <bit>

namespace dexrt::heap {

using Slot = Ptr<Object>;

/// Calls `visit` on each reference field of an instance.
template <typename Visitor>
[[gnu::always_inline]] inline void forEachField(Object *object, Class *type,
                                                const Visitor &visit) {
  Slot *slots = reinterpret_cast<Slot *>(object + 1);
  for (uint64_t mask = type->referenceMask; mask; mask &= mask - 1)
    visit(slots[std::countr_zero(mask)]);
  constexpr size_t kFar = sizeof(Object) + 64 * sizeof(Slot);
  for (; type->flags & abi::HasFarReferences; type = type->superclass)
      [[unlikely]]
    for (Field &field : getFields(type))
      if (field.offset >= kFar && !(field.accessFlags & abi::AccStatic) &&
          abi::getKind(*field.descriptor.get()) == Kind::Reference)
        visit(fieldAt<Object *>(object, field.offset));
}

/// Calls `visit` on each reference in an object.
template <typename Visitor>
[[gnu::always_inline]] inline void forEachSlot(Object *object,
                                               const Visitor &visit) {
  Class *type = object->type;
  if (type->elementKind == Kind::Void)
    forEachField(object, type, visit);
  else if (type->elementKind == Kind::Reference)
    for (Slot &slot : static_cast<ObjectArray *>(object)->elements())
      visit(slot);
}

inline bool isClass(Object *object) {
  return object->type == object->type->header.type;
}

/// Calls `visit` on each reference in a static object, and so on the static
/// fields of a Class.
template <typename Visitor>
void forEachStaticSlot(Object *object, const Visitor &visit) {
  forEachSlot(object, visit);
  if (!isClass(object))
    return;
  Class *type = asClass(object);
  for (Slot &slot :
       std::span(&fieldAt<Object *>(type, type->staticReferenceOffset),
                 type->staticReferenceCount))
    visit(slot);
}

/// Only one trace runs at a time.
inline void *getWorkMemory() {
  static void *memory = reserveMemory(kAddressLimit);
  return memory;
}

/// The work that a trace has yet to do. It cannot overflow: there is room for
/// every slot that the heap could hold.
template <typename T> class WorkStack {
public:
  WorkStack() : bottom(static_cast<Ptr<T> *>(getWorkMemory())), top(bottom) {}

  bool isEmpty() const { return top == bottom; }
  void push(T *item) { *top++ = item; }
  T *pop() { return *--top; }

  /// Gives back the memory that a deep trace has used.
  void release() {
    constexpr size_t kKept = 256 << 10;
    releaseMemory(addressOf(bottom) + kKept, addressOf(bottom) + kAddressLimit);
  }

private:
  Ptr<T> *bottom, *top;
};

template <typename Function> class RootFunction final : public RootVisitor {
public:
  explicit RootFunction(Function function) : function(function) {}
  void visit(Slot &root) override { function(root); }

private:
  Function function;
};

/// Visits the strong roots, other than those in static objects.
void visitRoots(RootVisitor &visitor);

/// Every object outside the heap that can refer to it, in order of address: the
/// classes, and what initializers made at compile time.
std::span<Object *const> getStaticObjects();
/// Those that may refer to the young generation. Their cards become
/// clean.
std::vector<Object *> takeDirtyStatics();
/// The same for those that may refer to the heap at all.
std::vector<Object *> takeWrittenStatics();
bool isUnguarded(Object *object);

/// Calls `visit` with the index of each card of this value in a range of
/// memory.
template <typename Visitor>
void forEachCard(uintptr_t begin, uintptr_t end, uint8_t value,
                 const Visitor &visit) {
  uint8_t *last = dexrt_cards + getCardIndex(end + kCardSize - 1);
  for (uint8_t *card = dexrt_cards + getCardIndex(begin);
       (card =
            static_cast<uint8_t *>(__builtin_memchr(card, value, last - card)));
       ++card)
    visit(size_t(card - dexrt_cards));
}

/// Copies the live young objects. At most `survivorLimit` bytes stay young.
void scavenge(size_t survivorLimit);

/// Compacts the whole heap into the old space. Returns whether a soft reference
/// has kept its referent.
bool compact(bool clearSoftReferences);

/// Aborts with a report unless every reachable reference is sound.
void verifyHeap(const char *when);

} // namespace dexrt::heap

#endif // DEXRT_HEAP_TRACING_H
