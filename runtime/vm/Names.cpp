//===- Names.cpp - Descriptors, and the names that people read ------------===//

#include "vm/ClassData.h"

#include <algorithm>

using namespace dexrt;

std::string_view dexrt::takeDescriptor(std::string_view &descriptors) {
  size_t last = descriptors.find_first_not_of('[');
  if (descriptors[last] == 'L')
    last = descriptors.find(';', last);
  std::string_view first = descriptors.substr(0, last + 1);
  descriptors.remove_prefix(first.size());
  return first;
}

std::string dexrt::getClassName(std::string_view descriptor) {
  static constexpr const char *primitives[] = {
      "boolean", "byte",  "char",   "short", "int",
      "long",    "float", "double", "",      "void"};
  if (descriptor.size() == 1)
    return primitives[unsigned(abi::getKind(descriptor.front()))];
  if (descriptor.starts_with('L'))
    descriptor = descriptor.substr(1, descriptor.size() - 2);
  std::string name(descriptor);
  std::ranges::replace(name, '/', '.');
  return name;
}

std::string dexrt::getSourceName(std::string_view descriptor) {
  size_t dimensions = descriptor.find_first_not_of('[');
  std::string name = getClassName(descriptor.substr(dimensions));
  while (dimensions--)
    name += "[]";
  return name;
}

std::string dexrt::describeMethod(std::string_view owner, std::string_view name,
                                  std::string_view descriptor) {
  std::string parameters;
  for (descriptor.remove_prefix(1); descriptor.front() != ')';) {
    if (!parameters.empty())
      parameters += ", ";
    parameters += getSourceName(takeDescriptor(descriptor));
  }
  return getSourceName(descriptor.substr(1)) + " " +
         (owner.empty() ? "" : getClassName(owner) + ".") + std::string(name) +
         "(" + parameters + ")";
}

std::string dexrt::describeMethod(const Method *method) {
  return describeMethod(method->owner->descriptor.get(), method->name.get(),
                        method->descriptor.get());
}

static std::string_view getPackage(std::string_view descriptor) {
  return descriptor.substr(0, descriptor.rfind('/') + 1);
}

bool dexrt::isSamePackage(std::string_view descriptor, std::string_view other) {
  return getPackage(descriptor) == getPackage(other);
}

bool dexrt::isAccessible(Class *type, std::string_view referrer) {
  while (isArray(type))
    type = type->component;
  return isPrimitive(type) || type->accessFlags & abi::AccPublic ||
         isSamePackage(type->descriptor.get(), referrer);
}
