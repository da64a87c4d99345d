//===- Inline.cpp - Replace calls by copies of their callees --------------===//
//
// Works from the caller down, so that each call in a copy is judged with the
// types and constants that it really gets. The hottest and smallest go first.
//
//   %e = env pc 4                      %e = env pc 4
//   %n = invoke static           =>    %f = env pc 0 in "LA;->size" from %e
//       "LA;->size"(%a) at %e          %c = null_check %a at %f
//                                      %n = array_length %c
//
//===----------------------------------------------------------------------===//

#include "../Sharpening.h"
#include "Callee.h"
#include "Guards.h"

#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Classes/Reachability.h"
#include "dexmlir/Dialect/HGraph/Analysis/Boxes.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Dialect/HGraph/Transforms/Remarks.h"
#include "dexmlir/Support/Counter.h"

#include <cmath>

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_INLINEPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numInlined("inline", "calls inlined");
static Counter numGuards("inline", "guards inserted");
static Counter numNoReturn("inline", "calls known not to return");

/// A callee this small is no larger than its call.
static constexpr unsigned kTrivialSize = 8;
/// Added for each call but one that a callee makes, since to inline it saves
/// little of its time.
static constexpr unsigned kCallPenalty = 8;
/// How many times its limit a call may grow to, with all that is inlined in it.
static constexpr unsigned kTreeFactor = 2;
/// Of a class initializer, which runs once, compared with other methods.
static constexpr float kOnceHeat = 1.0F / 1024;
/// Below this, a guess is not worth its code.
static constexpr float kGuardedHeat = 0.2F;
/// Of a call that is hot even if nothing is known of the program.
static constexpr float kSurelyHot = 4;

namespace {
/// A reason not to inline, which completes "not inlined: ".
struct Refusal {
  explicit Refusal(const char *reason)
      : reason(reason), counter("inline", reason) {}

  const char *reason;
  Counter counter;
};
} // namespace

static Refusal debuggable("the caller is debuggable");
static Refusal boxing("the box may yet turn out to be needless");
static Refusal fence("the call keeps its argument alive");
static Refusal dispatched("the target is not known");
static Refusal noCode("the callee's code is not available");
static Refusal tooLarge("the callee is too large");
static Refusal tooCold("the call seldom runs");
static Refusal tooDeep("the call is nested too deeply");
static Refusal recursive("the call is recursive");
static Refusal callerFull("the caller has grown too large");
static Refusal alwaysThrows("the callee never returns");

namespace {
struct Site {
  InvokeOp call;
  /// How often it runs, as getHeat() says.
  float heat;
  /// The index in `treeSizes` of the original call that this one is within.
  unsigned tree;
  /// A guard around the call, and what it has proved of its first operand.
  Operation *guard = nullptr;
  ReferenceType guardedType = {};
  /// Lower goes first.
  std::pair<float, unsigned> rank = {};
};

/// What a thread keeps from one method to the next.
struct Caches {
  Caches() = default;
  /// A copy of the pass is for another thread.
  Caches(const Caches &) {}

  std::shared_ptr<CalleeCache> callees;
  TargetGuesser guesser;
};

class Inliner {
public:
  Inliner(MethodOp method, const InlinePassOptions &limits,
          const CalleeSource &source, Caches &caches)
      : method(method), limits(limits), source(source), caches(caches),
        builder(method), types(method), cloner(builder, types) {}

  Changed run(const ControlFlow &flow);

private:
  ReferenceType getType(const Site &site, Value value);
  void enqueue(Site site);
  void refuse(InvokeOp call, Refusal &refusal);
  unsigned getSizeLimit(float heat) const;
  unsigned getBonus(const Site &site, const Callee &callee);
  Refusal *checkNesting(InvokeOp call, const Method *target, bool isTrivial);
  Refusal *judge(const Site &site, const Method *target);
  void inlineSite(const Site &site, const Callee &callee);
  void guardSite(Site site);
  void cutAfter(InvokeOp call);
  float estimateEntries();

  static bool goesLater(const Site &lhs, const Site &rhs) {
    return lhs.rank > rhs.rank;
  }

  MethodOp method;
  const InlinePassOptions &limits;
  const CalleeSource &source;
  Caches &caches;
  Builder builder;
  ReferenceTypes types;
  Cloner cloner;

  /// A heap.
  SmallVector<Site, 16> sites;
  unsigned numSites = 0;
  SmallVector<unsigned, 16> treeSizes;
  unsigned size = 0;
  Changed changed = Changed::Nothing;
};
} // namespace

void Inliner::refuse(InvokeOp call, Refusal &refusal) {
  ++refusal.counter;
  if (areRemarksEnabled(call))
    remarkMissed("inline", call,
                 call.getMethod()->str() + " not inlined: " + refusal.reason);
}

ReferenceType Inliner::getType(const Site &site, Value value) {
  ReferenceType type = types.get(value);
  return site.guard &&
                 stripChecks(value) == stripChecks(site.guard->getOperand(0))
             ? type.meet(site.guardedType)
             : type;
}

