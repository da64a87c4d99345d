//===- Verifier.cpp - Verifies on demand, and remembers -------------------===//
//
// Code that uses a class must know whether initializing it throws VerifyError.
// So the first use verifies the whole class, and the facts wait for the
// importer.
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Classes/Verifier.h"

#include "MethodVerifier.h"
#include "dexmlir/Classes/ClassDescription.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"

#include <mutex>

using namespace dexmlir;

static_assert(sizeof(InstructionFacts) == 1);

class Verifier::Impl {
public:
  VerifiedMethod verify(const Method *method) {
    Record &record = getRecord(method->parent);
    std::lock_guard guard(record.mutex);
    return verify(record, method);
  }

  /// The error of the first invalid method.
  StringRef findOwnError(const Class *cls) {
    if (cls->origin == Origin::Core || !cls->dexFile)
      return getDescribedVerifyError(*cls);
    Record &record = getRecord(cls);
    std::lock_guard guard(record.mutex);
    for (const Method &method : cls->methods)
      if (method.codeOffset)
        if (StringRef error = verify(record, &method).error; !error.empty())
          return error;
    return {};
  }

private:
  /// A thread that holds the lock waits for no other class.
  struct Record {
    std::mutex mutex;
    std::vector<VerifiedMethod> methods;
  };

  Record &getRecord(const Class *cls) {
    std::lock_guard guard(mutex);
    std::unique_ptr<Record> &record = records[cls];
    if (!record) {
      record = std::make_unique<Record>();
      record->methods.resize(cls->methods.size());
    }
    return *record;
  }

  MutableArrayRef<InstructionFacts> allocateFacts(size_t count) {
    std::lock_guard guard(mutex);
    InstructionFacts *facts = allocator.Allocate<InstructionFacts>(count);
    std::uninitialized_value_construct_n(facts, count);
    return {facts, count};
  }

  VerifiedMethod verify(Record &record, const Method *method) {
    VerifiedMethod &verified = record.methods[method->getIndex()];
    if (!verified.facts.empty())
      return verified;

    static thread_local MethodVerifier methodVerifier;
    dex::CodeItem code(*method->parent->dexFile, method->codeOffset);
    MutableArrayRef<InstructionFacts> facts = allocateFacts(code.numUnits);
    verified.facts = facts;
    if (auto rejection = methodVerifier.verify(method, code, facts))
      verified.error = method->owner->getTable().saveString(
          (method->str() + " at pc " + Twine(rejection->pc) + ": " +
           rejection->reason)
              .str());
    if (!methodVerifier.getCasts().empty()) {
      std::lock_guard guard(mutex);
      verified.casts = methodVerifier.getCasts().copy(allocator);
    }
    return verified;
  }

  std::mutex mutex;
  llvm::DenseMap<const Class *, std::unique_ptr<Record>> records;
  llvm::BumpPtrAllocator allocator;
};

Verifier::Verifier() : impl(std::make_unique<Impl>()) {}
Verifier::~Verifier() = default;

VerifiedMethod Verifier::verify(const Method *method) {
  return impl->verify(method);
}

StringRef Verifier::findError(const Class *cls) {
  auto isKnownValid = [](const Class *candidate) {
    return candidate->verification.load(std::memory_order_relaxed);
  };
  // The runtime finds the errors of an unlinked class's supertypes.
  SmallVector<const Class *> unknown = {cls};
  if (cls->linked) {
    for (const Class *super = cls->superclass; super && !isKnownValid(super);
         super = super->superclass)
      unknown.push_back(super);
    llvm::append_range(unknown, cls->allInterfaces);
  }

  for (const Class *each : unknown)
    if (!isKnownValid(each))
      if (StringRef error = impl->findOwnError(each); !error.empty())
        return error;
  for (const Class *each : unknown)
    if (!isKnownValid(each))
      each->verification.store(true, std::memory_order_relaxed);
  return {};
}
