//===- Forecast.cpp - A profile without a run -----------------------------===//

#include "dexmlir/Forecast/Forecast.h"

#include "TypeFlow.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Import/Importer.h"
#include "dexmlir/Support/Counter.h"
#include "mlir/Pass/PassManager.h"

#include <cmath>

using namespace dexmlir;
using namespace dexmlir::typeflow;

static Counter numRead("forecast", "methods read");
static Counter numSites("forecast", "calls with likely receivers");

/// Those that are farther from the program are taken to return anything.
static constexpr unsigned kMostCoreMethods = 5000;
/// Runs are estimated only up to this, so that recursion comes to an end.
static constexpr float kMostRuns = 512;
/// Of one call in a method, and of a root other than `main`.
static constexpr float kMostRepeats = 64, kCallbackRuns = 8;
/// An estimate that rises by less is not passed on.
static constexpr float kProgress = 1.25F;
/// With more targets, a call shares its runs among them.
static constexpr float kFewTargets = 4;
/// Runs and allocations each depend on the other.
static constexpr unsigned kRounds = 3;
/// The program's own classes are likelier than those of the library.
static constexpr double kInputFactor = 2;
static constexpr double kLeastShare = 0.05;

namespace {
struct Estimate {
  /// By the hottest chain of calls that leads to the routine.
  float runs = 0;
  /// How likely a run of the program's own code is to get there. Loops in the
  /// library would otherwise make all of it seem hot.
  float odds = 0;
  /// The same from `main`: whether it ever runs.
  float chance = 0;

  void raiseTo(const Estimate &other) {
    *this = {std::max(runs, other.runs), std::max(odds, other.odds),
             std::max(chance, other.chance)};
  }
};
} // namespace

using Estimates = llvm::DenseMap<const Routine *, Estimate>;
/// Of each class's likeliest allocation.
using Allocations = llvm::DenseMap<const Class *, Estimate>;

static bool isInput(const Routine &routine) {
  return routine.method && routine.method->parent->origin == Origin::Input;
}

/// For its runs, branches count for little: a hot path passes many.
static Estimate enterBlock(Estimate entry, float frequency) {
  if (frequency < 1)
    return {entry.runs * std::sqrt(frequency), entry.odds * frequency,
            entry.chance * frequency};
  return {entry.runs * std::min(frequency, kMostRepeats), entry.odds,
          entry.chance};
}

/// Of a call's runs. An object that hot code makes gets its methods called.
static float getShare(const Call &call, const Routine &target,
                      const Allocations &allocations) {
  float share = kFewTargets / float(call.targets.size());
  if (isInput(target))
    share *= kFewTargets;
  else if (target.method)
    share = std::max(share, allocations.lookup(target.method->parent).odds);
  return std::min(share, 1.0F);
}

static Estimates estimateRuns(ArrayRef<Routine *> roots,
                              const Allocations &allocations) {
  Estimates estimates;
  std::deque<const Routine *> pending;
  auto raise = [&](const Routine *routine, Estimate next) {
    if (isInput(*routine))
      next.odds = 1;
    if (routine->method && routine->method->isClassInitializer())
      next.runs = 1;
    next.runs = std::min(next.runs, kMostRuns * next.odds);
    if (Estimate &known = estimates[routine];
        next.runs > kProgress * known.runs ||
        next.chance > kProgress * known.chance) {
      known.raiseTo(next);
      pending.push_back(routine);
    }
  };
  constexpr float kRemote = 1e-6F;
  raise(roots.front(), {1, 1, 1});
  for (const Routine *root : roots.drop_front())
    raise(root, {kCallbackRuns, 1 / kMostRuns, kRemote});
  for (; !pending.empty(); pending.pop_front()) {
    const Routine *caller = pending.front();
    for (const Call *call : caller->calls) {
      auto [runs, odds, chance] =
          enterBlock(estimates[caller], call->frequency);
      for (const Routine *target : call->targets) {
        float share = getShare(*call, *target, allocations);
        float recursion = target == caller ? kMostRepeats : 1;
        raise(target, {runs * share * recursion, odds * share, chance * share});
      }
    }
  }
  return estimates;
}

static Allocations estimateAllocations(TypeFlow &flow,
                                       const Estimates &estimates) {
  Allocations allocations;
  for (const Routine &routine : flow.getRoutines()) {
    for (auto [cls, frequency] : routine.allocations) {
      Estimate made = enterBlock(estimates.lookup(&routine), frequency);
      allocations[cls].raiseTo(made);
      for (const Class *base = cls->superclass; base && base->isAbstract();
           base = base->superclass)
        allocations[base].raiseTo(made);
    }
  }
  return allocations;
}

/// How likely the class is as a receiver, beside the others.
static double rate(const Class *cls, Estimate made) {
  return std::sqrt(std::sqrt(std::clamp(made.runs, 1.0F, kMostRepeats)) *
                   std::max(made.chance, 1e-12F)) *
         (cls->origin == Origin::Input ? kInputFactor : 1);
}

/// Estimates deserve less trust than counts, so their range is narrow.
static double toHeat(float runs) {
  return std::clamp(std::pow(runs, 0.6) / 2, Profile::kUnseenHeat, 8.0);
}

Profile dexmlir::forecast(const Method &main, Importer &importer) {
  TypeFlow flow;
  std::optional<mlir::PassManager> toSSA;
  unsigned numCoreMethods = 0;
  flow.solve(main, [&](Routine &routine) {
    if (!routine.method->codeOffset ||
        (!isInput(routine) && ++numCoreMethods > kMostCoreMethods))
      return false;
    ++numRead;
    mlir::OwningOpRef<hgraph::MethodOp> op = importer.import(routine.method);
    if (!toSSA) {
      toSSA.emplace(op->getContext(), op->getOperationName());
      toSSA->enableVerifier(false);
      toSSA->addPass(hgraph::createBuildSSAPass());
    }
    if (failed(toSSA->run(*op)))
      return false;
    readMethod(flow, routine, *op);
    return true;
  });

  Estimates estimates;
  Allocations allocations;
  for (unsigned round = 0; round < kRounds; ++round) {
    estimates = estimateRuns(flow.getRoots(), allocations);
    allocations = estimateAllocations(flow, estimates);
  }

  Profile profile;
  for (const Routine &routine : flow.getRoutines()) {
    if (!routine.isRead)
      continue;
    MethodProfile &expected = profile.methods[routine.method];
    expected.heat = toHeat(estimates.lookup(&routine).runs);
    for (const Call *call : routine.calls) {
      if (!call->selector)
        continue;
      auto classes = flow.getClasses(*call->arguments.front());
      if (classes.empty())
        continue;
      ++numSites;
      auto &receivers = expected.sites[call->pc].receivers;
      for (const Class *cls : classes)
        receivers[cls] = rate(cls, allocations.lookup(cls));
      // One that was followed all the way here is never negligible.
      double least =
          kLeastShare * *llvm::max_element(llvm::make_second_range(receivers));
      for (Instances instances : call->arguments.front()->held)
        if (!instances.isCone)
          receivers[instances.cls] = std::max(receivers[instances.cls], least);
    }
  }
  return profile;
}
