//===- Linker.cpp - Laying out classes at run time ------------------------===//
//
// Three kinds of class get here: one whose supertypes were absent when it was
// compiled, an array class that no object holds, and a proxy. No compiled code
// knows their layout, so new methods need no vtable entries: they are called by
// selector.
//
//===----------------------------------------------------------------------===//

#include "vm/ClassData.h"
#include "vm/Exceptions.h"
#include "vm/Heap.h"
#include "vm/Known.h"
#include "vm/Roots.h"
#include "vm/Stubs.h"

#include <algorithm>
#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

using namespace dexrt;
using abi::LinkageError;

static constinit KnownClass objectClass("Ljava/lang/Object;");

template <typename T> static std::span<T> allocateList(size_t count) {
  return {static_cast<T *>(allocateMetadata(count * sizeof(T))), count};
}

static const char *copyString(std::string_view text) {
  char *copy = allocateList<char>(text.size() + 1).data();
  std::ranges::copy(text, copy);
  return copy;
}

/// A class with no members of its own yet, and room for static fields.
static Class *createClass(const char *descriptor, uint32_t accessFlags,
                          Class *superclass, std::span<Class *const> interfaces,
                          size_t staticSize) {
  auto *type = static_cast<Class *>(allocateMetadata(
      abi::getVtableOffset(superclass->vtableLength) + staticSize));
  type->header.type = superclass->header.type;
  type->elementKind = Kind::Void;
  type->descriptor.set(descriptor);
  type->accessFlags = accessFlags;
  type->superclass = superclass;
  std::ranges::copy(superclass->display, type->display);
  if (!isInterface(type) && *descriptor != '[') {
    type->referenceMask = superclass->referenceMask;
    type->flags = superclass->flags;
    type->instanceSize = superclass->instanceSize;
    auto *end = std::end(type->display);
    if (auto *depth = std::find(type->display, end, nullptr); depth != end)
      *depth = type;
  }

  std::span list = allocateList<Ptr<Class>>(interfaces.size());
  std::ranges::copy(interfaces, list.begin());
  type->interfaces.set(list.data());
  type->interfaceCount = list.size();
  type->vtableLength = superclass->vtableLength;
  std::ranges::copy(getVtable(superclass), getVtable(type).begin());
  return type;
}

static void addInstanceField(Class *type, Field &field) {
  Kind kind = abi::getKind(*field.descriptor.get());
  field.offset = alignUp(type->instanceSize, abi::getSize(kind));
  type->instanceSize = field.offset + abi::getSize(kind);
  if (kind != Kind::Reference)
    return;
  size_t bit = (field.offset - sizeof(Object)) / sizeof(Ptr<Object>);
  if (bit < 64)
    type->referenceMask |= uint64_t(1) << bit;
  else
    type->flags |= abi::HasFarReferences;
}

static void layOutInstanceFields(Class *type, std::span<Field> fields) {
  type->fields.set(fields.data());
  type->fieldCount = fields.size();
  for (unsigned size = 8; size; size /= 2)
    for (Field &field : fields)
      if (!(field.accessFlags & abi::AccStatic) &&
          abi::getSize(abi::getKind(*field.descriptor.get())) == size)
        addInstanceField(type, field);
}

/// Points each inherited vtable entry at what this class selects for it.
static void overrideMethods(Class *type) {
  Class *superclass = type->superclass;
  std::span inherited = getVtable(superclass);
  std::vector<Method *> meanings(inherited.size());
  // An entry that holds an interface's method is known only by its code.
  for (Class *interface : getAllInterfaces(superclass))
    for (Method &method : getMethods(interface))
      for (size_t index = 0; index < inherited.size(); ++index)
        if (inherited[index] == method.code.address)
          meanings[index] = &method;
  for (Class *owner = superclass; owner; owner = owner->superclass)
    for (Method &method : getMethods(owner))
      if (method.vtableIndex != abi::kNoVtableIndex)
        meanings[method.vtableIndex] = &method;

  for (size_t index = 0; index < meanings.size(); ++index) {
    if (!meanings[index])
      continue;
    Method *selected = select(type, meanings[index]).method;
    getVtable(type)[index] =
        selected ? selected->code.address
                 : reinterpret_cast<uintptr_t>(dexrt_conflicting_method);
  }
}

