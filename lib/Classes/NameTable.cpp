//===- NameTable.cpp - Interned types and references ----------------------===//

#include "NameTable.h"

#include "dexmlir/Dex/Names.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/StringSaver.h"

using namespace dexmlir;
using llvm::CachedHashStringRef;

StringRef NameTable::save(StringRef text) {
  std::lock_guard lock(mutex);
  return llvm::StringSaver(allocator).save(text);
}

template <typename T>
const T *NameTable::find(const Map<T> &map, StringRef text) {
  CachedHashStringRef key(text);
  std::lock_guard lock(mutex);
  return map.lookup(key);
}

const JavaType *NameTable::getType(StringRef descriptor) {
  const JavaType *component =
      descriptor.front() == '[' ? getType(descriptor.drop_front()) : nullptr;
  CachedHashStringRef key(descriptor);
  std::lock_guard lock(mutex);
  const JavaType *&type = types[key];
  if (!type) {
    auto *created = new (allocator) JavaType(table, descriptor);
    created->component = component;
    type = created;
    if (component)
      component->array.store(type, std::memory_order_release);
  }
  return type;
}

const JavaType *NameTable::parseType(StringRef descriptor) {
  if (const JavaType *known = find(types, descriptor))
    return known;
  return dex::isDescriptor(descriptor) ? getType(save(descriptor)) : nullptr;
}

const JavaType *NameTable::getArrayOf(const JavaType *component) {
  if (const JavaType *known = component->array.load(std::memory_order_acquire))
    return known;
  return parseType(("[" + component->getDescriptor()).str());
}

const Prototype *
NameTable::getPrototype(const JavaType *result,
                        ArrayRef<const JavaType *> parameters) {
  llvm::SmallString<256> descriptor("(");
  for (const JavaType *parameter : parameters)
    descriptor += parameter->getDescriptor();
  descriptor += ')';
  descriptor += result->getDescriptor();

  CachedHashStringRef key(descriptor);
  std::lock_guard lock(mutex);
  if (const Prototype *known = prototypes.lookup(key))
    return known;
  StringRef saved = llvm::StringSaver(allocator).save(key.val());
  return prototypes[{saved, key.hash()}] = new (allocator)
             Prototype{saved, result, parameters.copy(allocator)};
}

const Prototype *NameTable::parsePrototype(StringRef descriptor) {
  if (const Prototype *known = find(prototypes, descriptor))
    return known;
  if (!descriptor.consume_front("("))
    return nullptr;
  auto [list, resultDescriptor] = descriptor.split(')');
  SmallVector<const JavaType *> parameters;
  while (!list.empty()) {
    size_t last = list.find_first_not_of('[');
    if (list.substr(last).starts_with('L'))
      last = list.find(';');
    const JavaType *parameter = parseType(list.take_front(last + 1));
    if (!parameter || parameter->getKind() == Kind::Void)
      return nullptr;
    parameters.push_back(parameter);
    list = list.drop_front(last + 1);
  }
  const JavaType *result = parseType(resultDescriptor);
  return result ? getPrototype(result, parameters) : nullptr;
}

template <typename Ref, typename Type>
const Ref *NameTable::internRef(Map<Ref> &map, StringRef text, StringRef owner,
                                StringRef name, const Type *type) {
  const JavaType *ownerType = parseType(owner);
  if (!ownerType || ownerType->getKind() != Kind::Reference || !type ||
      !dex::isMemberName(name))
    return nullptr;
  const Ref *created = createRef<Ref>(ownerType, save(name), type);
  CachedHashStringRef key(save(text));
  std::lock_guard lock(mutex);
  return map.try_emplace(key, created).first->second;
}

const FieldRef *NameTable::parseFieldRef(StringRef text) {
  if (const FieldRef *known = find(fieldRefs, text))
    return known;
  auto [owner, member] = text.split("->");
  auto [name, descriptor] = member.split(':');
  if (descriptor == "V")
    return nullptr;
  return internRef(fieldRefs, text, owner, name, parseType(descriptor));
}

const MethodRef *NameTable::parseMethodRef(StringRef text) {
  if (const MethodRef *known = find(methodRefs, text))
    return known;
  auto [owner, member] = text.split("->");
  size_t parenthesis = member.find('(');
  return internRef(methodRefs, text, owner, member.take_front(parenthesis),
                   parsePrototype(member.substr(parenthesis)));
}
