//===- Class.cpp - Types, classes and their members -----------------------===//

#include "dexmlir/Classes/Class.h"

#include "dexmlir/Dex/Names.h"

using namespace dexmlir;

std::string JavaType::getPrettyName() const {
  static constexpr const char *primitiveNames[] = {
      "boolean", "byte",  "char",   "short", "int",
      "long",    "float", "double", nullptr, "void"};
  StringRef element = descriptor.ltrim('[');
  std::string name =
      element.size() == 1
          ? primitiveNames[unsigned(abi::getKind(element.front()))]
          : dex::toUTF8(element.drop_front().drop_back());
  llvm::replace(name, '/', '.');
  for (size_t left = descriptor.size() - element.size(); left; --left)
    name += "[]";
  return name;
}

std::string FieldRef::str() const {
  return (owner->getDescriptor() + "->" + name + ":" + type->getDescriptor())
      .str();
}

std::string MethodRef::str() const {
  return (owner->getDescriptor() + "->" + name + prototype->descriptor).str();
}

StringRef Class::getPackage() const {
  StringRef name = getDescriptor().ltrim('[').drop_front();
  size_t slash = name.rfind('/');
  return slash == StringRef::npos ? StringRef() : name.take_front(slash);
}

bool Class::isSubtypeOf(const Class *other) const {
  const Class *self = this;
  while (self->component && other->component) {
    self = self->component;
    other = other->component;
  }
  if (other->isInterface())
    return self == other || llvm::is_contained(self->allInterfaces, other);
  while (self->depth > other->depth)
    self = self->superclass;
  return self == other;
}
