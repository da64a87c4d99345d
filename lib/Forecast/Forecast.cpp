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
static constexpr unsigned kMostCoreMethods = 8000;
/// Runs are estimated only up to this, so that recursion comes to an end.
static constexpr float kMostRuns = 512;
/// Of one call in a method, and of a root other than `main`.
static constexpr float kMostRepeats = 64, kCallbackRuns = 8;
/// With more targets, a call shares its runs among them.
static constexpr float kFewTargets = 4;
/// With more classes, no receiver is likely.
static constexpr unsigned kMostReceivers = 64;
/// The program's own objects are likelier than those inside the library.
static constexpr double kInputFactor = 8;

using Runs = llvm::DenseMap<const Routine *, float>;

static bool isInput(const Routine &routine) {
  return routine.method && routine.method->parent->origin == Origin::Input;
}

/// Branches count for little: a hot path passes many, each of unknown odds.
static float getRepeats(float frequency) {
  return frequency < 1 ? std::sqrt(frequency)
                       : std::min(frequency, kMostRepeats);
}

/// How often each routine runs, by the hottest chain of calls that leads to it.
static Runs estimateRuns(ArrayRef<Routine *> roots) {
  Runs runs;
  std::deque<const Routine *> pending;
  auto raise = [&](const Routine *routine, float count) {
    count = std::min(count, kMostRuns);
    if (float &known = runs[routine]; count > 1.25F * known) {
      known = count;
      pending.push_back(routine);
    }
  };
  for (const Routine *root : roots)
    raise(root, root == roots.front() || root->method->isClassInitializer()
                    ? 1
                    : kCallbackRuns);
  for (; !pending.empty(); pending.pop_front()) {
    const Routine *caller = pending.front();
    float entries = runs[caller];
    for (const Call *call : caller->calls) {
      for (const Routine *target : call->targets) {
        float share = kFewTargets * (isInput(*target) ? kFewTargets : 1) /
                      float(call->targets.size());
        float recursion = target == caller ? kMostRepeats : 1;
        raise(target, entries * getRepeats(call->frequency) * recursion *
                          std::min(share, 1.0F));
      }
    }
  }
  return runs;
}

/// How likely each class is as a receiver, beside the others.
static llvm::DenseMap<const Class *, double> rateClasses(TypeFlow &flow,
                                                         const Runs &runs) {
  llvm::DenseMap<const Class *, double> ratings;
  for (const Routine &routine : flow.getRoutines()) {
    for (auto [cls, frequency] : routine.allocations) {
      double made = runs.lookup(&routine) * getRepeats(frequency);
      double rating = std::sqrt(std::clamp<double>(made, 1, kMostRepeats)) *
                      (isInput(routine) ? kInputFactor : 1);
      ratings[cls] = std::max(ratings[cls], rating);
    }
  }
  return ratings;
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

  Runs runs = estimateRuns(flow.getRoots());
  llvm::DenseMap<const Class *, double> ratings = rateClasses(flow, runs);
  Profile profile;
  for (const Routine &routine : flow.getRoutines()) {
    if (!routine.isRead)
      continue;
    MethodProfile &expected = profile.methods[routine.method];
    expected.heat = toHeat(runs.lookup(&routine));
    for (const Call *call : routine.calls) {
      if (!call->selector)
        continue;
      auto classes = flow.getClasses(*call->arguments.front());
      if (classes.empty())
        continue;
      ++numSites;
      auto &receivers = expected.sites[call->pc].receivers;
      for (const Class *cls : classes.getArrayRef().take_front(kMostReceivers))
        receivers[cls] = std::max(ratings.lookup(cls), 1.0);
      if (classes.size() > kMostReceivers)
        receivers[nullptr] = kInputFactor * double(classes.size());
    }
  }
  return profile;
}
