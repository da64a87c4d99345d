//===- Spaces.cpp - Reserving the heap's memory ---------------------------===//

#include "heap/Spaces.h"
#include "dexmlir/ABI/EntryPoints.h"
#include "heap/Policy.h"
#include "vm/Exceptions.h"
#include "vm/Heap.h"
#include "vm/Program.h"
#include "vm/Stubs.h"

#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

using namespace dexrt;
using namespace dexrt::heap;

static constexpr size_t kHugePageSize = 2 << 20;
static constexpr size_t kMetadataSize = 64 << 20;
static constexpr size_t kYoungSpaceCapacity = 128 << 20;

alignas(abi::kCardTableAlignment) uint8_t
    dexrt_cards[kAddressLimit / kCardSize];
alignas(64) uint8_t dexrt_metadata[kMetadataSize];
Spaces heap::spaces;

/// The linker's name for the end of the program's data.
extern "C" char end;

void *dexrt::allocateMetadata(size_t bytes) {
  // The first word stays zero: it is the empty dispatch cache.
  static constinit std::atomic<size_t> used;
  bytes = alignUp(bytes, 8);
  size_t offset = 8 + used.fetch_add(bytes, std::memory_order_relaxed);
  if (offset + bytes > kMetadataSize)
    fatal("out of memory for classes");
  return dexrt_metadata + offset;
}

void dexrt::markCards(const void *begin, size_t bytes) {
  if (!bytes)
    return;
  size_t first = getCardIndex(addressOf(begin));
  size_t last = getCardIndex(addressOf(begin) + bytes - 1);
  std::memset(dexrt_cards + first, abi::kDirtyCard, last - first + 1);
}

static void *map(uintptr_t address, size_t size, int flags) {
  return mmap(pointerTo(address), size, PROT_READ | PROT_WRITE,
              flags | MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
}

void *heap::reserveMemory(size_t size) {
  void *memory = map(0, size, 0);
  if (memory == MAP_FAILED)
    fatal("cannot reserve %zu MB for the collector: %m", size >> 20);
  return memory;
}

void heap::releaseMemory(uintptr_t begin, uintptr_t end) {
  size_t pageSize = getpagesize();
  begin = alignUp(begin, pageSize);
  end &= ~(pageSize - 1);
  if (begin < end)
    madvise(pointerTo(begin), end - begin, MADV_DONTNEED);
}

static bool reserveAt(uintptr_t address, size_t size) {
  return map(address, size, MAP_FIXED_NOREPLACE) == pointerTo(address);
}

/// A space starts in ordinary pages, so that a small program stays small.
static Space createSpace(uintptr_t address, size_t size) {
  constexpr size_t kSmallPart = kHugePageSize / 2;
  madvise(pointerTo(address + kHugePageSize), size - kHugePageSize,
          MADV_HUGEPAGE);
  uintptr_t begin = address + kHugePageSize - kSmallPart;
  return {begin, begin};
}

bool heap::isCrampedByBreak() {
  constexpr size_t kLargestGap = 768 << 20;
  uintptr_t programBreak = addressOf(sbrk(0));
  return programBreak - addressOf(&end) > kLargestGap &&
         programBreak < kAddressLimit &&
         getOptions().maxHeapSize >
             kAddressLimit - programBreak - 4 * kHugePageSize;
}

void heap::reserveSpaces() {
  // The kernel puts the break, where malloc may have started, at a random place
  // up to 1 GiB past the program. The young generation goes in that gap if it
  // can. Once the break meets the heap, malloc maps memory instead.
  constexpr size_t kStride = kYoungSpaceCapacity + kHugePageSize;
  spaces.youngSize = 3 * kStride;
  spaces.youngBegin = alignUp(addressOf(&end), kHugePageSize);
  uintptr_t programBreak = alignUp(addressOf(sbrk(0)), kHugePageSize);
  bool isReserved = reserveAt(spaces.youngBegin, spaces.youngSize);
  if (!isReserved)
    isReserved = reserveAt(spaces.youngBegin = programBreak, spaces.youngSize);

  uintptr_t oldBegin = spaces.youngBegin + spaces.youngSize;
  // The top stays free, so that the end of every object has a 32-bit address.
  uintptr_t oldEnd = kAddressLimit - kHugePageSize;
  if (isReserved && !reserveAt(oldBegin, oldEnd - oldBegin)) {
    oldBegin = programBreak;
    isReserved = oldBegin < oldEnd && reserveAt(oldBegin, oldEnd - oldBegin);
  }
  if (!isReserved)
    refuseToStart(
        "cannot reserve the heap below 4 GiB: %m; the program must be "
        "linked with -no-pie, and have no limit on virtual memory");

  spaces.eden = createSpace(spaces.youngBegin, kStride);
  spaces.survivors = createSpace(spaces.youngBegin + kStride, kStride);
  spaces.spare = createSpace(spaces.youngBegin + 2 * kStride, kStride);
  spaces.old = createSpace(oldBegin, oldEnd - oldBegin);
  spaces.youngSpaceCapacity = kYoungSpaceCapacity;
  spaces.oldCapacity = oldEnd - spaces.old.begin;
  spaces.oldZeroes = spaces.old.begin;
  spaces.cardObjects = static_cast<Ptr<Object> *>(
      reserveMemory(sizeof(dexrt_cards) * sizeof(Ptr<Object>)));
  initializePolicy();
}
