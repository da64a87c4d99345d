//===- Vtable.cpp - Building a class's vtable -----------------------------===//
//
// A vtable is the superclass's, with the class's overriders put in; then the
// class's other virtual methods; then the methods of its new interfaces that no
// class declares, whether default or abstract.
//
// A package-private method is overridden only from its own package, so two
// entries may have one name and prototype, and one method may fill both.
//
//===----------------------------------------------------------------------===//

#include "Linking.h"
#include "dexmlir/Classes/Access.h"
#include "llvm/ADT/DenseMap.h"

using namespace dexmlir;

namespace {
/// Makes methods of one name and prototype the same key.
struct SignatureInfo : llvm::DenseMapInfo<const Method *> {
  static unsigned getHashValue(const Method *method) { return method->hash; }
  static bool isEqual(const Method *first, const Method *second) {
    if (second == getEmptyKey() || second == getTombstoneKey() ||
        first == getEmptyKey() || first == getTombstoneKey())
      return first == second;
    return first->prototype == second->prototype && first->name == second->name;
  }
};

struct VtableBuilder {
  std::optional<LinkFailure> addOverriders();
  void addNewMethods();
  void addInterfaceMethods(ArrayRef<const Class *> interfaces);

  LoadedClass &loaded;
  SmallVector<const Method *, 128> entries = {}, signatures = {};
};
} // namespace

static bool isVisibleEverywhere(const Method *method) {
  return method->isPublic() || method->isProtected();
}

std::optional<LinkFailure> VtableBuilder::addOverriders() {
  for (auto [index, signature] : llvm::enumerate(signatures)) {
    const Method *overrider = findVirtualLike(&loaded, signature);
    if (!overrider || !(isVisibleEverywhere(signature) ||
                        isSamePackage(&loaded, signature->parent)))
      continue;
    if (entries[index] && entries[index]->isFinal())
      return LinkFailure{abi::LinkageError::IncompatibleClassChange,
                         "class " + loaded.type->getPrettyName() +
                             " overrides final method " +
                             entries[index]->str()};
    entries[index] = overrider;

    // What overrides a more visible method need not override this one, which
    // therefore gets an entry of its own.
    if (isVisibleEverywhere(signature) && !isVisibleEverywhere(overrider))
      continue;
    signature = overrider;
    uint16_t &own = loaded.ownMethods[overrider->getIndex()].vtableIndex;
    own = std::min<size_t>(own, index);
  }
  return std::nullopt;
}

void VtableBuilder::addNewMethods() {
  for (Method &method : loaded.ownMethods) {
    if (!method.isVirtual() || method.vtableIndex != abi::kNoVtableIndex)
      continue;
    method.vtableIndex = entries.size();
    entries.push_back(&method);
    signatures.push_back(&method);
  }
}

void VtableBuilder::addInterfaceMethods(ArrayRef<const Class *> interfaces) {
  // Filled on first need: most classes declare all that they must implement.
  llvm::SmallDenseMap<const Method *, unsigned, 64, SignatureInfo> indexes;
  for (const Class *interface : interfaces) {
    for (const Method &method : interface->methods) {
      if (!method.isVirtual() || findVirtualLike(&loaded, &method))
        continue;
      if (indexes.empty())
        for (auto [index, signature] : llvm::enumerate(signatures))
          indexes[signature] = index;

      auto [found, isNew] = indexes.try_emplace(&method, entries.size());
      if (isNew) {
        entries.push_back(nullptr);
        signatures.push_back(&method);
      }
      const Method *&entry = entries[found->second];
      if (entry && !entry->parent->isInterface())
        continue;
      InterfaceMatch match = findInInterfaces(&loaded, &method);
      entry = match.isConflict ? nullptr : match.method;
      signatures[found->second] = match.method;
    }
  }
}

std::optional<LinkFailure> dexmlir::buildVtable(LoadedClass &loaded,
                                                Arena &arena) {
  VtableBuilder builder{loaded};
  ArrayRef<const Method *> inherited;
  ArrayRef<const Class *> newInterfaces = loaded.allInterfaces;
  if (const Class *base = loaded.superclass) {
    inherited = base->vtable;
    builder.entries.assign(inherited);
    builder.signatures.assign(base->vtableSignatures);
    newInterfaces = newInterfaces.drop_front(base->allInterfaces.size());
  }
  if (std::optional<LinkFailure> failure = builder.addOverriders())
    return failure;
  builder.addNewMethods();
  builder.addInterfaceMethods(newInterfaces);
  if (builder.entries.size() >= abi::kNoVtableIndex)
    return LinkFailure{abi::LinkageError::Verify,
                       "class " + loaded.type->getPrettyName() +
                           " has more than 65534 virtual methods"};

  auto share = [&](ArrayRef<const Method *> list,
                   ArrayRef<const Method *> with) {
    return list == with ? with : list.copy(arena);
  };
  loaded.vtable = share(builder.entries, inherited);
  loaded.vtableSignatures = share(builder.signatures, loaded.vtable);
  return std::nullopt;
}
