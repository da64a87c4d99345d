//===- ClassHierarchy.cpp - Subtypes in a whole program -------------------===//

#include "dexmlir/Classes/ClassHierarchy.h"

#include "ClassLoader.h"
#include "llvm/ADT/SetVector.h"

using namespace dexmlir;

namespace {
struct SubtypeIndex {
  std::once_flag built;
  llvm::DenseMap<const Class *, SmallVector<const Class *, 2>> subtypes;

  void add(ClassLoader &loader, Origin origin) {
    for (const JavaType *type : loader.getAddedTypes(origin))
      if (const Class *found = type->resolve();
          found && found->origin == origin)
        for (const JavaType *base : getPrerequisites(*found))
          subtypes[base->getDefinition()].push_back(found);
  }
};
} // namespace

struct ClassHierarchy::Impl {
  explicit Impl(ClassTable &table) : table(table) {}

  ClassTable &table;
  /// No core class extends one of the program, so most questions need not load
  /// the core library.
  SubtypeIndex withoutCore, withCore;
  std::mutex mutex;
  llvm::DenseMap<std::pair<const Class *, const Method *>, const Method *>
      implementations;
};

ClassHierarchy::ClassHierarchy(ClassTable &table)
    : impl(std::make_unique<Impl>(table)) {}

ClassHierarchy::~ClassHierarchy() = default;

ArrayRef<const Class *>
ClassHierarchy::getDirectSubtypes(const Class *base) const {
  if (base->isFinal())
    return {};
  bool isCore = base->origin == Origin::Core;
  SubtypeIndex &index = isCore ? impl->withCore : impl->withoutCore;
  std::call_once(index.built, [&] {
    for (Origin origin : {Origin::Core, Origin::Input, Origin::ClassPath})
      if (isCore || origin != Origin::Core)
        index.add(impl->table.getImpl().loader, origin);
  });
  auto found = index.subtypes.find(base);
  if (found == index.subtypes.end())
    return {};
  return found->second;
}

SmallVector<const Class *>
ClassHierarchy::getConcreteSubtypes(const Class *base) const {
  llvm::SmallSetVector<const Class *, 16> reached;
  reached.insert(base);
  for (size_t next = 0; next < reached.size(); ++next)
    reached.insert_range(getDirectSubtypes(reached[next]));
  return SmallVector<const Class *>(
      llvm::make_filter_range(reached, [](const Class *subtype) {
        return !subtype->isAbstract() && !subtype->isInterface();
      }));
}

bool ClassHierarchy::isClosed(const Class *base) const {
  return base->linked && !base->isInterface() && !base->isObject() &&
         !base->isArray() &&
         base->getDescriptor() != "Ljava/lang/reflect/Proxy;";
}

const Method *
ClassHierarchy::findLikelyImplementation(const Class *receiver,
                                         const Method *method) const {
  {
    std::lock_guard lock(impl->mutex);
    auto known = impl->implementations.find({receiver, method});
    if (known != impl->implementations.end())
      return known->second;
  }
  SmallVector<const Class *> subtypes = getConcreteSubtypes(receiver);
  auto targets = llvm::map_range(subtypes, [&](const Class *subtype) {
    return subtype->selectMethod(method);
  });
  const Method *target = !subtypes.empty() && llvm::all_equal(targets)
                             ? *targets.begin()
                             : nullptr;
  std::lock_guard lock(impl->mutex);
  return impl->implementations[{receiver, method}] = target;
}

const Method *
ClassHierarchy::findUniqueImplementation(const Class *receiver,
                                         const Method *method) const {
  return isClosed(receiver) ? findLikelyImplementation(receiver, method)
                            : nullptr;
}
