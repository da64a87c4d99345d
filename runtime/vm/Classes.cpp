//===- Classes.cpp - Finding classes and their members --------------------===//

#include "vm/ClassData.h"
#include "vm/Exceptions.h"
#include "vm/Heap.h"
#include "vm/Known.h"
#include "vm/Roots.h"

#include <algorithm>
#include <map>

using namespace dexrt;

#define DEXRT_STRINGIZE(name) #name
#define DEXRT_BOUND(edge, section) asm(edge DEXRT_STRINGIZE(section))
extern const Ptr<abi::Image> imagesBegin[] DEXRT_BOUND("__start_",
                                                       DEXMLIR_IMAGE_SECTION),
    imagesEnd[] DEXRT_BOUND("__stop_", DEXMLIR_IMAGE_SECTION);

std::span<const Ptr<abi::Image>> dexrt::getImages() {
  return {imagesBegin, imagesEnd};
}

std::recursive_mutex &dexrt::getClassMutex() {
  static constinit std::recursive_mutex mutex;
  return mutex;
}

ClassData &dexrt::createClassData(Class *type) {
  std::lock_guard lock(getClassMutex());
  if (!type->runtimeData)
    std::atomic_ref(type->runtimeData)
        .store(addressOf(allocateMetadata(sizeof(ClassData))),
               std::memory_order_release);
  return *pointerTo<ClassData>(type->runtimeData);
}

static std::map<std::string_view, Class *> &getRunTimeClasses() {
  [[clang::no_destroy]] static std::map<std::string_view, Class *> classes;
  return classes;
}

void dexrt::registerClass(Class *type) {
  addClassRoot(type);
  getRunTimeClasses().emplace(type->descriptor.get(), type);
}

static Class *findInImage(const abi::Image &image, std::string_view descriptor,
                          uint32_t hash) {
  for (const abi::Hashed<Class> &entry : std::ranges::equal_range(
           std::span(image.classes.get(), image.classCount), hash, {},
           &abi::Hashed<Class>::hash))
    if (entry.value->descriptor.get() == descriptor)
      return entry.value;
  return nullptr;
}

/// The class may be Unlinked or Erroneous.
static Class *findDefinition(std::string_view descriptor) {
  uint32_t hash = abi::hashDescriptor(descriptor);
  for (abi::Image *image : getImages())
    if (Class *type = findInImage(*image, descriptor, hash))
      return type;
  std::lock_guard lock(getClassMutex());
  auto found = getRunTimeClasses().find(descriptor);
  return found == getRunTimeClasses().end() ? nullptr : found->second;
}

bool dexrt::isClassDefined(std::string_view descriptor) {
  return findDefinition(descriptor);
}

bool dexrt::isCoreClass(Class *type) {
  while (isArray(type))
    type = type->component;
  std::string_view descriptor = type->descriptor.get();
  return isPrimitive(type) ||
         std::ranges::any_of(getImages(), [&](abi::Image *image) {
           return image->isCore && findInImage(*image, descriptor,
                                               abi::hashDescriptor(descriptor));
         });
}

static LoadedClass makeAbsent(std::string_view descriptor) {
  if (descriptor.starts_with('L') && descriptor.ends_with(';'))
    descriptor = descriptor.substr(1, descriptor.size() - 2);
  return {nullptr, abi::LinkageError::NoClassDefFound, std::string(descriptor)};
}

static LoadedClass loadArrayClass(std::string_view descriptor) {
  constexpr size_t kMaxDimensions = 255;
  size_t dimensions = descriptor.find_first_not_of('[');
  if (dimensions > kMaxDimensions || descriptor[dimensions] == 'V')
    return makeAbsent(descriptor);
  std::string_view element = descriptor.substr(dimensions);
  LoadedClass loaded = loadClass(element);
  // As on Android, there are arrays of a class that can have no instances.
  if (Class *type = findDefinition(element);
      type && getState(type) == abi::ClassState::Erroneous)
    loaded = {type};
  for (; loaded.type && dimensions; --dimensions)
    loaded.type = getArrayClass(loaded.type);
  return loaded;
}

LoadedClass dexrt::loadClass(std::string_view descriptor) {
  Class *type = findDefinition(descriptor);
  if (!type)
    return descriptor.starts_with('[') ? loadArrayClass(descriptor)
                                       : makeAbsent(descriptor);
  abi::ClassState state = getState(type);
  if (state == abi::ClassState::Unlinked) {
    if (Class *linked = getClassData(type).linked)
      return {linked};
    std::lock_guard lock(getClassMutex());
    return linkClass(type);
  }
  // A class that fails verification loads, and throws when it is initialized.
  if (state == abi::ClassState::Erroneous &&
      type->error != abi::LinkageError::Verify)
    return {nullptr, type->error, type->errorMessage.get()};
  return {type};
}

