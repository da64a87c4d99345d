//===- Roots.cpp - Where a trace starts -----------------------------------===//
//
// The write barrier marks the cards of classes and other static objects as it
// does any others. So a collection looks only at those that have been written.
//
//===----------------------------------------------------------------------===//

#include "heap/References.h"
#include "heap/Tracing.h"
#include "vm/ClassData.h"

#include <algorithm>

using namespace dexrt;
using namespace dexrt::heap;

[[clang::no_destroy]] static constinit std::vector<Object *> statics, unguarded;
/// How many of `statics` are in order.
static size_t sortedCount;

void heap::visitRoots(RootVisitor &visitor) {
  for (Thread *thread : getThreads())
    visitThreadRoots(*thread, visitor);
  visitMonitorRoots(visitor);
  visitJniRoots(visitor);
  visitPendingReferences(visitor);
}

void dexrt::addClassRoot(Class *type) {
  std::lock_guard lock(getClassMutex());
  statics.push_back(asObject(type));
}

bool heap::isUnguarded(Object *object) {
  return std::ranges::count(unguarded, object);
}

void dexrt::addUnguardedClassRoot(Class *type) {
  std::lock_guard lock(getClassMutex());
  if (!isUnguarded(asObject(type)))
    unguarded.push_back(asObject(type));
}

static void sortAndUnique(std::vector<Object *> &list) {
  std::ranges::sort(list);
  list.erase(std::unique(list.begin(), list.end()), list.end());
}

std::span<Object *const> heap::getStaticObjects() {
  if (!sortedCount)
    for (abi::Image *image : getImages()) {
      for (auto &entry : std::span(image->classes.get(), image->classCount))
        statics.push_back(asObject(entry.value.get()));
      for (auto &root : std::span(image->roots.get(), image->rootCount))
        statics.push_back(static_cast<Object *>(root.get()));
    }
  if (sortedCount != statics.size())
    sortAndUnique(statics);
  sortedCount = statics.size();
  return statics;
}

static uintptr_t getEnd(Object *object) {
  if (!isClass(object))
    return addressOf(object) + getObjectSize(object);
  Class *type = asClass(object);
  return addressOf(type) +
         std::max(sizeof(Class), type->staticReferenceOffset +
                                     type->staticReferenceCount * sizeof(Slot));
}

static std::vector<Object *> takeStatics(uint8_t cardValue) {
  std::span all = getStaticObjects();
  std::vector<Object *> found = unguarded;
  forEachCard(
      addressOf(all.front()), getEnd(all.back()), cardValue, [&](size_t card) {
        dexrt_cards[card] = kWrittenCard;
        uintptr_t begin = card * kCardSize;
        auto next =
            std::ranges::lower_bound(all, pointerTo<Object>(begin + kCardSize));
        while (next != all.begin() && getEnd(*--next) > begin)
          found.push_back(*next);
      });
  sortAndUnique(found);
  return found;
}

std::vector<Object *> heap::takeDirtyStatics() {
  return takeStatics(abi::kDirtyCard);
}

std::vector<Object *> heap::takeWrittenStatics() {
  takeDirtyStatics();
  return takeStatics(kWrittenCard);
}
