//===- Guards.h - Calls that probably have one or two targets ---*- C++ -*-===//

#ifndef DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_INLINE_GUARDS_H
#define DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_INLINE_GUARDS_H

#include "dexmlir/Classes/ClassHierarchy.h"
#include "dexmlir/Dialect/HGraph/Analysis/AllocationSurvey.h"
#include "dexmlir/Dialect/HGraph/Analysis/FieldSurvey.h"
#include "dexmlir/Dialect/HGraph/Analysis/ReferenceTypes.h"
#include "dexmlir/Dialect/HGraph/IR/Builder.h"

namespace dexmlir::hgraph {

/// Every receiver of this type reaches this target.
struct Guess {
  ReferenceType receiver;
  const Method *target;
  /// Its share of the calls, if that is known.
  int32_t weight = 0;
};

struct Guesses {
  /// The likeliest first.
  SmallVector<Guess, 2> cases;
  /// Whether a receiver that fits no other is sure to fit the last.
  bool areComplete = false;
  /// That of all calls, whether or not a case fits; or zero if unknown.
  int32_t totalWeight = 0;
};

/// One thread's answers so far.
class TargetGuesser {
public:
  /// None if the call is likely to have more than `limit` targets.
  Guesses guess(InvokeOp call, ReferenceType receiver, unsigned limit);

private:
  const Class *findLikelyClass(Value receiver, unsigned depth);
  Guesses guessFromClass(const Class *bound, const Method *method,
                         unsigned limit);
  Guesses guessFromAllocations(const Class *bound, const Method *method,
                               unsigned limit);

  FieldSurvey fields;
  std::optional<AllocationSurvey> allocations;
  llvm::DenseMap<std::pair<const Class *, const MethodRef *>, Guesses> known;
};

struct GuardedCall {
  /// Runs if the guess is right.
  InvokeOp direct;
  /// Its first operand is the receiver.
  Operation *test;
};

/// Puts a test of the receiver before a dispatched call, with the weights of
/// a hit and a miss.
GuardedCall guardCall(Builder &builder, InvokeOp call, const Guess &guess,
                      ArrayRef<int32_t> weights);

/// Whether the call is what is left after a guard, or a test like one.
bool isFallback(InvokeOp call);

} // namespace dexmlir::hgraph

#endif // DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_INLINE_GUARDS_H
