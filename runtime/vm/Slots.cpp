//===- Slots.cpp - Resolving what the compiler could not (JVMS 5.4.3) -----===//

#include "vm/ClassData.h"
#include "vm/Exceptions.h"
#include "vm/Roots.h"

using namespace dexrt;
using abi::LinkageError;
using abi::SlotKind;

namespace {
class SlotResolver {
public:
  explicit SlotResolver(const abi::Slot &slot)
      : slot(slot), referrer(slot.referrer.get()) {}

  /// Returns zero if it throws.
  uint32_t resolve();

  /// False while this thread is still initializing the class, as other threads
  /// must come here and wait.
  bool isFinal = true;

private:
  bool initialize(Class *type);
  bool checkAccess(Class *owner, uint32_t accessFlags, const char *what,
                   const std::string &member);
  uint32_t resolveField(Class *type);
  uint32_t resolveMethod(Class *type);
  Method *selectSuperMethod(Class *type, Method *method);

  const abi::Slot &slot;
  std::string_view referrer;
};
} // namespace

bool SlotResolver::initialize(Class *type) {
  if (!initializeClass(type))
    return false;
  isFinal = getState(type) == abi::ClassState::Initialized;
  return true;
}

bool SlotResolver::checkAccess(Class *owner, uint32_t accessFlags,
                               const char *what, const std::string &member) {
  std::string_view descriptor = owner->descriptor.get();
  bool isPrivate = accessFlags & abi::AccPrivate;
  bool isProtected = accessFlags & abi::AccProtected;
  if (accessFlags & abi::AccPublic || descriptor == referrer ||
      (!isPrivate && isSamePackage(descriptor, referrer)))
    return true;
  if (Class *self = findClass(referrer);
      isProtected && self && isSubtype(self, owner))
    return true;
  return throwLinkageError(LinkageError::IllegalAccess,
                           "class %s tried to access %s%s %s",
                           getClassName(referrer).c_str(),
                           isPrivate     ? "private "
                           : isProtected ? "protected "
                                         : "",
                           what, member.c_str());
}

uint32_t SlotResolver::resolveField(Class *type) {
  auto [owner, field] = findField(type, slot.name.get(), slot.descriptor.get());
  if (!field)
    return throwLinkageError(LinkageError::NoSuchField, "%s", slot.name.get());
  std::string name = getClassName(owner) + "." + slot.name.get();
  if (!checkAccess(owner, field->accessFlags, "field", name))
    return 0;
  bool wantsStatic = slot.kind == SlotKind::StaticField;
  if (wantsStatic != bool(field->accessFlags & abi::AccStatic))
    return throwLinkageError(
        LinkageError::IncompatibleClassChange, "Expected %s field %s",
        wantsStatic ? "static" : "non-static", name.c_str());
  if (!wantsStatic)
    return field->offset;
  if (!initialize(owner))
    return 0;
  if (abi::getKind(*field->descriptor.get()) == Kind::Reference)
    addUnguardedClassRoot(owner);
  return addressOf(owner) + field->offset;
}

Method *SlotResolver::selectSuperMethod(Class *type, Method *method) {
  // Unless it names an interface, the search starts above the calling class.
  if (Class *self = findClass(referrer);
      self && !isInterface(type) && self != type && isSubtype(self, type))
    type = self->superclass;
  return selectMethod(type, method);
}

uint32_t SlotResolver::resolveMethod(Class *type) {
  bool wantsInterface = slot.kind == SlotKind::InterfaceMethod;
  if ((wantsInterface || slot.kind == SlotKind::VirtualMethod) &&
      wantsInterface != isInterface(type))
    return throwLinkageError(LinkageError::IncompatibleClassChange,
                             "Found %s %s, but %s was expected",
                             wantsInterface ? "class" : "interface",
                             getClassName(type).c_str(),
                             wantsInterface ? "interface" : "class");

  std::string_view name = slot.name.get(), descriptor = slot.descriptor.get();
  Method *method = name == "<init>" ? findDeclaredMethod(type, name, descriptor)
                                    : findMethod(type, name, descriptor);
  std::string description =
      "'" + describeMethod(slot.owner.get(), name, descriptor) + "'";
  if (!method)
    return throwLinkageError(LinkageError::NoSuchMethod, "%s",
                             description.c_str());
  bool isArrayClone = isArray(type) && name == "clone";
  if (!isArrayClone && !checkAccess(getOwner(method), method->accessFlags,
                                    "method", description))
    return 0;
  bool wantsStatic = slot.kind == SlotKind::StaticMethod;
  if (wantsStatic != isStatic(method))
    return throwLinkageError(
        LinkageError::IncompatibleClassChange, "%s method %s",
        wantsStatic ? "Expected static" : "Expecting non-static",
        description.c_str());

  if (wantsStatic && !initialize(getOwner(method)))
    return 0;
  if (slot.kind == SlotKind::SuperMethod)
    method = selectSuperMethod(type, method);
  return addressOf(method);
}

uint32_t SlotResolver::resolve() {
  if (slot.kind == SlotKind::CatchClass) {
    Class *type = findClass(slot.owner.get());
    return addressOf(type ? type : getPrimitiveClass(Kind::Void));
  }
  Class *type = resolveClass(slot.owner.get());
  if (!type)
    return 0;
  if (!isAccessible(type, referrer))
    return throwLinkageError(
        LinkageError::IllegalAccess, "failed to access class %s from class %s",
        getClassName(type).c_str(), getClassName(referrer).c_str());

  switch (slot.kind) {
  case SlotKind::Instantiable:
    if (type->accessFlags & (abi::AccAbstract | abi::AccInterface))
      return throwLinkageError(LinkageError::Instantiation, "%s",
                               getClassName(type).c_str());
    return initialize(type) ? addressOf(type) : 0;
  case SlotKind::Class:
  case SlotKind::CatchClass:
    return addressOf(type);
  case SlotKind::InstanceField:
  case SlotKind::StaticField:
    return resolveField(type);
  case SlotKind::StaticMethod:
  case SlotKind::DirectMethod:
  case SlotKind::SuperMethod:
  case SlotKind::VirtualMethod:
  case SlotKind::InterfaceMethod:
    return resolveMethod(type);
  }
  __builtin_unreachable();
}

uint32_t dexrt::resolveSlot(abi::Slot &slot) {
  SlotResolver resolver(slot);
  uint32_t value = resolver.resolve();
  if (value && resolver.isFinal)
    std::atomic_ref(slot.value).store(value, std::memory_order_release);
  return value;
}
