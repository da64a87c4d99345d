//===- Arguments.cpp - The kinds of a method's arguments ------------------===//

#include "vm/Arguments.h"
#include "vm/ClassData.h"
#include "vm/Heap.h"

#include <cstring>

using namespace dexrt;

[[gnu::noinline]] const Signature::Parsed *
Signature::parse(const Method *method) {
  Parsed parsed;
  if (!isStatic(method))
    parsed.arguments[parsed.count++] = Kind::Reference;
  std::string_view types = method->descriptor.get() + 1;
  while (!types.starts_with(')'))
    parsed.arguments[parsed.count++] = abi::getKind(takeDescriptor(types)[0]);
  parsed.result = abi::getKind(types[1]);

  size_t size = offsetof(Parsed, arguments) + parsed.count * sizeof(Kind);
  void *kept = std::memcpy(allocateMetadata(size), &parsed, size);
  std::atomic_thread_fence(std::memory_order_release);
  addCached(method->owner, addressOf(method) + kSignatureKey, addressOf(kept));
  return static_cast<Parsed *>(kept);
}

Signature::Signature(const Method *method) {
  std::optional known =
      findCached(method->owner, addressOf(method) + kSignatureKey);
  parsed = known ? pointerTo<Parsed>(*known) : parse(method);
}
