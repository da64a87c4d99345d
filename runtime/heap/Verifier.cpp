//===- Verifier.cpp - Checking the heap, for -Xgc:verify ------------------===//
//
// Follows every reference that can be reached, however weakly. Each must be
// null or the start of an object, and the write barrier must have seen each
// that leads into the young generation from outside.
//
//===----------------------------------------------------------------------===//

#include "heap/Bitmap.h"
#include "heap/Tracing.h"
#include "vm/Exceptions.h"
#include "vm/Frames.h"

#include <algorithm>

using namespace dexrt;
using namespace dexrt::heap;

namespace {
class Verifier final : RootVisitor {
public:
  explicit Verifier(const char *when) : when(when) {}
  void run();

private:
  const char *findProblem(Object *object) const;
  void check(Slot &slot, Object *holder);
  void checkField(Slot &slot, Object *holder);
  void visit(Slot &root) override { check(root, nullptr); }
  [[noreturn]] void fail(Slot &slot, Object *holder, const char *problem) const;

  const char *when;
  std::span<Object *const> statics = getStaticObjects();
  Bitmap seen;
  WorkStack<Object> unscanned;
};
} // namespace

/// The linker's names for the bounds of the program.
extern "C" char __executable_start, end; // NOLINT(bugprone-reserved-identifier)

static bool isStaticData(const void *address) {
  return address >= &__executable_start && address < &end;
}

void Verifier::fail(Slot &slot, Object *holder, const char *problem) const {
  std::string place = "a root of the runtime";
  char buffer[64];
  if (holder) {
    std::snprintf(buffer, sizeof(buffer), "offset %zu in %s ",
                  addressOf(&slot) - addressOf(holder),
                  isClass(holder) ? "the class" : "an instance of");
    place = buffer + getClassName(isClass(holder) ? asClass(holder)
                                                  : holder->type.get());
  } else if (pc) {
    CodeLocation code = findCode(pc - 1);
    std::snprintf(buffer, sizeof(buffer), "a root at %#lx, +%#lx in ", pc,
                  pc - code.begin);
    place = buffer + describeMethod(code.entry->method);
  }
  fatal("%s a collection, %s is %#x, which %s", when, place.c_str(),
        slot.address, problem);
}

const char *Verifier::findProblem(Object *object) const {
  if (addressOf(object) % abi::kObjectAlignment)
    return "is not aligned";
  if (!spaces.eden.contains(object) && !spaces.survivors.contains(object) &&
      !spaces.old.contains(object) && !isStaticData(object))
    return "is outside the heap, or stale";
  Class *type = object->type;
  if (!isStaticData(type) ||
      type->header.type != statics.front()->type->header.type)
    return "is not the start of an object";
  return nullptr;
}

void Verifier::check(Slot &slot, Object *holder) {
  if (!slot)
    return;
  if (const char *problem = findProblem(slot))
    fail(slot, holder, problem);
  if (isInHeap(slot) && seen.set(slot.address))
    unscanned.push(slot);
}

void Verifier::checkField(Slot &slot, Object *holder) {
  check(slot, holder);
  if (isYoung(holder) || !isInHeap(slot))
    return;
  auto isMarked = [&](const void *address) {
    uint8_t card = dexrt_cards[getCardIndex(addressOf(address))];
    return isYoung(slot) ? card == abi::kDirtyCard : card || isInHeap(holder);
  };
  if (!isMarked(&slot) && (isArray(holder->type) || !isMarked(holder)) &&
      !isUnguarded(holder))
    fail(slot, holder, "was stored without a write barrier");
}

void Verifier::run() {
  visitRoots(*this);
  for (Object *object : statics)
    forEachStaticSlot(object, [&](Slot &slot) {
      if (slot)
        checkField(slot, object);
    });
  while (!unscanned.isEmpty()) {
    Object *object = unscanned.pop();
    forEachSlot(object, [&](Slot &slot) { checkField(slot, object); });
  }
  for (const Space &space : {spaces.eden, spaces.survivors, spaces.old})
    seen.clear(space);
}

void heap::verifyHeap(const char *when) { Verifier(when).run(); }