void Inliner::enqueue(Site site) {
  InvokeOp call = site.call;
  if (method.getDebuggable())
    return refuse(call, debuggable);
  if (!limits.inlineBoxing && isBoxing(call))
    return refuse(call, boxing);
  if (isReachabilityFence(call.getMethod()))
    return refuse(call, fence);
  if (isDispatched(call) &&
      sharpenCall(call, getType(site, call->getOperand(0))))
    changed |= Changed::Values;

  unsigned codeSize = limits.maxCalleeSize;
  if (!isDispatched(call)) {
    const Method *target = call.getMethod()->resolve();
    std::optional<unsigned> known;
    if (target && target->isStatic() == (call.getKind() == InvokeKind::Static))
      known = source.getCodeSize(target);
    if (!known)
      return refuse(call, noCode);
    codeSize = *known;
  } else if (!limits.maxGuards || site.heat < kGuardedHeat) {
    return refuse(call, dispatched);
  }
  site.rank = {(codeSize + kCallSize) / std::max(site.heat, kOnceHeat),
               numSites++};
  sites.push_back(site);
  std::push_heap(sites.begin(), sites.end(), goesLater);
}

/// Falls more slowly than it rises, since the method itself may be hot.
unsigned Inliner::getSizeLimit(float heat) const {
  float factor = heat < 1 ? std::sqrt(std::sqrt(heat)) : std::sqrt(heat);
  unsigned most = std::max(limits.maxCalleeSize, limits.maxHotCalleeSize);
  return std::clamp(unsigned(std::min(factor * limits.maxCalleeSize, 1e6F)),
                    std::min(kTrivialSize, most), most);
}

unsigned Inliner::getBonus(const Site &site, const Callee &callee) {
  if (!limits.argumentBonus)
    return 0;
  // A new object need not be allocated once all its uses are in sight.
  unsigned gains = callee.returnsNewObject && callee.calls <= 2 ? 2 : 0;
  for (auto [argument, uses] :
       llvm::zip(InvokeOp(site.call).getArguments(), callee.parameters)) {
    gains += uses.foldsIfConstant && getConstant(argument);
    gains += 2 * (uses.sharpensIfExact && getType(site, argument).exact);
    gains += 2 * (uses.staysLocal &&
                  stripChecks(argument).getDefiningOp<NewInstanceOp>());
  }
  return std::min(gains, 4U) * limits.argumentBonus *
         std::sqrt(std::min(site.heat, 1.0F));
}

Refusal *Inliner::checkNesting(InvokeOp call, const Method *target,
                               bool isTrivial) {
  unsigned depth = 0, repeats = method.getMethod()->resolve() == target;
  for (EnvOp env = getEnv(call); env.getInlinee(); env = env.getCaller()) {
    ++depth;
    repeats += env.getInlinee()->resolve() == target;
  }
  if (repeats > limits.maxRecursion)
    return &recursive;
  return depth >= limits.maxDepth * (isTrivial ? 2 : 1) ? &tooDeep : nullptr;
}

/// Null if the call should be inlined. Loads the callee only if that is likely.
Refusal *Inliner::judge(const Site &site, const Method *target) {
  std::optional<unsigned> codeSize = source.getCodeSize(target);
  if (!codeSize)
    return &noCode;
  unsigned limit = getSizeLimit(site.heat);
  bool isCold = limit <= kTrivialSize;
  if (*codeSize > limit * (isCold ? 1 : limits.loadFactor))
    return isCold ? &tooCold : &tooLarge;
  // Trivial callees get a second budget, since they rarely use any of it.
  bool isTrivial = *codeSize <= kTrivialSize;
  if (size > limits.maxMethodSize * (isTrivial ? 2 : 1))
    return &callerFull;
  if (Refusal *refusal = checkNesting(site.call, target, isTrivial))
    return refusal;

  const Callee *callee = caches.callees->get(target);
  if (!callee)
    return &noCode;
  if (!callee->returns)
    return &alwaysThrows;
  if (isCold)
    return callee->size > limit || callee->calls ? &tooCold : nullptr;
  limit += getBonus(site, *callee);
  unsigned hotSize = std::min(*codeSize, callee->hotSize);
  if (hotSize + kCallPenalty * std::max(callee->calls - 1, 0.0F) > limit)
    return &tooLarge;
  bool fits = hotSize <= kTrivialSize ||
              treeSizes[site.tree] + hotSize <= kTreeFactor * limit;
  return fits ? nullptr : &tooDeep;
}

void Inliner::inlineSite(const Site &site, const Callee &callee) {
  ++numInlined;
  caches.callees->loadBody(callee);
  // The callee's environments must go on keeping its references alive.
  if (!callee.body.get().getDeadReferenceSafe())
    method.setDeadReferenceSafe(false);
  changed |= cloner.inlineCall(site.call, callee);
  unsigned growth = std::max(cloner.getCopiedSize(), kCallSize) - kCallSize;
  size += growth;
  treeSizes[site.tree] += growth;
  for (auto [call, heat] : cloner.getNewCalls())
    enqueue({call, std::min(heat * site.heat, 1e6F), site.tree, site.guard,
             site.guardedType});
}

