//===- Linking.cpp - Fitting a class to its supertypes --------------------===//

#include "Linking.h"

#include "dexmlir/Classes/Access.h"
#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Dex/CodeItem.h"
#include "llvm/ADT/SetVector.h"

using namespace dexmlir;
using abi::LinkageError;

/// Each class lists all its interfaces, which a long chain of them would make
/// quadratic.
static constexpr size_t kMaxInterfaces = 4096;
/// Likewise for the vtables along a chain of superclasses.
static constexpr size_t kMaxSuperclasses = 4096;

static LinkFailure fail(LinkageError error, const Class &subject,
                        const Twine &predicate) {
  return {error, ((subject.isInterface() ? "interface " : "class ") +
                  subject.type->getPrettyName() + " " + predicate)
                     .str()};
}

static std::optional<LinkFailure>
checkSupertype(const Class &loaded, const Class &base, bool asInterface) {
  auto refuse = [&](LinkageError error, StringRef predicate) {
    return fail(error, loaded, predicate + " " + base.type->getPrettyName());
  };
  if (asInterface && !base.isInterface())
    return refuse(LinkageError::IncompatibleClassChange,
                  "cannot implement class");
  if (!asInterface && base.isInterface())
    return refuse(LinkageError::IncompatibleClassChange,
                  "cannot extend interface");
  if (!asInterface && loaded.isInterface() && !base.isObject())
    return refuse(LinkageError::IncompatibleClassChange, "cannot extend class");
  if (!asInterface && base.isFinal())
    return refuse(LinkageError::IncompatibleClassChange,
                  "cannot extend final class");
  if (!canAccess(&loaded, &base))
    return refuse(LinkageError::IllegalAccess, "cannot access its supertype");
  return std::nullopt;
}

/// The superclass's come first; then each direct one, before its own.
static ArrayRef<const Class *> collectInterfaces(const Class &loaded,
                                                 Arena &arena) {
  ArrayRef<const Class *> inherited;
  if (loaded.superclass)
    inherited = loaded.superclass->allInterfaces;
  if (loaded.interfaceTypes.empty())
    return inherited;
  llvm::SmallSetVector<const Class *, 16> all(llvm::from_range, inherited);
  for (const JavaType *type : loaded.interfaceTypes)
    if (all.insert(type->getDefinition()))
      all.insert_range(type->getDefinition()->allInterfaces);
  return all.getArrayRef().copy(arena);
}

static bool declaresInitializer(const Class &definition) {
  return llvm::any_of(definition.methods,
                      std::mem_fn(&Method::isClassInitializer));
}

/// Initializing a class also initializes its superclass, and those of its
/// interfaces that have instance methods with code.
static bool runsInitializer(const Class &loaded) {
  if (declaresInitializer(loaded))
    return true;
  if (loaded.isInterface() || loaded.isArray() || !loaded.superclass)
    return false;
  auto isConcrete = [](const Method &method) {
    return !method.isStatic() && !method.isAbstract();
  };
  return loaded.superclass->hasInitializer ||
         llvm::any_of(loaded.allInterfaces, [&](const Class *interface) {
           return interface->hasInitializer &&
                  llvm::any_of(interface->methods, isConcrete);
         });
}

static bool isEmpty(const Method &method) {
  if (!method.codeOffset)
    return false;
  dex::CodeItem code(*method.parent->dexFile, method.codeOffset);
  return code.units.front() == uint16_t(dex::Opcode::ReturnVoid);
}

static void inheritFlags(LoadedClass &loaded) {
  if (!loaded.superclass)
    return;
  loaded.flags = loaded.superclass->flags;
  if (loaded.type == loaded.type->getTable().getKnownTypes().reference)
    loaded.flags |= abi::IsReference;
  for (const Method &method : loaded.methods) {
    if (method.name != "finalize" || method.prototype->descriptor != "()V" ||
        !method.isVirtual())
      continue;
    loaded.flags &= ~abi::IsFinalizable;
    if (!isEmpty(method))
      loaded.flags |= abi::IsFinalizable;
  }
}