Class *dexrt::findClass(std::string_view descriptor) {
  return loadClass(descriptor).type;
}

Class *dexrt::resolveClass(std::string_view descriptor) {
  LoadedClass loaded = loadClass(descriptor);
  if (!loaded.type)
    throwLinkageError(loaded.error, "%s", loaded.message.c_str());
  return loaded.type;
}

Class *dexrt::getPrimitiveClass(Kind kind) {
  static constinit KnownClass classes[] = {"Z", "B", "C", "S", "I",
                                           "J", "F", "D", "L", "V"};
  return classes[unsigned(kind)];
}

Class *dexrt::getArrayClass(Class *component) {
  ClassData &data = getClassData(component);
  if (Class *known = data.arrayClass.load(std::memory_order_acquire))
    return known;
  std::lock_guard lock(getClassMutex());
  Class *type = findDefinition(std::string("[") + component->descriptor.get());
  return data.arrayClass = type ? type : createArrayClass(component);
}

Class *dexrt::getOwner(const Method *method) {
  Class *owner = method->owner;
  if (getState(owner) != abi::ClassState::Unlinked)
    return owner;
  Class *linked = findClass(owner->descriptor.get());
  return linked ? linked : owner;
}

static void addInterfaces(Class *type, std::vector<Class *> &interfaces) {
  for (Class *interface : getInterfaces(type)) {
    if (std::ranges::find(interfaces, interface) == interfaces.end()) {
      interfaces.push_back(interface);
      addInterfaces(interface, interfaces);
    }
  }
}

std::vector<Class *> dexrt::getAllInterfaces(Class *type) {
  std::vector<Class *> interfaces;
  for (; type; type = type->superclass)
    addInterfaces(type, interfaces);
  return interfaces;
}

bool dexrt::computeIsSubtype(Class *type, Class *supertype) {
  if (type == supertype)
    return true;
  if (isArray(supertype))
    return isArray(type) &&
           computeIsSubtype(type->component, supertype->component);
  if (isInterface(supertype)) {
    std::string_view name = supertype->descriptor.get();
    if (isArray(type))
      return name == "Ljava/lang/Cloneable;" ||
             name == "Ljava/io/Serializable;";
    return std::ranges::count(getAllInterfaces(type), supertype);
  }
  // An erroneous class has no superclass, but is an Object.
  if (!supertype->superclass && supertype->display[0] == supertype)
    return !isPrimitive(type);
  while (type && type != supertype)
    type = type->superclass;
  return type;
}

/// Most names differ in their first byte.
static bool isNamed(const char *name, std::string_view wanted) {
  return !wanted.empty() && *name == wanted.front() && name == wanted;
}

template <typename Member>
static Member *findMember(std::span<Member> members, std::string_view name,
                          std::string_view descriptor) {
  for (Member &member : members)
    if (isNamed(member.name, name) &&
        (descriptor.empty() || isNamed(member.descriptor, descriptor)))
      return &member;
  return nullptr;
}

Field *dexrt::findDeclaredField(Class *type, std::string_view name,
                                std::string_view descriptor) {
  return findMember(getFields(type), name, descriptor);
}

Method *dexrt::findDeclaredMethod(Class *type, std::string_view name,
                                  std::string_view descriptor) {
  return findMember(getMethods(type), name, descriptor);
}

FoundField dexrt::findField(Class *type, std::string_view name,
                            std::string_view descriptor) {
  for (; type; type = type->superclass) {
    if (Field *field = findDeclaredField(type, name, descriptor))
      return {type, field};
    std::vector<Class *> interfaces;
    addInterfaces(type, interfaces);
    for (Class *interface : interfaces)
      if (Field *field = findDeclaredField(interface, name, descriptor))
        return {interface, field};
  }
  return {};
}

Class *KnownClass::lookUp() {
  Class *type = findClass(descriptor);
  if (!type)
    fatal("the core library lacks the class %s", descriptor);
  return cached = type;
}

uint32_t KnownFieldBase::lookUp() {
  Field *field = findField(owner, name).field;
  if (!field)
    fatal("the core library lacks the field %s.%s", getClassName(owner).c_str(),
          name);
  return cached = field->offset;
}

Method *KnownMethod::lookUp() {
  Method *method = findMethod(owner, name, descriptor);
  if (!method)
    fatal("the core library lacks the method %s.%s%s",
          getClassName(owner).c_str(), name, descriptor);
  return cached = method;
}
