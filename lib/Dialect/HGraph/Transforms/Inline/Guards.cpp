//===- Guards.cpp - Calls that probably have one or two targets -----------===//
//
// A guess comes from the call's likely receivers, from where the receiver was
// made, or else from the subtypes of its class and how often the program
// allocates each. A wrong one costs only time, since the dispatched call stays:
//
//                                        %c = class_of %shape
//                                        if eq %c, %Square then ^hit else ^miss
//   invoke interface "…->draw"   =>    ^hit:
//                                        invoke direct "LSquare;->draw"
//                                      ^miss:
//                                        invoke interface "LShape;->draw"
//
//===----------------------------------------------------------------------===//

#include "Guards.h"

#include "dexmlir/Classes/ClassTable.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

/// How many phis are looked through for an allocation.
static constexpr unsigned kMaxPhiDepth = 2;

/// Groups the classes by the method that they select.
static Guesses groupByTarget(ArrayRef<const Class *> classes,
                             const Method *method, unsigned limit) {
  Guesses guesses;
  for (const Class *cls : classes) {
    Guess guess{ReferenceType::exactly(cls), cls->selectMethod(method)};
    auto *same = llvm::find_if(guesses.cases, [&](const Guess &other) {
      return other.target == guess.target;
    });
    if (same != guesses.cases.end())
      same->receiver = same->receiver.join(guess.receiver);
    else if (guess.target && guesses.cases.size() < limit)
      guesses.cases.push_back(guess);
    else
      return {};
  }
  return guesses;
}

static Guesses guessOne(const Class *cls, const Method *method) {
  return groupByTarget(cls, method, /*limit=*/1);
}

/// Covers all of `classes`, the concrete subtypes of `bound`.
static Guesses guessFromHierarchy(const ClassHierarchy &hierarchy,
                                  ArrayRef<const Class *> classes,
                                  const Class *bound, const Method *method,
                                  unsigned limit) {
  Guesses guesses = groupByTarget(classes, method, limit);
  // One test must tell the classes of a case from all others.
  auto isTestable = [&](const Guess &guess) {
    const Class *cls = guess.receiver.bound;
    return guess.receiver.exact ||
           (cls && cls->isSubtypeOf(bound) &&
            hierarchy.findUniqueImplementation(cls, method) == guess.target);
  };
  auto *untestable =
      std::partition(guesses.cases.begin(), guesses.cases.end(), isTestable);
  guesses.areComplete =
      hierarchy.isClosed(bound) && guesses.cases.end() - untestable <= 1;
  if (!guesses.areComplete)
    guesses.cases.erase(untestable, guesses.cases.end());
  else if (untestable != guesses.cases.end())
    untestable->receiver = {};
  return guesses;
}

/// Adds a class to the case with its target, if one test can then tell both.
static bool widen(Guesses &guesses, const Guess &guess, const Method *method) {
  const ClassHierarchy *hierarchy = method->owner->getTable().getHierarchy();
  for (Guess &other : guesses.cases) {
    ReferenceType both = other.receiver.join(guess.receiver);
    if (other.target == guess.target && hierarchy && both.bound &&
        both.bound->isSubtypeOf(method->parent) &&
        hierarchy->findUniqueImplementation(both.bound, method) ==
            guess.target) {
      other = {both, other.target, other.weight + guess.weight};
      return true;
    }
  }
  return false;
}

static Guesses guessFromLikely(const LikelyReceivers &likely,
                               const Class *bound, const Method *method,
                               unsigned limit) {
  Guesses guesses;
  guesses.totalWeight = 100;
  for (unsigned index : llvm::seq(likely.size())) {
    const Class *cls = likely.types[index]->resolve();
    bool isPossible = cls && cls->isSubtypeOf(bound) && !cls->isInterface();
    Guess guess{ReferenceType::exactly(cls),
                isPossible ? cls->selectMethod(method) : nullptr,
                likely.percents[index]};
    if (!guess.target || guess.target->isAbstract())
      guesses.totalWeight -= guess.weight;
    else if (!widen(guesses, guess, method))
      guesses.cases.push_back(guess);
  }
  if (guesses.cases.empty())
    return {};

  // Each test must settle a fair part of the calls that get that far.
  constexpr int32_t kLeastOdds = 4, kLeastPercent = 3;
  std::ranges::sort(guesses.cases, std::greater(), &Guess::weight);
  int32_t left = guesses.totalWeight;
  auto *end = llvm::find_if(guesses.cases, [&](const Guess &guess) {
    return guess.weight < kLeastPercent || !limit-- ||
           guess.weight * kLeastOdds < std::exchange(left, left - guess.weight);
  });
  guesses.cases.erase(end, guesses.cases.end());
  return guesses;
}

Guesses TargetGuesser::guessFromAllocations(const Class *bound,
                                            const Method *method,
                                            unsigned limit) {
  if (!allocations)
    allocations.emplace(method->owner->getTable());
  const AllocationSurvey &survey = *allocations;
  SmallVector<const Class *> allocated;
  unsigned total = 0;
  for (const Class *cls : survey.getSubtypes(bound)) {
    unsigned count = survey.count(cls);
    total += count;
    allocated.insert(llvm::partition_point(allocated,
                                           [&](const Class *other) {
                                             return survey.count(other) >=
                                                    count;
                                           }),
                     cls);
  }
  if (allocated.size() > limit)
    allocated.truncate(2 * survey.count(allocated.front()) > total);
  Guesses guesses;
  for (const Class *cls : allocated)
    guesses.cases.append(guessOne(cls, method).cases);
  return guesses;
}