/// Fills in what holds only for a linked class.
static std::optional<LinkFailure> complete(LoadedClass &loaded, Arena &arena) {
  if (loaded.superType) {
    loaded.superclass = loaded.superType->getDefinition();
    loaded.depth = loaded.superclass->depth + 1;
  }
  if (loaded.depth > kMaxSuperclasses)
    return fail(LinkageError::Verify, loaded,
                "has more than " + Twine(kMaxSuperclasses) + " superclasses");
  if (loaded.isArray())
    loaded.component = loaded.type->getComponent()->getDefinition();
  loaded.allInterfaces = collectInterfaces(loaded, arena);
  if (loaded.allInterfaces.size() > kMaxInterfaces)
    return fail(LinkageError::Verify, loaded,
                "has more than " + Twine(kMaxInterfaces) + " interfaces");
  loaded.hasInitializer = runsInitializer(loaded);
  if (loaded.isInterface() || loaded.isPrimitive())
    return std::nullopt;

  if (!loaded.isArray()) {
    inheritFlags(loaded);
    layOutInstanceFields(loaded);
  }
  if (loaded.type == loaded.type->getTable().getKnownTypes().javaClass &&
      loaded.instanceSize >
          offsetof(abi::Class, javaFields) + sizeof(abi::Class::javaFields))
    return fail(LinkageError::Verify, loaded,
                "has more fields than the runtime has room for");
  return buildVtable(loaded, arena);
}

static std::optional<LinkFailure> tryLinking(LoadedClass &loaded,
                                             bool isCircular, Arena &arena) {
  // The message is the same whichever class of a cycle is asked for first.
  auto hasCircularity = [](const JavaType *type) {
    const Class *base = type->getDefinition();
    return base && base->error == LinkageError::ClassCircularity;
  };
  SmallVector<const JavaType *> needs = getPrerequisites(loaded);
  if (isCircular || llvm::any_of(needs, hasCircularity))
    return LinkFailure{LinkageError::ClassCircularity,
                       loaded.type->getPrettyName()};

  bool areAllLinked = true;
  for (auto [position, type] : llvm::enumerate(needs)) {
    const Class *base = type->getDefinition();
    areAllLinked &= base && base->linked;
    if (!base)
      continue;
    if (base->error != LinkageError::None)
      return LinkFailure{base->error, base->errorMessage.str()};
    if (!loaded.isArray())
      if (auto failure = checkSupertype(loaded, *base, position > 0))
        return failure;
  }
  if (!areAllLinked)
    return std::nullopt;
  std::optional<LinkFailure> failure = complete(loaded, arena);
  loaded.linked = !failure;
  return failure;
}

SmallVector<const JavaType *> dexmlir::getPrerequisites(const Class &loaded) {
  SmallVector<const JavaType *> types;
  if (loaded.superType)
    types.push_back(loaded.superType);
  llvm::append_range(types, loaded.interfaceTypes);
  if (loaded.isArray())
    types.push_back(loaded.type->getComponent());
  return types;
}

void dexmlir::link(LoadedClass &loaded, bool isCircular, Arena &arena) {
  if (std::optional<LinkFailure> failure =
          tryLinking(loaded, isCircular, arena)) {
    loaded.error = failure->error;
    loaded.errorMessage = loaded.type->getTable().saveString(failure->message);
    // Linking may have failed halfway.
    loaded.superclass = nullptr;
    loaded.allInterfaces = {};
    loaded.depth = loaded.instanceSize = loaded.referenceMask = loaded.flags =
        0;
    for (Method &method : loaded.ownMethods)
      method.vtableIndex = abi::kNoVtableIndex;
  }
  loaded.hasInitializer |= !loaded.linked;
  layOutStaticFields(loaded);
}
