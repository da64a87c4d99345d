//===- DexCache.cpp - What a dex file's indexes stand for -----------------===//

#include "dexmlir/Classes/DexCache.h"

#include "ClassLoader.h"

using namespace dexmlir;

DexCache::DexCache(ClassTable &table, std::unique_ptr<const dex::DexFile> owned,
                   Origin origin)
    : table(table), file(std::move(owned)), origin(origin) {
  using llvm::sys::Memory;
  size_t count = file->getTypes().size() + file->getProtos().size() +
                 file->getFields().size() + file->getMethods().size();
  std::error_code code;
  memory = llvm::sys::OwningMemoryBlock(
      Memory::allocateMappedMemory(count * sizeof(void *), nullptr,
                                   Memory::MF_READ | Memory::MF_WRITE, code));
  if (code)
    llvm::report_bad_alloc_error("cannot map a dex cache");

  types = static_cast<Entries<JavaType>>(memory.base());
  prototypes =
      reinterpret_cast<Entries<Prototype>>(types + file->getTypes().size());
  fields = reinterpret_cast<Entries<FieldRef>>(prototypes +
                                               file->getProtos().size());
  methods =
      reinterpret_cast<Entries<MethodRef>>(fields + file->getFields().size());
}

/// Stores `value` unless another thread was first, and returns the winner.
template <typename T>
static const T *settle(std::atomic<const T *> &entry, const T *value) {
  const T *winner = nullptr;
  return entry.compare_exchange_strong(winner, value) ? value : winner;
}

const JavaType *DexCache::fill(std::atomic<const JavaType *> &entry,
                               uint32_t index) const {
  return settle(entry,
                table.getImpl().names.getType(file->getDescriptor(index)));
}

const Prototype *DexCache::fill(std::atomic<const Prototype *> &entry,
                                uint32_t index) const {
  const dex::ProtoId &id = file->getProtos()[index];
  SmallVector<const JavaType *, 16> parameters;
  for (uint16_t parameter : file->getTypeList(id.parametersOffset))
    parameters.push_back(getType(parameter));
  return settle(entry, table.getImpl().names.getPrototype(
                           getType(id.resultIndex), parameters));
}

const FieldRef *DexCache::fill(std::atomic<const FieldRef *> &entry,
                               uint32_t index) const {
  const dex::FieldId &id = file->getFields()[index];
  return settle(entry,
                table.getImpl().names.createRef<FieldRef>(
                    getType(id.classIndex), file->getString(id.nameIndex),
                    getType(id.typeIndex)));
}

const MethodRef *DexCache::fill(std::atomic<const MethodRef *> &entry,
                                uint32_t index) const {
  const dex::MethodId &id = file->getMethods()[index];
  return settle(entry,
                table.getImpl().names.createRef<MethodRef>(
                    getType(id.classIndex), file->getString(id.nameIndex),
                    getPrototype(id.protoIndex)));
}
