//===- Lookup.cpp - Finding, resolving and selecting members --------------===//
//
// Resolution follows section 5.4.3 of the JVM specification, and selection
// section 5.4.6.
//
//===----------------------------------------------------------------------===//

#include "Linking.h"
#include "dexmlir/Classes/ClassTable.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace dexmlir;

/// Up to this many members, a scan is as fast as a hash table.
static constexpr size_t kMaxScanned = 12;

static uint32_t hashName(StringRef name) { return llvm::hash_value(name); }

static uint32_t hashSignature(const MethodRef &method) {
  return hashName(method.name) ^ llvm::hash_value(method.prototype);
}

/// An open-addressed table of positions plus one.
template <typename Member>
static ArrayRef<uint32_t> buildBuckets(ArrayRef<Member> members, Arena &arena) {
  if (members.size() <= kMaxScanned)
    return {};
  size_t size = llvm::NextPowerOf2(members.size() * 2);
  MutableArrayRef buckets(arena.Allocate<uint32_t>(size), size);
  llvm::fill(buckets, 0);
  for (auto [position, member] : llvm::enumerate(members)) {
    size_t bucket = member.hash & (size - 1);
    while (buckets[bucket])
      bucket = (bucket + 1) & (size - 1);
    buckets[bucket] = position + 1;
  }
  return buckets;
}

void dexmlir::indexMembers(LoadedClass &loaded, Arena &arena) {
  for (Field &field : loaded.ownFields)
    field.hash = hashName(field.name);
  for (Method &method : loaded.ownMethods)
    method.hash = hashSignature(method);
  loaded.fieldBuckets = buildBuckets(loaded.fields, arena);
  loaded.methodBuckets = buildBuckets(loaded.methods, arena);
}

template <typename Member, typename Predicate>
static const Member *findMember(ArrayRef<Member> members,
                                ArrayRef<uint32_t> buckets, uint32_t hash,
                                Predicate matches) {
  if (buckets.empty()) {
    for (const Member &member : members)
      if (member.hash == hash && matches(member))
        return &member;
    return nullptr;
  }
  size_t mask = buckets.size() - 1;
  for (size_t bucket = hash & mask; buckets[bucket];
       bucket = (bucket + 1) & mask) {
    const Member &member = members[buckets[bucket] - 1];
    if (member.hash == hash && matches(member))
      return &member;
  }
  return nullptr;
}

static const Field *findField(const Class *owner, const FieldRef &like,
                              uint32_t hash) {
  return findMember(owner->fields, owner->fieldBuckets, hash,
                    [&](const Field &field) {
                      return field.type == like.type && field.name == like.name;
                    });
}

static bool isAlike(const MethodRef &first, const MethodRef &second) {
  return first.prototype == second.prototype && first.name == second.name;
}

static const Method *findMethod(const Class *owner, const MethodRef &like,
                                uint32_t hash) {
  return findMember(
      owner->methods, owner->methodBuckets, hash,
      [&](const Method &method) { return isAlike(method, like); });
}

const Field *Class::findDeclaredField(StringRef name) const {
  return findMember(fields, fieldBuckets, hashName(name),
                    [&](const Field &field) { return field.name == name; });
}

const Field *Class::findDeclaredField(const FieldRef &like) const {
  return findField(this, like, hashName(like.name));
}

const Method *Class::findDeclaredMethod(StringRef name,
                                        StringRef prototype) const {
  return findDeclaredMethod(
      {type, name, type->getTable().getPrototype(prototype)});
}

const Method *Class::findDeclaredMethod(const MethodRef &like) const {
  return findMethod(this, like, hashSignature(like));
}

const Method *dexmlir::findVirtualLike(const Class *owner,
                                       const Method *method) {
  const Method *found = findMethod(owner, *method, method->hash);
  return found && found->isVirtual() ? found : nullptr;
}

InterfaceMatch dexmlir::findInInterfaces(const Class *owner,
                                         const Method *method) {
  SmallVector<const Method *, 8> candidates;
  llvm::SmallPtrSet<const Class *, 16> overridden;
  for (const Class *interface : owner->allInterfaces) {
    if (overridden.contains(interface))
      continue;
    if (const Method *candidate = findVirtualLike(interface, method)) {
      candidates.push_back(candidate);
      overridden.insert_range(interface->allInterfaces);
    }
  }

  InterfaceMatch match;
  for (const Method *candidate : candidates) {
    if (overridden.contains(candidate->parent))
      continue;
    if (match.method && !match.method->isAbstract())
      match.isConflict |= !candidate->isAbstract();
    else if (!match.method || !candidate->isAbstract())
      match.method = candidate;
  }
  return match;
}

static const Field *resolveField(const Class *owner, const FieldRef &field) {
  uint32_t hash = hashName(field.name);
  for (; owner; owner = owner->superclass) {
    if (const Field *found = findField(owner, field, hash))
      return found;
    for (const JavaType *type : owner->interfaceTypes) {
      const Class *interface = type->getDefinition();
      if (const Field *found = findField(interface, field, hash))
        return found;
      for (const Class *inherited : interface->allInterfaces)
        if (const Field *found = findField(inherited, field, hash))
          return found;
    }
  }
  return nullptr;
}

const Field *FieldRef::lookUp() const {
  const Field *found = resolveField(owner->resolve(), *this);
  if (found)
    resolved.store(found, std::memory_order_release);
  return found;
}

static const Method *resolveMethod(const Class *owner,
                                   const MethodRef &method) {
  uint32_t hash = hashSignature(method);
  if (const Method *found = findMethod(owner, method, hash))
    return found;
  if (!owner->linked || method.name.starts_with('<'))
    return nullptr;
  for (const Class *base = owner->superclass; base; base = base->superclass)
    if (const Method *found = findMethod(base, method, hash))
      if (!owner->isInterface() || (found->isPublic() && !found->isStatic()))
        return found;
  for (const Class *interface : owner->allInterfaces)
    if (const Method *found = findMethod(interface, method, hash))
      if (found->isVirtual())
        return findInInterfaces(owner, found).method;
  return nullptr;
}

const Method *MethodRef::lookUp() const {
  const Class *definition = owner->getDefinition();
  const Method *found = definition ? resolveMethod(definition, *this) : nullptr;
  if (found)
    resolved.store(found, std::memory_order_release);
  return found;
}

uint16_t Class::findVtableIndex(const Method *method) const {
  if (!method->parent->isInterface())
    return method->vtableIndex;
  if (method->isVirtual())
    for (auto [index, signature] : llvm::enumerate(vtableSignatures))
      if (isAlike(*signature, *method) && signature->isPublic())
        return index;
  return abi::kNoVtableIndex;
}

static const Method *selectInterfaceMethod(const Class *receiver,
                                           const Method *method) {
  for (const Class *base = receiver; base; base = base->superclass)
    if (const Method *found = findVirtualLike(base, method))
      return found->isPublic() ? found : nullptr;
  InterfaceMatch match = findInInterfaces(receiver, method);
  return match.isConflict ? nullptr : match.method;
}

const Method *Class::selectMethod(const Method *method) const {
  if (!linked || isInterface() || !method->parent->linked ||
      !isSubtypeOf(method->parent))
    return nullptr;
  const Method *selected = !method->isVirtual() ? method
                           : method->parent->isInterface()
                               ? selectInterfaceMethod(this, method)
                               : vtable[method->vtableIndex];
  return selected && !selected->isAbstract() ? selected : nullptr;
}
