//===- Roots.cpp - Where a trace starts -----------------------------------===//
//
// Classes hold static fields, and the write barrier marks their cards as it
// does any others. So a collection looks only at the classes that have been
// written.
//
//===----------------------------------------------------------------------===//

#include "heap/References.h"
#include "heap/Tracing.h"
#include "vm/ClassData.h"

#include <algorithm>

using namespace dexrt;
using namespace dexrt::heap;

[[clang::no_destroy]] static constinit std::vector<Class *> classes, unguarded;
/// How many of `classes` are in order.
static size_t sortedCount;

void heap::visitRoots(RootVisitor &visitor) {
  for (Thread *thread : getThreads())
    visitThreadRoots(*thread, visitor);
  visitMonitorRoots(visitor);
  visitPendingReferences(visitor);
}

void dexrt::addClassRoot(Class *type) {
  std::lock_guard lock(getClassMutex());
  classes.push_back(type);
}

bool heap::isUnguarded(Class *type) {
  return std::ranges::count(unguarded, type);
}

void dexrt::addUnguardedClassRoot(Class *type) {
  std::lock_guard lock(getClassMutex());
  if (!isUnguarded(type))
    unguarded.push_back(type);
}

static void sortAndUnique(std::vector<Class *> &list) {
  std::ranges::sort(list);
  list.erase(std::unique(list.begin(), list.end()), list.end());
}

std::span<Class *const> heap::getAllClasses() {
  if (!sortedCount)
    for (abi::Image *image : getImages())
      for (auto &entry : std::span(image->classes.get(), image->classCount))
        classes.push_back(entry.value);
  if (sortedCount != classes.size())
    sortAndUnique(classes);
  sortedCount = classes.size();
  return classes;
}

static uintptr_t getEnd(Class *type) {
  return addressOf(type) +
         std::max(sizeof(Class), type->staticReferenceOffset +
                                     type->staticReferenceCount * sizeof(Slot));
}

static std::vector<Class *> takeClasses(uint8_t cardValue) {
  std::span all = getAllClasses();
  std::vector<Class *> found = unguarded;
  forEachCard(
      addressOf(all.front()), getEnd(all.back()), cardValue, [&](size_t card) {
        dexrt_cards[card] = kWrittenCard;
        uintptr_t begin = card * kCardSize;
        auto next =
            std::ranges::lower_bound(all, pointerTo<Class>(begin + kCardSize));
        while (next != all.begin() && getEnd(*--next) > begin)
          found.push_back(*next);
      });
  sortAndUnique(found);
  return found;
}

std::vector<Class *> heap::takeDirtyClasses() {
  return takeClasses(abi::kDirtyCard);
}

std::vector<Class *> heap::takeWrittenClasses() {
  takeDirtyClasses();
  return takeClasses(kWrittenCard);
}