void Inliner::guardSite(Site site) {
  InvokeOp call = site.call;
  Value receiver = call->getOperand(0);
  Guesses guesses;
  if (!isFallback(call))
    guesses =
        caches.guesser.guess(call, getType(site, receiver), limits.maxGuards);
  // From here on, a dispatched call is worth some more code.
  float hotHeat = call.getLikely().size() ? kGuardedHeat : kSurelyHot;
  int32_t left = guesses.totalWeight;
  auto getHeatOf = [&](int32_t weight) {
    return guesses.totalWeight
               ? site.heat * float(weight) / float(guesses.totalWeight)
               : site.heat;
  };

  Operation *test = nullptr;
  for (const Guess &guess : guesses.cases) {
    bool isLast = &guess == &guesses.cases.back();
    if (guesses.areComplete && isLast) {
      call.setKind(InvokeKind::Direct);
      call.setMethod(guess.target);
      changed |= Changed::Values;
      return enqueue({call, site.heat, site.tree, test, guess.receiver});
    }
    Site hit{call, getHeatOf(guess.weight), site.tree};
    bool isInlined = guess.receiver.bound && !judge(hit, guess.target);
    // A test and a direct call still beat a search by selector.
    if (!isInlined && !(left && call.getKind() == InvokeKind::Interface)) {
      if (left)
        break;
      guesses.areComplete = false;
      continue;
    }

    ++numGuards;
    left -= guess.weight;
    GuardedCall guarded =
        guesses.totalWeight
            ? guardCall(builder, call, guess, {guess.weight, left})
            : guardCall(builder, call, guess, {isLast ? kUsualWeight : 1, 1});
    test = guarded.test;
    changed = Changed::Blocks;
    if (isInlined)
      inlineSite({guarded.direct, hit.heat, site.tree, test, guess.receiver},
                 *caches.callees->get(guess.target));
  }
  if (getHeatOf(left) >= hotHeat && (guesses.totalWeight || !test)) {
    call.setHot(true);
    changed |= Changed::Values;
  }
  refuse(call, dispatched);
}

/// Makes the code after a call that does not return unreachable.
void Inliner::cutAfter(InvokeOp call) {
  TryOp guard = getGuard(call);
  Operation *next = guard ? &guard.getNormal()->front() : call->getNextNode();
  if (isa<UnreachableOp>(next))
    return;
  ++numNoReturn;
  Block *block = next->getBlock();
  block->splitBlock(next);
  builder.atEnd(block).create(OpKind::Unreachable, nullptr, {});
  changed = Changed::Blocks;
}

/// How often the method runs, compared with one of which nothing is known.
float Inliner::estimateEntries() {
  if (method.getMethod()->name == "<clinit>" && method.getHeat() <= 0)
    return kOnceHeat;
  return std::exp2(float(method.getHeat()));
}

Changed Inliner::run(const ControlFlow &flow) {
  std::optional<BlockFrequency> frequency;
  float scale = estimateEntries();
  for (auto [index, block] : llvm::enumerate(flow.getBlocks())) {
    for (Operation &op : *block) {
      size += getSize(&op);
      if (getOpKind(&op) != OpKind::Invoke)
        continue;
      if (!frequency)
        frequency.emplace().compute(flow, BlockFrequency::Calls::Ordinary);
      enqueue({InvokeOp(&op), scale * getHeat(*frequency, index),
               unsigned(treeSizes.size())});
      treeSizes.push_back(0);
    }
  }

  while (!sites.empty()) {
    std::pop_heap(sites.begin(), sites.end(), goesLater);
    Site site = sites.pop_back_val();
    // Inlining another call may have shown what the receiver is.
    if (isDispatched(site.call))
      sharpenCall(site.call, getType(site, site.call->getOperand(0)));
    if (isDispatched(site.call)) {
      guardSite(site);
      continue;
    }
    const Method *target = site.call.getMethod()->resolve();
    Refusal *refusal = judge(site, target);
    if (!refusal) {
      inlineSite(site, *caches.callees->get(target));
      continue;
    }
    refuse(site.call, *refusal);
    if (refusal == &alwaysThrows)
      cutAfter(site.call);
  }
  return changed;
}

namespace {
struct InlinePass : impl::InlinePassBase<InlinePass> {
  using Base::Base;

  Changed run(MethodOp method) override {
    auto *source = method.getHGraph().getRegisteredInterface<CalleeSource>();
    if (!source)
      return Changed::Nothing;
    caches.callees =
        CalleeCache::getShared(&getContext(), *source, fuseConcatenation);
    InlinePassOptions limits{maxCalleeSize,    maxHotCalleeSize, argumentBonus,
                             loadFactor,       maxMethodSize,    maxDepth,
                             maxRecursion,     maxGuards,        inlineBoxing,
                             fuseConcatenation};
    return Inliner(method, limits, *source, caches).run(getControlFlow());
  }

  Caches caches;
};
} // namespace