Class *dexrt::createArrayClass(Class *component) {
  static constinit KnownClass cloneable("Ljava/lang/Cloneable;"),
      serializable("Ljava/io/Serializable;");
  Class *interfaces[] = {cloneable, serializable};
  uint32_t visibility = component->accessFlags &
                        (abi::AccPublic | abi::AccProtected | abi::AccPrivate);
  Class *type =
      createClass(copyString(std::string("[") + component->descriptor.get()),
                  visibility | abi::AccFinal | abi::AccAbstract, objectClass,
                  interfaces, 0);
  type->elementKind = getKind(component);
  type->component = component;
  registerClass(type);
  return type;
}

/// Gives each method a thunk, in pages of their own.
static void createThunks(std::span<Method> methods) {
  size_t pageSize = getpagesize();
  size_t size = alignUp(methods.size() * arch::kThunkSize, pageSize);
  auto *pages = pointerTo<uint8_t>(
      alignUp(addressOf(allocateMetadata(size + pageSize)), pageSize));
  uint8_t *code = pages;
  for (Method &method : methods) {
    arch::writeThunk(code, addressOf(&method));
    method.code = code;
    code += arch::kThunkSize;
  }
  if (mprotect(pages, size, PROT_READ | PROT_EXEC))
    fatal("cannot make the methods of a proxy executable: %m");
  __builtin___clear_cache(reinterpret_cast<char *>(pages),
                          reinterpret_cast<char *>(code));
}

template <typename Member, typename Definition>
static std::span<Member>
createMembers(std::span<const Definition> definitions) {
  std::span members = allocateList<Member>(definitions.size());
  for (size_t index = 0; index < members.size(); ++index) {
    members[index].name.set(copyString(definitions[index].name));
    members[index].descriptor.set(copyString(definitions[index].descriptor));
    members[index].accessFlags = definitions[index].accessFlags;
  }
  return members;
}

Class *dexrt::defineClass(const ClassDefinition &definition) {
  std::lock_guard lock(getClassMutex());
  Class *type =
      createClass(copyString(definition.descriptor), definition.accessFlags,
                  definition.superclass, definition.interfaces, 0);
  type->state = abi::ClassState::Uninitialized;
  layOutInstanceFields(type, createMembers<Field>(definition.fields));

  std::span methods = createMembers<Method>(definition.methods);
  for (Method &method : methods) {
    method.owner.set(type);
    method.vtableIndex = abi::kNoVtableIndex;
  }
  createThunks(methods);
  type->methods.set(methods.data());
  type->methodCount = methods.size();
  getClassData(type).handler = definition.handler;
  overrideMethods(type);
  registerClass(type);
  return type;
}

/// Loads a supertype of `type`, and checks that it can be one (JVMS 5.3.5).
static LoadedClass loadSupertype(Class *type, std::string_view descriptor,
                                 bool isSuperclass) {
  LoadedClass loaded = loadClass(descriptor);
  if (!loaded.type)
    return loaded;
  auto fail = [&](LinkageError error, const char *relation, const char *end) {
    return LoadedClass{nullptr, error,
                       "class " + getClassName(type) + relation +
                           getClassName(descriptor) + end};
  };
  if (isSuperclass && isInterface(loaded.type))
    return fail(LinkageError::IncompatibleClassChange, " has interface ",
                " as super class");
  if (isSuperclass && loaded.type->accessFlags & abi::AccFinal)
    return fail(LinkageError::IncompatibleClassChange,
                " cannot inherit from final class ", "");
  if (!isSuperclass && !isInterface(loaded.type))
    return fail(LinkageError::IncompatibleClassChange, " can not implement ",
                ", because it is not an interface");
  if (!isAccessible(loaded.type, type->descriptor.get()))
    return fail(LinkageError::IllegalAccess,
                isSuperclass ? " cannot access its superclass "
                             : " cannot access its superinterface ",
                "");
  return loaded;
}

