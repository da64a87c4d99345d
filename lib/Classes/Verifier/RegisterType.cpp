//===- RegisterType.cpp - The verifier's lattice --------------------------===//

#include "RegisterType.h"

#include "dexmlir/Classes/ClassTable.h"

using namespace dexmlir;

static const JavaType *getObject(const JavaType *any) {
  return any->getTable().getKnownTypes().object;
}

bool dexmlir::mayAssign(const JavaType *from, const JavaType *to) {
  if (from == to)
    return true;
  while (from->isArray() && to->isArray()) {
    from = from->getComponent();
    to = to->getComponent();
    if (from->getKind() != Kind::Reference || to->getKind() != Kind::Reference)
      return false;
  }
  if (to->isArray())
    return false;
  const Class *target = to->resolve();
  if (!target || target->isInterface() || target->isObject())
    return true;
  if (from->isArray())
    return false;
  const Class *source = from->resolve();
  return !source || source->isSubtypeOf(target);
}

static const JavaType *mergeReferences(const JavaType *first,
                                       const JavaType *second) {
  if (first == second)
    return first;
  if (first->isArray() || second->isArray()) {
    auto holdsReferences = [](const JavaType *type) {
      return type->isArray() &&
             type->getComponent()->getKind() == Kind::Reference;
    };
    if (!holdsReferences(first) || !holdsReferences(second))
      return getObject(first);
    return first->getTable().getArrayOf(
        mergeReferences(first->getComponent(), second->getComponent()));
  }

  // An unlinked class passes for any other, so only the other limits the uses.
  const Class *left = first->resolve(), *right = second->resolve();
  if (!left || !right)
    return right ? second : first;
  if (left->isInterface() || right->isInterface())
    return getObject(first);
  while (left != right) {
    const Class *&deeper = left->depth > right->depth ? left : right;
    deeper = deeper->superclass;
  }
  return left->type;
}

Kind RegisterType::getKind() const {
  for (Kind kind :
       {Kind::Int, Kind::Long, Kind::Float, Kind::Double, Kind::Reference})
    if (fits(kind))
      return kind;
  return Kind::Void;
}

bool RegisterType::isAssignableTo(const JavaType *type) const {
  if (type->getKind() != Kind::Reference)
    return fits(type->getKind());
  if (const JavaType *own = getJavaType())
    return mayAssign(own, type);
  return isAlwaysNull() || (*this == AnyObject && !type->isArray());
}

/// Whether every value of `lower`, which names no class, is one of `upper`.
static bool isBelow(RegisterType lower, RegisterType upper) {
  using enum RegisterType::Basic;
  if (lower == Zero)
    return upper == Constant || upper == Int || upper == Float ||
           upper == Null || upper == AnyObject;
  if (lower == Constant)
    return upper == Int || upper == Float;
  if (lower == WideConstant)
    return upper.isWide();
  return lower == Null && upper == AnyObject;
}

RegisterType RegisterType::merge(RegisterType first, RegisterType second) {
  if (first == second)
    return first;
  const JavaType *left = first.getJavaType(), *right = second.getJavaType();
  if (left && right)
    return reference(mergeReferences(left, right),
                     first.isNonNull() && second.isNonNull());
  if (const JavaType *named = left ? left : right) {
    RegisterType other = left ? second : first;
    if (other == AnyObject)
      return of(named->isArray() ? getObject(named) : named);
    return other.isAlwaysNull() ? of(named) : Conflict;
  }
  if (isBelow(first, second))
    return second;
  return isBelow(second, first) ? first : Conflict;
}

RegisterType RegisterType::narrowTo(const JavaType *tested) const {
  const JavaType *own = getJavaType();
  if (!own)
    return *this;
  // This saves the implied cast at each use.
  if (!own->isArray() && own->resolve() && !tested->isArray() &&
      !tested->resolve())
    return reference(tested, isNonNull());
  if (mayAssign(own, tested))
    return *this;
  if (mayAssign(tested, own))
    return reference(tested, isNonNull());
  // The test cannot hold. What follows may use the register as either class,
  // and where the paths join it must be what it was before.
  return own->isArray() || tested->isArray() ? *this : AnyObject;
}

std::string RegisterType::describe() const {
  if (const JavaType *type = getJavaType())
    return type->getPrettyName();
  if (isUninitialized())
    return "an uninitialized object";
  constexpr const char *names[] = {
      "nothing", "conflicting types", "zero", "a constant", "int",
      "float",   "a wide constant",   "long", "double",     "half of a pair",
      "null",    "an object"};
  return names[bits >> kTagBits];
}
