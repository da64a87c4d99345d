//===- Fixture.h - Hierarchies for tests ------------------------*- C++ -*-===//

#ifndef DEXMLIR_UNITTESTS_CLASSES_FIXTURE_H
#define DEXMLIR_UNITTESTS_CLASSES_FIXTURE_H

#include "dexmlir/Classes/ClassDescription.h"
#include "dexmlir/Classes/ClassTable.h"

#include <gtest/gtest.h>

namespace dexmlir {

inline constexpr uint32_t kPublic = abi::AccPublic;
inline constexpr uint32_t kAbstract = kPublic | abi::AccAbstract;
inline constexpr uint32_t kInterface = kAbstract | abi::AccInterface;

class ClassesTest : public testing::Test {
protected:
  void add(const ClassDescription &description) {
    ASSERT_EQ(toString(table.addClass(description)), "");
  }
  /// A type that declares `m()V` with `methodFlags`, if there are any.
  void add(StringRef name, uint32_t flags, StringRef superclass,
           std::vector<StringRef> interfaces = {},
           std::optional<uint32_t> methodFlags = {}) {
    ClassDescription description{name, flags, superclass, interfaces};
    if (methodFlags)
      description.methods = {{"m", "()V", *methodFlags}};
    add(description);
  }

  const Class *get(StringRef name) {
    return table.getType(name)->getDefinition();
  }
  const MethodRef *refM(StringRef name) {
    return table.getMethodRef((name + "->m()V").str());
  }
  const Method *getM(StringRef name) { return refM(name)->resolve(); }
  static std::string getOwner(const Method *method) {
    return method ? method->owner->getDescriptor().str() : "none";
  }
  /// The class whose `m` a call of `named`'s reaches on a `receiver`.
  std::string select(StringRef receiver, StringRef named) {
    return getOwner(get(receiver)->selectMethod(getM(named)));
  }

  ClassTable table;
};

} // namespace dexmlir

#endif // DEXMLIR_UNITTESTS_CLASSES_FIXTURE_H