static Method *findOverriddenFinalMethod(Class *unlinked, Class *superclass) {
  constexpr uint32_t kHidden = abi::AccStatic | abi::AccPrivate;
  for (Method &method : getMethods(unlinked)) {
    Method *inherited =
        findMethod(superclass, method.name.get(), method.descriptor.get());
    if (inherited && inherited->accessFlags & abi::AccFinal &&
        !((method.accessFlags | inherited->accessFlags) & kHidden) &&
        (inherited->accessFlags & (abi::AccPublic | abi::AccProtected) ||
         isSamePackage(inherited->owner->descriptor.get(),
                       unlinked->descriptor.get())))
      return inherited;
  }
  return nullptr;
}

static Class *createLinkedClass(Class *unlinked, Class *superclass,
                                std::span<Class *const> interfaces) {
  size_t oldStatics = abi::getVtableOffset(unlinked->vtableLength);
  size_t newStatics = abi::getVtableOffset(superclass->vtableLength);
  size_t staticSize = 0;
  std::span fields = allocateList<Field>(unlinked->fieldCount);
  for (size_t index = 0; index < fields.size(); ++index) {
    Field &field = fields[index], &original = getFields(unlinked)[index];
    field.name.set(original.name);
    field.descriptor.set(original.descriptor);
    field.annotations.set(original.annotations);
    field.accessFlags = original.accessFlags;
    if (!(field.accessFlags & abi::AccStatic))
      continue;
    field.offset = original.offset - oldStatics + newStatics;
    staticSize = std::max(
        staticSize, original.offset - oldStatics +
                        abi::getSize(abi::getKind(*field.descriptor.get())));
  }

  Class *type = createClass(unlinked->descriptor, unlinked->accessFlags,
                            superclass, interfaces, staticSize);
  std::memcpy(pointerTo(addressOf(type) + newStatics),
              pointerTo(addressOf(unlinked) + oldStatics), staticSize);
  type->staticReferenceCount = unlinked->staticReferenceCount;
  if (type->staticReferenceCount)
    type->staticReferenceOffset =
        unlinked->staticReferenceOffset - oldStatics + newStatics;
  layOutInstanceFields(type, fields);
  // Sharing the methods keeps one selector for each.
  type->methods.set(unlinked->methods);
  type->methodCount = unlinked->methodCount;
  type->sourceFile.set(unlinked->sourceFile);
  type->annotations.set(unlinked->annotations);
  type->error = unlinked->error;
  type->errorMessage.set(unlinked->errorMessage);
  type->state = type->error == LinkageError::None
                    ? abi::ClassState::Uninitialized
                    : abi::ClassState::Erroneous;
  if (!isInterface(type)) {
    overrideMethods(type);
    Method *finalize = findDeclaredMethod(type, "finalize", "()V");
    if (finalize && !isStatic(finalize))
      type->flags |= abi::IsFinalizable;
  }
  addClassRoot(type);
  return type;
}

LoadedClass dexrt::linkClass(Class *unlinked) {
  ClassData &data = getClassData(unlinked);
  if (data.linked)
    return {data.linked};
  if (data.isBeingLinked)
    return {nullptr, LinkageError::ClassCircularity, getClassName(unlinked)};

  std::vector<Class *> supertypes;
  const char *descriptor = unlinked->supertypeDescriptors;
  for (; supertypes.size() <= unlinked->interfaceCount;
       descriptor += std::strlen(descriptor) + 1) {
    data.isBeingLinked = true;
    LoadedClass loaded =
        loadSupertype(unlinked, descriptor, supertypes.empty());
    data.isBeingLinked = false;
    if (!loaded.type)
      return loaded;
    supertypes.push_back(loaded.type);
  }
  if (Method *method = findOverriddenFinalMethod(unlinked, supertypes.front()))
    return {nullptr, LinkageError::IncompatibleClassChange,
            "class " + getClassName(unlinked) + " overrides final method " +
                describeMethod(method)};
  return {data.linked = createLinkedClass(unlinked, supertypes.front(),
                                          std::span(supertypes).subspan(1))};
}
