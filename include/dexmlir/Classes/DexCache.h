//===- DexCache.h - What a dex file's indexes stand for ---------*- C++ -*-===//

#ifndef DEXMLIR_CLASSES_DEXCACHE_H
#define DEXMLIR_CLASSES_DEXCACHE_H

#include "dexmlir/Classes/Class.h"
#include "dexmlir/Dex/DexFile.h"
#include "llvm/Support/Memory.h"

namespace dexmlir {

/// Translates the indexes of one dex file, which must be in range. A look-up
/// takes no lock after the first, and always gives the same object.
class DexCache {
public:
  DexCache(ClassTable &table, std::unique_ptr<const dex::DexFile> file,
           Origin origin);

  ClassTable &getTable() const { return table; }
  const dex::DexFile &getFile() const { return *file; }
  Origin getOrigin() const { return origin; }

  const JavaType *getType(uint32_t index) const { return get(types, index); }
  const Prototype *getPrototype(uint32_t index) const {
    return get(prototypes, index);
  }
  const FieldRef *getFieldRef(uint32_t index) const {
    return get(fields, index);
  }
  const MethodRef *getMethodRef(uint32_t index) const {
    return get(methods, index);
  }

private:
  template <typename T> using Entries = std::atomic<const T *> *;

  template <typename T> const T *get(Entries<T> entries, uint32_t index) const {
    const T *known = entries[index].load(std::memory_order_acquire);
    return LLVM_LIKELY(known) ? known : fill(entries[index], index);
  }
  const JavaType *fill(std::atomic<const JavaType *> &, uint32_t) const;
  const Prototype *fill(std::atomic<const Prototype *> &, uint32_t) const;
  const FieldRef *fill(std::atomic<const FieldRef *> &, uint32_t) const;
  const MethodRef *fill(std::atomic<const MethodRef *> &, uint32_t) const;

  ClassTable &table;
  std::unique_ptr<const dex::DexFile> file;
  Origin origin;
  /// Holds the entries. Its pages cost nothing until they are used.
  llvm::sys::OwningMemoryBlock memory;
  Entries<JavaType> types;
  Entries<Prototype> prototypes;
  Entries<FieldRef> fields;
  Entries<MethodRef> methods;
};

} // namespace dexmlir

#endif // DEXMLIR_CLASSES_DEXCACHE_H
