//===- ClassLoader.cpp - Finds definitions and loads them -----------------===//

#include "ClassLoader.h"

#include "llvm/ADT/SmallPtrSet.h"

using namespace dexmlir;

void ClassLoader::CoreFile::sortClasses() {
  // Types are numbered in the order of their names.
  const dex::DexFile &file = cache.getFile();
  sorted.assign(file.getTypes().size(), dex::kNoIndex);
  for (auto [index, definition] : llvm::enumerate(file.getClasses()))
    sorted[definition.classIndex] =
        std::min<uint32_t>(sorted[definition.classIndex], index);
  llvm::erase(sorted, dex::kNoIndex);
  firstName = file.getDescriptor(file.getClasses()[sorted.front()].classIndex);
  lastName = file.getDescriptor(file.getClasses()[sorted.back()].classIndex);
}

std::optional<ClassLoader::Definition>
ClassLoader::CoreFile::find(StringRef descriptor) {
  if (sorted.empty())
    sortClasses();
  if (descriptor < firstName || descriptor > lastName)
    return std::nullopt;
  const dex::DexFile &file = cache.getFile();
  auto getName = [&](uint32_t index) {
    return file.getDescriptor(file.getClasses()[index].classIndex);
  };
  uint32_t index = *llvm::partition_point(
      sorted, [&](uint32_t index) { return getName(index) < descriptor; });
  if (getName(index) != descriptor)
    return std::nullopt;
  return Definition{Origin::Core, &cache, index};
}

void ClassLoader::define(const JavaType *type, Definition definition) {
  auto [found, isNew] = definitions.try_emplace(type, definition);
  if (!isNew && found->second.origin <= definition.origin)
    return;
  found->second = definition;
  addedTypes.emplace_back(type, definition.origin);
}

const DexCache &
ClassLoader::addDexFile(std::unique_ptr<const dex::DexFile> file,
                        Origin origin) {
  std::lock_guard lock(mutex);
  const DexCache &cache = caches.emplace_back(table, std::move(file), origin);
  dexFiles.push_back(&cache);
  ArrayRef<dex::ClassDef> classes = cache.getFile().getClasses();
  if (origin != Origin::Core)
    for (auto [index, definition] : llvm::enumerate(classes))
      define(cache.getType(definition.classIndex),
             {origin, &cache, uint32_t(index)});
  else if (!classes.empty())
    coreFiles.emplace_back(cache);
  return cache;
}

Error ClassLoader::addClass(const ClassDescription &description) {
  std::lock_guard lock(mutex);
  Expected<LoadedClass *> described = buildClass(table, description, arena);
  if (!described)
    return described.takeError();
  const JavaType *type = (*described)->type;
  if (type->loaded &&
      !(type->definition && type->definition->origin <= description.origin))
    return llvm::createStringError("class " + type->getPrettyName() +
                                   " is defined after its first use");
  define(type, {.origin = description.origin, .described = *described});
  return Error::success();
}

std::optional<ClassLoader::Definition>
ClassLoader::findDefinition(const JavaType *type) {
  for (CoreFile &file : coreFiles)
    if (std::optional<Definition> found = file.find(type->getDescriptor()))
      return found;
  auto found = definitions.find(type);
  return found == definitions.end() ? std::nullopt
                                    : std::optional(found->second);
}

LoadedClass *ClassLoader::create(const JavaType *type) {
  if (type->isArray() && !type->getComponent()->definition)
    return nullptr;
  if (type->isArray() || type->getKind() != Kind::Reference)
    return buildImplicitClass(type, arena);
  if (std::optional<Definition> found = findDefinition(type))
    return found->cache ? readClass(*found->cache, found->index, arena)
                        : found->described;
  if (auto root = describeRootClass(type->getDescriptor()))
    return llvm::cantFail(buildClass(table, *root, arena));
  return nullptr;
}

void ClassLoader::publish(const JavaType *type, const Class *definition) {
  type->definition = definition;
  type->loaded.store(true, std::memory_order_release);
  loadedTypes.push_back(type);
}

const Class *ClassLoader::load(const JavaType *type) {
  // An array's flags depend on its component. There are at most 255 levels.
  if (type->isArray())
    type->getComponent()->getDefinition();
  std::lock_guard lock(mutex);

  // A depth-first search with a stack of its own: hierarchies may be deep.
  struct Frame {
    LoadedClass *loaded;
    SmallVector<const JavaType *> needs;
    bool isCircular = false;
  };
  SmallVector<Frame, 8> stack;
  llvm::SmallPtrSet<const JavaType *, 8> started;
  auto visit = [&](const JavaType *next) {
    if (next->loaded)
      return;
    if (!started.insert(next).second)
      stack.back().isCircular = true;
    else if (LoadedClass *loaded = create(next))
      stack.push_back({loaded, getPrerequisites(*loaded)});
    else
      publish(next, nullptr);
  };

  visit(type);
  while (!stack.empty()) {
    Frame &frame = stack.back();
    if (!frame.needs.empty()) {
      visit(frame.needs.pop_back_val());
      continue;
    }
    link(*frame.loaded, frame.isCircular, arena);
    publish(frame.loaded->type, frame.loaded);
    stack.pop_back();
  }
  return type->definition;
}

std::vector<const JavaType *> ClassLoader::getAddedTypes(Origin origin) {
  std::lock_guard lock(mutex);
  std::vector<const JavaType *> types;
  if (origin == Origin::Core)
    for (const CoreFile &file : coreFiles)
      for (const dex::ClassDef &definition : file.cache.getFile().getClasses())
        types.push_back(file.cache.getType(definition.classIndex));
  for (auto [type, addedAs] : addedTypes)
    if (addedAs == origin)
      types.push_back(type);
  return types;
}

std::vector<const JavaType *> ClassLoader::getLoadedTypes() {
  std::lock_guard lock(mutex);
  return loadedTypes;
}

const Class *JavaType::load() const {
  return table.getImpl().loader.load(this);
}
