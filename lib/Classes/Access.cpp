//===- Access.cpp - Access checks and invoke-super ------------------------===//

#include "dexmlir/Classes/Access.h"

#include "Linking.h"

using namespace dexmlir;
using abi::LinkageError;

/// The class itself, or the innermost elements' class of an array.
static const Class *getElementClass(const Class *definition) {
  while (definition->isArray())
    definition = definition->type->getComponent()->getDefinition();
  return definition;
}

bool dexmlir::isSamePackage(const Class *first, const Class *second) {
  first = getElementClass(first);
  second = getElementClass(second);
  return first == second ||
         ((first->origin == Origin::Core) == (second->origin == Origin::Core) &&
          first->getPackage() == second->getPackage());
}

bool dexmlir::canAccess(const Class *from, const Class *target) {
  return target->isPublic() || isSamePackage(from, target);
}

static bool canAccessMember(const Class *from, const Class *parent,
                            const Declaration &member) {
  if (member.isPublic() || from == parent)
    return true;
  if (member.isPrivate())
    return false;
  if (isSamePackage(from, parent))
    return true;
  return member.isProtected() &&
         (!from->linked || (parent->linked && from->isSubtypeOf(parent)));
}

bool dexmlir::canAccess(const Class *from, const Field *field) {
  return canAccessMember(from, field->parent, *field);
}

bool dexmlir::canAccess(const Class *from, const Method *method) {
  return canAccessMember(from, method->parent, *method);
}

static bool isForeignProtected(const Class *from, const Class *parent,
                               const Declaration &member) {
  return member.isProtected() && !member.isStatic() &&
         !isSamePackage(from, parent);
}

bool dexmlir::needsOwnReceiver(const Class *from, const Field *field) {
  return isForeignProtected(from, field->parent, *field);
}

bool dexmlir::needsOwnReceiver(const Class *from, const Method *method) {
  return isForeignProtected(from, method->parent, *method);
}

Selection dexmlir::selectSuperMethod(const Class *from,
                                     const MethodRef *callee) {
  const Class *named = callee->owner->resolve();
  if (!named || !from->linked)
    return {};
  const Method *method = callee->resolve();
  if (!method || !from->superclass)
    return {nullptr, LinkageError::NoSuchMethod};
  if (!method->isVirtual())
    return {nullptr, LinkageError::IncompatibleClassChange};
  if (!from->isSubtypeOf(named))
    return {nullptr, named->isInterface()
                         ? LinkageError::IncompatibleClassChange
                         : LinkageError::NoSuchMethod};

  // A named class only picks the vtable entry; the superclass supplies it.
  bool isConflict = false;
  if (!named->isInterface()) {
    ArrayRef<const Method *> vtable = from->superclass->vtable;
    uint16_t index = named->findVtableIndex(method);
    if (index >= vtable.size())
      return {nullptr, LinkageError::NoSuchMethod};
    method = vtable[index];
    isConflict = !method;
  } else if (method->parent != named && method->parent->isInterface()) {
    isConflict = findInInterfaces(named, method).isConflict;
  }
  if (isConflict)
    return {nullptr, LinkageError::IncompatibleClassChange};
  if (method->isAbstract())
    return {nullptr, LinkageError::AbstractMethod};
  return {method};
}
