//===- ClassTable.cpp - All the classes of a compilation ------------------===//

#include "dexmlir/Classes/ClassTable.h"

#include "ClassLoader.h"
#include "dexmlir/Dex/Container.h"
#include "llvm/Support/FileSystem.h"

using namespace dexmlir;

ClassTable::ClassTable() : impl(std::make_unique<Impl>(*this)) {
  knownTypes = {.object = getType("Ljava/lang/Object;"),
                .string = getType("Ljava/lang/String;"),
                .javaClass = getType("Ljava/lang/Class;"),
                .throwable = getType("Ljava/lang/Throwable;"),
                .cloneable = getType("Ljava/lang/Cloneable;"),
                .serializable = getType("Ljava/io/Serializable;"),
                .reference = getType("Ljava/lang/ref/Reference;"),
                .methodHandle = getType("Ljava/lang/invoke/MethodHandle;"),
                .methodType = getType("Ljava/lang/invoke/MethodType;"),
                .varHandle = getType("Ljava/lang/invoke/VarHandle;")};
  for (StringRef descriptor : {"Z", "B", "C", "S", "I", "J", "F", "D", "V"})
    kindTypes[unsigned(abi::getKind(descriptor.front()))] = getType(descriptor);
  kindTypes[unsigned(Kind::Reference)] = knownTypes.object;
}

ClassTable::~ClassTable() = default;

const DexCache &ClassTable::addDexFile(std::unique_ptr<const dex::DexFile> file,
                                       Origin origin) {
  impl->inputClasses.reset();
  return impl->loader.addDexFile(std::move(file), origin);
}

Error ClassTable::addCoreLibrary(StringRef folder) {
  std::vector<std::string> paths;
  std::error_code code;
  for (llvm::sys::fs::directory_iterator entry(folder, code), end;
       !code && entry != end; entry.increment(code))
    if (StringRef(entry->path()).ends_with(".dex"))
      paths.push_back(entry->path());
  if (code)
    return llvm::createStringError(folder + ": " + code.message());

  llvm::sort(paths);
  for (StringRef path : paths) {
    Expected<dex::Container> container =
        dex::openContainer(path, {.trusted = true});
    if (!container)
      return container.takeError();
    for (auto &file : container->dexFiles)
      addDexFile(std::move(file), Origin::Core);
  }
  return Error::success();
}

Error ClassTable::addClass(const ClassDescription &description) {
  impl->inputClasses.reset();
  return impl->loader.addClass(description);
}

ArrayRef<const DexCache *> ClassTable::getDexFiles() const {
  return impl->loader.getDexFiles();
}

const JavaType *ClassTable::getType(StringRef descriptor) {
  return impl->names.parseType(descriptor);
}

const Prototype *ClassTable::getPrototype(StringRef descriptor) {
  return impl->names.parsePrototype(descriptor);
}

const FieldRef *ClassTable::getFieldRef(StringRef text) {
  return impl->names.parseFieldRef(text);
}

const MethodRef *ClassTable::getMethodRef(StringRef text) {
  return impl->names.parseMethodRef(text);
}

StringRef ClassTable::saveString(StringRef text) {
  return impl->names.save(text);
}

const JavaType *ClassTable::getArrayOf(const JavaType *component) {
  return impl->names.getArrayOf(component);
}

ArrayRef<const Class *> ClassTable::getInputClasses() {
  std::lock_guard lock(impl->inputMutex);
  if (!impl->inputClasses) {
    std::vector<const Class *> &classes = impl->inputClasses.emplace();
    for (const JavaType *type : impl->loader.getAddedTypes(Origin::Input))
      if (type->getDefinition()->origin == Origin::Input)
        classes.push_back(type->getDefinition());
  }
  return *impl->inputClasses;
}

/// The loaded types that `keep` accepts, sorted by name.
static std::vector<const JavaType *>
selectTypes(ClassLoader &loader, function_ref<bool(const JavaType *)> keep) {
  std::vector<const JavaType *> types = loader.getLoadedTypes();
  llvm::erase_if(types, std::not_fn(keep));
  std::ranges::sort(types, std::less(), &JavaType::getDescriptor);
  return types;
}

std::vector<const Class *> ClassTable::getLoadedClasses(Origin origin) {
  auto hasOrigin = [&](const JavaType *type) {
    return type->getDefinition() && type->getDefinition()->origin == origin;
  };
  std::vector<const Class *> classes;
  for (const JavaType *type : selectTypes(impl->loader, hasOrigin))
    classes.push_back(type->getDefinition());
  return classes;
}

std::vector<const JavaType *> ClassTable::getMissingTypes() {
  return selectTypes(impl->loader, [](const JavaType *type) {
    return !type->getDefinition() && !type->isArray();
  });
}

void ClassTable::assumeWholeProgram() { impl->hierarchy.emplace(*this); }

const ClassHierarchy *ClassTable::getHierarchy() const {
  return impl->hierarchy ? &*impl->hierarchy : nullptr;
}
