//===- DexCache.cpp - What a dex file's indexes stand for -----------------===//

#include "dexmlir/Classes/DexCache.h"

#include "ClassLoader.h"
#include "llvm/Support/MemAlloc.h"

using namespace dexmlir;
using dex::IndexKind;

template <typename T> static std::atomic<const T *> *allocate(size_t count) {
  return static_cast<std::atomic<const T *> *>(
      llvm::safe_calloc(count, sizeof(std::atomic<const T *>)));
}

DexCache::DexCache(ClassTable &table, std::unique_ptr<const dex::DexFile> owned,
                   Origin origin)
    : table(table), file(std::move(owned)), origin(origin),
      types(allocate<JavaType>(file->getCount(IndexKind::Type)), std::free),
      prototypes(allocate<Prototype>(file->getCount(IndexKind::Proto)),
                 std::free),
      fields(allocate<FieldRef>(file->getCount(IndexKind::Field)), std::free),
      methods(allocate<MethodRef>(file->getCount(IndexKind::Method)),
              std::free) {}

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
