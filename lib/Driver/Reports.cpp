//===- Reports.cpp - The main class, and what is amiss with the others ----===//

#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Classes/DexCache.h"
#include "dexmlir/Classes/MainMethod.h"
#include "dexmlir/Dex/Names.h"
#include "dexmlir/Driver/Messages.h"
#include "dexmlir/Driver/Program.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace dexmlir;

static constexpr size_t kMostNames = 5;

/// `a, b, c and 2 more`
static std::string listSome(ArrayRef<std::string> names) {
  std::string text = llvm::join(names.take_front(kMostNames), ", ");
  if (names.size() > kMostNames)
    text += " and " + std::to_string(names.size() - kMostNames) + " more";
  return text;
}

static std::string countClasses(size_t count) {
  return std::to_string(count) + (count == 1 ? " class is" : " classes are");
}

/// The classes with a main method. Many other methods have that name, so they
/// count only if none has the classic form.
static SmallVector<const Class *> findMainClasses(ArrayRef<const Class *> all) {
  auto found = llvm::filter_to_vector(
      all, [](const Class *each) { return findDeclaredMain(*each); });
  auto classic = llvm::filter_to_vector(found, [](const Class *each) {
    const Method *main = findDeclaredMain(*each);
    return main->isPublic() && main->isStatic() &&
           !main->prototype->parameters.empty();
  });
  return SmallVector<const Class *>(classic.empty() ? found : classic);
}

void Program::chooseMainClass(StringRef stated) {
  if (!options.mainClass.empty())
    stated = options.mainClass;
  if (!stated.empty()) {
    contents.mainClass = "L" + dex::toMUTF8(stated) + ";";
    std::ranges::replace(contents.mainClass, '.', '/');
  } else if (contents.mainClass.empty() && !contents.isCore) {
    auto candidates = findMainClasses(contents.classes);
    if (candidates.size() == 1)
      contents.mainClass = candidates.front()->getDescriptor();
  }
}

Error Program::checkMainClass() const {
  if (contents.mainClass.empty()) {
    std::vector<std::string> candidates;
    for (const Class *definition : findMainClasses(contents.classes))
      candidates.push_back(definition->type->getPrettyName());
    return llvm::createStringError(
        candidates.empty()
            ? "no class has a main method"
            : "several classes have a main method: " + listSome(candidates) +
                  "; choose one with --main");
  }

  const JavaType *type = table.getType(contents.mainClass);
  if (!type)
    return llvm::createStringError("the main class has a malformed name: " +
                                   contents.mainClass);
  const Class *main = type->getDefinition();
  if (!main)
    return llvm::createStringError("the main class " + type->getPrettyName() +
                                   " is not among the inputs");
  if (llvm::any_of(main->allInterfaces,
                   [](const Class *each) { return findDeclaredMain(*each); }))
    return Error::success();
  for (const Class *base = main; base; base = base->superclass)
    if (findDeclaredMain(*base) || !base->linked)
      return Error::success();
  return llvm::createStringError(type->getPrettyName() + " has no main method");
}

/// Names the classes or, if they are many, the packages with the most of them.
static std::string summarize(ArrayRef<const JavaType *> types) {
  std::vector<std::string> names;
  for (const JavaType *type : types)
    names.push_back(type->getPrettyName());
  if (names.size() <= kMostNames)
    return listSome(names);

  llvm::MapVector<StringRef, SmallVector<StringRef>> byPackage;
  for (StringRef name : names)
    byPackage[name.take_front(name.rfind('.') + 1)].push_back(name);
  auto packages = byPackage.takeVector();
  llvm::sort(packages, [](const auto &first, const auto &second) {
    return std::pair(second.second.size(), first.first) <
           std::pair(first.second.size(), second.first);
  });
  std::vector<std::string> groups;
  for (const auto &[package, members] : packages)
    groups.push_back(
        members.size() == 1 || package.empty()
            ? listSome(llvm::to_vector_of<std::string>(members))
            : (package + "* (" + Twine(members.size()) + ")").str());
  return listSome(groups);
}

void Program::reportClasses() {
  for (const Class *definition : contents.classes)
    if (StringRef error = verifier.getError(definition); !error.empty())
      reportWarning((definition->dexFile ? definition->dexFile->getName() + ": "
                                         : Twine()) +
                    definition->type->getPrettyName() +
                    " will throw VerifyError: " + dex::toUTF8(error));

  for (const DexCache *cache : table.getDexFiles())
    if (cache->getOrigin() == Origin::Input)
      for (const dex::ClassDef &definition : cache->getFile().getClasses())
        if (const JavaType *type = cache->getType(definition.classIndex);
            type->getDefinition()->origin == Origin::Core)
          hidden.insert(type);
  if (!hidden.empty())
    reportWarning(countClasses(hidden.size()) +
                  " left out, being in a library too: " +
                  summarize(hidden.getArrayRef()));

  std::vector<const JavaType *> missing = table.getMissingTypes();
  // A profile also names proxies, and classes that have gone since.
  if (!options.profiles.empty())
    llvm::erase_if(missing, [&](const JavaType *type) {
      return llvm::all_of(table.getDexFiles(), [&](const DexCache *cache) {
        return cache->getFile().findType(type->getDescriptor()) ==
               dex::kNoIndex;
      });
    });
  if (!missing.empty() && !contents.isCore)
    reportWarning(countClasses(missing.size()) +
                  " not defined: " + summarize(missing) +
                  "\n  Using one throws NoClassDefFoundError, unless another "
                  "object of the program has it.\n  Name libraries with "
                  "--classpath to resolve against them.");
}