Guesses TargetGuesser::guessFromClass(const Class *bound, const Method *method,
                                      unsigned limit) {
  if (bound->isObject())
    return {};
  Guesses guesses;
  if (const ClassHierarchy *hierarchy = bound->type->getTable().getHierarchy())
    guesses =
        guessFromHierarchy(*hierarchy, hierarchy->getConcreteSubtypes(bound),
                           bound, method, limit);
  if (guesses.cases.empty())
    guesses = guessFromAllocations(bound, method, limit);
  bool isConcrete = !bound->isAbstract() && !bound->isInterface();
  return guesses.cases.empty() && isConcrete ? guessOne(bound, method)
                                             : guesses;
}

const Class *TargetGuesser::findLikelyClass(Value receiver, unsigned depth) {
  receiver = stripChecks(receiver);
  if (auto allocation = receiver.getDefiningOp<NewInstanceOp>())
    return getKnownClass(allocation.getTarget());
  if (auto load = receiver.getDefiningOp<FieldGetOp>()) {
    const Field *field = load.getField()->resolve();
    return field ? fields.getLikelyClass(field) : nullptr;
  }
  // Typically, the merge of an inlined factory and the call that it stands for.
  auto phi = dyn_cast<BlockArgument>(receiver);
  if (!phi || depth == kMaxPhiDepth)
    return nullptr;
  const Class *likely = nullptr;
  for (Operation *jump : phi.getOwner()->getUsers()) {
    const Class *input =
        findLikelyClass(jump->getOperand(phi.getArgNumber()), depth + 1);
    if (input && likely && input != likely)
      return nullptr;
    likely = input ? input : likely;
  }
  return likely;
}

Guesses TargetGuesser::guess(InvokeOp call, ReferenceType receiver,
                             unsigned limit) {
  const Class *owner = call.getMethod()->owner->resolve();
  const Method *method = call.getMethod()->resolve();
  if (!owner || !method || !method->isVirtual())
    return {};
  const Class *bound = receiver.bound && receiver.bound->isSubtypeOf(owner)
                           ? receiver.bound
                           : owner;
  // Shares that are known justify one more test.
  if (Guesses guesses =
          guessFromLikely(call.getLikely(), bound, method, limit + 1);
      guesses.totalWeight)
    return guesses;
  if (const Class *likely = findLikelyClass(call->getOperand(0), 0);
      likely && likely->isSubtypeOf(bound))
    return guessOne(likely, method);
  auto [entry, isNew] = known.try_emplace({bound, call.getMethod()});
  if (isNew)
    entry->second = guessFromClass(bound, method, limit);
  return entry->second;
}

static Operation *emitTest(Builder &builder, Value receiver, ReferenceType type,
                           Block *hit, Block *miss) {
  Value cls = builder.loadClass(type.bound->type);
  if (type.exact) {
    auto actual = builder.create<ClassOfOp>(cls.getType(), receiver);
    builder.branch(Condition::EQ, actual, cls, hit, miss);
    return actual;
  }
  auto test =
      builder.create<InstanceOfOp>(builder.getType(Kind::Int), {receiver, cls});
  test.setNonNull(true);
  builder.branch(Condition::NE, test, builder.getInt(0), hit, miss);
  return test;
}

GuardedCall hgraph::guardCall(Builder &builder, InvokeOp call,
                              const Guess &guess, ArrayRef<int32_t> weights) {
  Block *start = call->getBlock(), *next = start->getNextNode();
  Block *hit = builder.createBlock(next), *miss = builder.createBlock(next);
  TryOp guard = getGuard(call);
  Block *merge = guard ? guard.getNormal() : builder.createBlock(next);
  if (!guard)
    merge->getOperations().splice(merge->end(), start->getOperations(),
                                  std::next(call->getIterator()), start->end());
  if (Value result = call.getResult())
    result.replaceAllUsesWith(
        merge->addArgument(result.getType(), call.getLoc()));

  call->moveBefore(miss, miss->end());
  InvokeOp direct = builder.atEnd(hit).invoke(
      InvokeKind::Direct, guess.target, SmallVector<Value>(call.getArguments()),
      call.getEnv());
  for (InvokeOp arm : {direct, call}) {
    builder.atEnd(arm->getBlock());
    if (guard) {
      Block *normal = builder.createBlock(next);
      builder.guard(normal, guard.getHandler(),
                    SmallVector<Value>(guard.getValues()));
      builder.atEnd(normal);
    }
    builder.jump(merge, SmallVector<Value, 1>(arm->getResults()));
  }
  if (guard)
    guard.erase();
  Operation *test = emitTest(builder.atEnd(start), call->getOperand(0),
                             guess.receiver, hit, miss);
  setWeights(&start->back(), weights);
  call.setLikely({});
  return {direct, test};
}

bool hgraph::isFallback(InvokeOp call) {
  Block *predecessor = call->getBlock()->getSinglePredecessor();
  auto branch = predecessor ? dyn_cast<IfOp>(predecessor->back()) : IfOp();
  Operation *test = branch ? branch.getLhs().getDefiningOp() : nullptr;
  return isa_and_nonnull<ClassOfOp, InstanceOfOp>(test) &&
         branch.getFalseTarget() == call->getBlock() &&
         branch.getCondition() ==
             (isa<ClassOfOp>(test) ? Condition::EQ : Condition::NE) &&
         stripChecks(test->getOperand(0)) == stripChecks(call->getOperand(0));
}
