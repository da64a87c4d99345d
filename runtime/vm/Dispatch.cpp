//===- Dispatch.cpp - Each class's cache of selected methods and supertypes
//-===//
//
// Class::dispatchCache is `table << 32 | mask`, both in bytes, with the table
// counted from dexrt_metadata. That starts with a zero word, so a zero
// dispatchCache is an empty table. An entry is `value << 32 | key`:
//
//   key                                value
//   a Method, as selector              the code that it selects
//   a Class                            1 if it is a supertype, else 0
//   a Method + kSignatureKey           its parsed Signature
//   a native Method + kBindingKey      its jni::Binding
//   a native Method + kNativeEntryKey  its Native
//   a native Method + kNativeCodeKey   its function, if a stub can call that
//
// A key is sought from `key & mask` upwards until a zero entry. There is no
// wrapping: a table has spare entries past its end. Readers take no lock, so a
// table that has been replaced is never freed.
//
//===----------------------------------------------------------------------===//

#include "vm/ClassData.h"
#include "vm/Heap.h"
#include "vm/Stubs.h"

#include <algorithm>

using namespace dexrt;

namespace {
class Cache {
public:
  using Entry = std::atomic<uint64_t>;

  explicit Cache(uint64_t word) : word(word) {}
  static Cache of(Class *type) {
    return Cache(
        std::atomic_ref(type->dispatchCache).load(std::memory_order_acquire));
  }
  static Cache create(uint32_t size) {
    void *table = allocateMetadata(getLength(size) * sizeof(Entry));
    return Cache((addressOf(table) - addressOf(dexrt_metadata)) << 32 |
                 (size - 1) * sizeof(Entry));
  }

  /// The number of entries that keys map to. At most half are used.
  uint32_t getSize() const {
    return word ? uint32_t(word) / sizeof(Entry) + 1 : 0;
  }
  std::span<Entry> getEntries() const {
    return {getHome(0), getLength(getSize())};
  }
  Entry *getHome(uint32_t key) const {
    return pointerTo<Entry>(addressOf(dexrt_metadata) + (word >> 32) +
                            (key & uint32_t(word)));
  }

  std::optional<uint32_t> find(uint32_t key) const {
    for (Entry *entry = getHome(key);; ++entry) {
      uint64_t bits = entry->load(std::memory_order_relaxed);
      if (uint32_t(bits) == key)
        return bits >> 32;
      if (!bits)
        return std::nullopt;
    }
  }

  void add(uint64_t bits) {
    Entry *entry = getHome(bits);
    while (entry->load(std::memory_order_relaxed))
      ++entry;
    entry->store(bits, std::memory_order_relaxed);
  }

  uint64_t word;

private:
  static size_t getLength(uint32_t size) { return size + size / 2 + 1; }
};
} // namespace

std::optional<uint32_t> dexrt::findCached(Class *type, uintptr_t key) {
  return Cache::of(type).find(key);
}

void dexrt::addCached(Class *type, uintptr_t key, uint32_t value) {
  constexpr uint32_t kSmallestSize = 8;
  // A table grows to part two keys only while it is denser than this.
  constexpr uint32_t kMostEntriesForAKey = 8;

  std::lock_guard lock(getClassMutex());
  Cache cache = Cache::of(type);
  if (cache.find(key))
    return;
  uint32_t count = ++getClassData(type).cachedCount;
  while (
      2 * count > cache.getSize() ||
      (*cache.getHome(key) && cache.getSize() < kMostEntriesForAKey * count)) {
    Cache larger = Cache::create(std::max(kSmallestSize, 2 * cache.getSize()));
    for (uint64_t bits : cache.getEntries())
      if (bits)
        larger.add(bits);
    cache = larger;
  }
  cache.add(uint64_t(value) << 32 | key);
  std::atomic_ref(type->dispatchCache)
      .store(cache.word, std::memory_order_release);
}

bool dexrt::isSubtype(Class *type, Class *supertype) {
  if (type == supertype)
    return true;
  if (std::optional known = findCached(type, addressOf(supertype)))
    return *known;
  bool result = computeIsSubtype(type, supertype);
  addCached(type, addressOf(supertype), result);
  if (result)
    std::atomic_ref(type->lastSupertype.address)
        .store(addressOf(supertype), std::memory_order_relaxed);
  return result;
}

uintptr_t dexrt::findImplementation(Class *receiver, Method *selector) {
  if (std::optional known = findCached(receiver, addressOf(selector)))
    return *known;
  Method *selected = selectMethod(receiver, selector);
  if (!selected)
    return 0;
  addCached(receiver, addressOf(selector), selected->code.address);
  return selected->code.address;
}
