//===- Selection.cpp - Resolving and selecting methods --------------------===//

#include "vm/ClassData.h"
#include "vm/Exceptions.h"

#include <algorithm>

using namespace dexrt;

static bool isVirtual(const Method *method) {
  return method && !(method->accessFlags & (abi::AccStatic | abi::AccPrivate));
}

static bool isConcrete(const Method *method) {
  return !(method->accessFlags & abi::AccAbstract);
}

/// The maximally specific superinterface methods (JVMS 5.4.3.3), with the
/// concrete ones first.
static std::vector<Method *> findInterfaceMethods(Class *type,
                                                  std::string_view name,
                                                  std::string_view descriptor) {
  std::vector<Method *> all, specific;
  for (Class *interface : getAllInterfaces(type))
    if (Method *method = findDeclaredMethod(interface, name, descriptor);
        isVirtual(method))
      all.push_back(method);
  for (Method *method : all)
    if (std::ranges::none_of(all, [&](Method *other) {
          return other != method &&
                 computeIsSubtype(getOwner(other), getOwner(method));
        }))
      specific.insert(isConcrete(method) ? specific.begin() : specific.end(),
                      method);
  return specific;
}

Method *dexrt::findMethod(Class *type, std::string_view name,
                          std::string_view descriptor) {
  for (Class *owner = type; owner; owner = owner->superclass) {
    Method *method = findDeclaredMethod(owner, name, descriptor);
    // An interface has only the public methods of Object.
    if (method && (owner == type || !isInterface(type) ||
                   method->accessFlags & abi::AccPublic))
      return method;
  }
  std::vector<Method *> methods = findInterfaceMethods(type, name, descriptor);
  return methods.empty() ? nullptr : methods.front();
}

/// The lowest method that overrides `method` in `type` or a superclass,
/// directly or through others (JVMS 5.4.5).
static Method *findOverrider(Class *type, Method *method) {
  Class *owner = getOwner(method);
  std::vector<Method *> candidates;
  for (; type && type != owner; type = type->superclass)
    if (Method *candidate = findDeclaredMethod(type, method->name.get(),
                                               method->descriptor.get());
        isVirtual(candidate))
      candidates.push_back(candidate);

  Method *overrider = type ? method : nullptr;
  auto isInherited = [](Method *method) {
    return method->accessFlags & (abi::AccPublic | abi::AccProtected);
  };
  bool isOpen = isInherited(method);
  for (; !candidates.empty(); candidates.pop_back()) {
    Method *candidate = candidates.back();
    if (isOpen || isSamePackage(candidate->owner->descriptor.get(),
                                owner->descriptor.get())) {
      overrider = candidate;
      isOpen |= isInherited(candidate);
    }
  }
  return overrider;
}

Selection dexrt::select(Class *receiver, Method *method) {
  if (!isVirtual(method))
    return {method};
  if (Method *overrider = findOverrider(receiver, method))
    return {overrider};
  std::vector<Method *> methods = findInterfaceMethods(
      receiver, method->name.get(), method->descriptor.get());
  if (methods.size() > 1 && isConcrete(methods[1]))
    return {nullptr, {methods[1], methods[0]}};
  return {methods.empty() ? nullptr : methods.front()};
}

Method *dexrt::selectMethod(Class *receiver, Method *method) {
  using abi::LinkageError;
  Class *owner = getOwner(method);
  if (!isSubtype(receiver, owner))
    return throwLinkageError(
        LinkageError::IncompatibleClassChange, "Class %s does not %s %s",
        getClassName(receiver).c_str(),
        isInterface(owner) ? "implement the requested interface" : "extend",
        getClassName(owner).c_str());

  auto [selected, conflicts] = select(receiver, method);
  if (conflicts[0])
    return throwLinkageError(
        LinkageError::IncompatibleClassChange,
        "Conflicting default methods: %s.%s %s.%s",
        getClassName(conflicts[0]->owner).c_str(), method->name.get(),
        getClassName(conflicts[1]->owner).c_str(), method->name.get());
  if (!selected || !isConcrete(selected))
    return throwAbstractMethod(receiver, method);
  if (isInterface(owner) && isVirtual(method) &&
      !(selected->accessFlags & abi::AccPublic))
    return throwLinkageError(LinkageError::IllegalAccess, "'%s'",
                             describeMethod(selected).c_str());
  return selected;
}
