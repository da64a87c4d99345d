//===- Layout.cpp - Which objects become data, and where ------------------===//
//
// A static object is never collected. That shows only if the program lets go of
// it: what it refers to would leak, and a weak reference would not be cleared.
//
//===----------------------------------------------------------------------===//

#include "InitialHeap.h"
#include "llvm/ADT/SetVector.h"

using namespace dexmlir;

using ObjectSet = llvm::SetVector<StaticObject *>;

template <typename Visitor>
static void forEachReferenceField(const Class *type, Visitor visit) {
  for (; type; type = type->superclass)
    for (const Field &field : type->fields)
      if (!field.isStatic() && field.getKind() == Kind::Reference)
        visit(field);
}

/// Whether the program could make it keep much else alive.
static bool canHoldMore(const StaticObject &object) {
  if (object.type->isArray()) {
    const Class *element = object.type;
    while (element->component)
      element = element->component;
    return object.length && !element->isPrimitive();
  }
  bool hasMutableField = false;
  forEachReferenceField(object.type, [&](const Field &field) {
    hasMutableField |= !field.isFinal();
  });
  return hasMutableField;
}

/// The objects that final fields alone lead to.
static ObjectSet findPermanent(const InitialState &state) {
  ObjectSet permanent;
  for (const Field *field : state.constants)
    if (StaticObject *object = state.statics.getReference(field->offset))
      permanent.insert(object);
  for (size_t next = 0; next < permanent.size(); ++next) {
    StaticObject *holder = permanent[next];
    forEachReferenceField(holder->type, [&](const Field &field) {
      if (StaticObject *object =
              field.isFinal() ? holder->getReference(field.offset) : nullptr)
        permanent.insert(object);
    });
  }
  return permanent;
}

bool dexmlir::layOutObjects(const Class *cls, InitialState &state) {
  ObjectSet permanent = findPermanent(state), live;
  auto scan = [&](const StaticObject &holder) {
    return llvm::all_of(holder.references, [&](StaticObject *object) {
      if (!object || object->literal || object->mirrored)
        return true;
      // The bytes of a literal have no symbol.
      if (object->owner != cls)
        return object->owner != nullptr;
      live.insert(object);
      return permanent.contains(object) ||
             (!canHoldMore(*object) &&
              (object->type->isArray() || &holder != &state.statics));
    });
  };
  if (!scan(state.statics))
    return false;
  for (size_t next = 0; next < live.size(); ++next)
    if (!scan(*live[next]))
      return false;

  llvm::erase_if(state.objects, [&](const auto &object) {
    return !live.contains(object.get());
  });
  uint32_t end = 0;
  for (const auto &object : state.objects)
    object->offset = std::exchange(end, end + object->bytes.size());
  return true;
}
