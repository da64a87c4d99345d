//===- LSE.cpp - Load-store elimination -----------------------------------===//
//
// Tracks what each heap location holds, as SSA construction tracks registers. A
// load of a known value goes, with phis where paths differ. So do stores that
// change nothing or that nothing reads, and objects that are then only written.
//
//   %p = new_instance %Point
//   field_set %p, x, %a
//   %x = field_get %p, x          =>    %sum = add %a, %zero
//   %y = field_get %p, y
//   %sum = add %x, %y
//
//===----------------------------------------------------------------------===//

#include "../OpIteration.h"
#include "../PhiGraph.h"
#include "HeapLocations.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Dialect/HGraph/Transforms/Remarks.h"
#include "dexmlir/Support/Counter.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_LSEPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numLoads("lse", "loads removed");
static Counter numStores("lse", "stores removed");
static Counter numAllocations("lse", "allocations removed");
static Counter numEscaping("lse", "allocations kept: they escape");
static Counter numForgotten("lse", "locations forgotten: too many at once");

/// The most locations that are known at one point.
static constexpr unsigned kMaxFacts = 64;
/// Removing an object can free those that it held, one level each round.
static constexpr unsigned kMaxRounds = 4;

/// Whether storing the value as `kind` and loading it again gives it back.
static bool fitsIn(Value value, Kind kind, unsigned depth = 0) {
  if (kind >= Kind::Int)
    return true;
  if (std::optional<int64_t> bits = getConstant(value))
    return kind == Kind::Byte    ? llvm::isInt<8>(*bits)
           : kind == Kind::Short ? llvm::isInt<16>(*bits)
                                 : llvm::isUIntN(8 * getSize(kind), *bits);
  if (depth == 3)
    return false;
  if (auto phi = dyn_cast<BlockArgument>(value))
    return !phi.getOwner()->isEntryBlock() &&
           llvm::all_of(phi.getOwner()->getPredecessors(), [&](Block *source) {
             Value input = getPhiInput(phi, source).get();
             return input == phi || fitsIn(input, kind, depth + 1);
           });
  Operation *op = value.getDefiningOp();
  if (auto select = dyn_cast<SelectOp>(op))
    return fitsIn(select.getTrueValue(), kind, depth + 1) &&
           fitsIn(select.getFalseValue(), kind, depth + 1);
  if (auto convert = dyn_cast<ConvertOp>(op))
    return convert.getKind() == kind;
  std::optional<HeapLocation> location = HeapLocation::of(op);
  return location ? location->kind == kind : isa<InstanceOfOp>(op);
}

namespace {
/// One round of forwarding stored and loaded values to later loads.
class Forwarder {
public:
  /// Adds the method's allocations to `allocations`.
  Changed run(MethodOp method, const ControlFlow &controlFlow,
              SmallVectorImpl<Operation *> &allocations);

private:
  struct Fact {
    HeapLocation location;
    DefId value;
    /// Whether the base has no other name, so only ops on it can change this.
    bool isPrivate;
    /// The store that wrote it, while nothing can have seen that.
    Operation *unseenStore = nullptr;
  };
  struct PendingLoad {
    Operation *load;
    DefId phi;
    Kind kind;
  };

  void mergePredecessors(unsigned block);
  void visit(Operation *op);
  void visitAllocation(Operation *op);
  void visitLoad(Operation *load, const HeapLocation &location);
  void visitStore(Operation *store, const HeapLocation &location);
  void visitOtherEffects(Operation *op);
  void resolvePendingLoads();
  void replaceLoad(Operation *load, Value value, Kind kind);

  void learn(const HeapLocation &location, Value value,
             Operation *store = nullptr);
  bool mayAlias(const Fact &fact, const HeapLocation &location) const;
  bool isPrivate(Value base) const {
    return isAllocation(base) && getScratch(base.getDefiningOp());
  }
  static DefId find(ArrayRef<Fact> known, const HeapLocation &location) {
    for (const Fact &fact : known)
      if (fact.location == location)
        return fact.value;
    return kUndefined;
  }
  ArrayRef<Fact> getFactsAfter(unsigned block) const {
    return {savedFacts.data() + savedEnds[block],
            savedFacts.data() + savedEnds[block + 1]};
  }

  const ControlFlow *flow = nullptr;
  Builder *builder = nullptr;
  std::optional<SideEffects> loopEffects;
  PhiGraph graph;
  /// What is known: now, and at the end of each block so far.
  std::vector<Fact> facts, savedFacts;
  std::vector<uint32_t> savedEnds;
  std::vector<std::pair<DefId, HeapLocation>> loopPhis;
  std::vector<PendingLoad> pendingLoads;
  Changed changed = Changed::Nothing;
};
} // namespace

bool Forwarder::mayAlias(const Fact &fact, const HeapLocation &location) const {
  if (!fact.location.mayOverlap(location))
    return false;
  if (fact.isPrivate || isPrivate(location.base))
    return fact.location.base == location.base;
  return mayBeSameObject(fact.location.base, location.base);
}

void Forwarder::learn(const HeapLocation &location, Value value,
                      Operation *store) {
  if (facts.size() == kMaxFacts) {
    ++numForgotten;
    auto shared = llvm::find_if(facts, [](Fact &f) { return !f.isPrivate; });
    facts.erase(shared == facts.end() ? facts.begin() : shared);
  }
  facts.push_back(
      {location, graph.addValue(value), isPrivate(location.base), store});
}

void Forwarder::mergePredecessors(unsigned block) {
  ArrayRef<unsigned> sources = flow->getPredecessors(block);
  facts = getFactsAfter(sources.front());
  if (sources.size() == 1 || facts.empty())
    return;

  const Loop *loop = flow->isLoopHeader(block) ? flow->getLoop(block) : nullptr;
  if (loop && !loopEffects)
    loopEffects.emplace(*flow);
  Effects inLoop = loop ? loopEffects->get(*loop) : Effects();
  ArrayRef<unsigned> visited =
      sources.take_while([&](unsigned source) { return source < block; });
  SmallVector<DefId> inputs;
  auto merge = [&](Fact &fact) {
    bool awaitsBackEdge =
        loop &&
        (loop->irreducible || fact.location.getReadEffects().dependsOn(inLoop));
    if (awaitsBackEdge && (fact.location.wholeArray ||
                           (!fact.isPrivate && inLoop.writesWholeHeap())))
      return false;
    inputs.clear();
    for (unsigned source : visited)
      if (!inputs.emplace_back(find(getFactsAfter(source), fact.location)))
        return false;
    if (!awaitsBackEdge && llvm::all_equal(inputs))
      return true;

    fact.value = graph.addPhi(block, 0, sources.size(),
                              {std::max(fact.location.kind, Kind::Int)});
    MutableArrayRef<DefId> phiInputs = graph.getInputs(graph[fact.value]);
    llvm::copy(inputs, phiInputs.begin());
    if (awaitsBackEdge)
      loopPhis.emplace_back(fact.value, fact.location);
    else
      llvm::fill(phiInputs.drop_front(inputs.size()), fact.value);
    return true;
  };
  llvm::erase_if(facts, [&](Fact &fact) { return !merge(fact); });
}

void Forwarder::replaceLoad(Operation *load, Value value, Kind kind) {
  builder->before(load);
  if (!fitsIn(value, kind))
    value = kind == Kind::Boolean
                ? builder->compute(OpKind::And, {value, builder->getInt(0xff)})
                : builder->convert(value, kind);
  changed |= replaceOp(load, value);
  ++numLoads;
}

void Forwarder::visitAllocation(Operation *op) {
  Escape escape(op);
  getScratch(op) = !escape.leak;
  // Only the zeros that some load might ask for are worth remembering.
  for (Operation *load : escape.loads) {
    std::optional<HeapLocation> location = HeapLocation::of(load);
    if (!location)
      continue;
    if (location->index)
      location = location->getWholeArray();
    if (!find(facts, *location))
      learn(*location, builder->getConstant(location->kind, 0));
  }
}

void Forwarder::visitLoad(Operation *load, const HeapLocation &location) {
  DefId known = find(facts, location);
  if (!known && !location.field)
    known = find(facts, location.getWholeArray());
  if (Value value = graph[known].value)
    return replaceLoad(load, value, location.kind);

  // Whether a phi is defined on every path shows only after the last block.
  if (known) {
    pendingLoads.push_back({load, known, location.kind});
    llvm::erase_if(facts,
                   [&](Fact &fact) { return fact.location == location; });
  }
  for (Fact &fact : facts)
    if (fact.unseenStore && mayAlias(fact, location))
      fact.unseenStore = nullptr;
  learn(location, load->getResult(0));
}

void Forwarder::visitStore(Operation *store, const HeapLocation &location) {
  Value value = store->getOperands().back();
  Value known = graph[find(facts, location)].value;
  if (known && (known == value || (getConstant(known) &&
                                   getConstant(known) == getConstant(value)))) {
    changed |= eraseOp(store);
    ++numStores;
    return;
  }

  llvm::erase_if(facts, [&](const Fact &fact) {
    if (fact.location == location && fact.unseenStore) {
      changed |= eraseOp(fact.unseenStore);
      ++numStores;
    }
    return mayAlias(fact, location);
  });
  learn(location, value, store);
}

void Forwarder::visitOtherEffects(Operation *op) {
  if (facts.empty())
    return;
  Effects effects = Effects::of(op);
  if (effects.writesHeap())
    llvm::erase_if(facts, [&](const Fact &fact) {
      return !fact.isPrivate &&
             fact.location.getReadEffects().dependsOn(effects);
    });
  // A handler, a caller or a debugger may look.
  if (effects.readsHeap() || hasFlag(op, HasEnv))
    for (Fact &fact : facts)
      fact.unseenStore = nullptr;
}

void Forwarder::visit(Operation *op) {
  std::optional<HeapLocation> location = HeapLocation::of(op);
  // No other thread can see a private object, so there volatile means nothing.
  if (!location || (location->field && location->field->isVolatile() &&
                    !isPrivate(location->base)))
    visitOtherEffects(op);
  else if (op->getNumResults())
    visitLoad(op, *location);
  else
    visitStore(op, *location);
}

void Forwarder::resolvePendingLoads() {
  for (auto &[id, location] : loopPhis) {
    const Def &phi = graph[id];
    for (auto [source, input] :
         llvm::zip(flow->getPredecessors(phi.block), graph.getInputs(phi)))
      input = find(getFactsAfter(source), location);
  }
  graph.propagateKinds();
  llvm::erase_if(pendingLoads, [&](const PendingLoad &pending) {
    if (graph.require(pending.phi, getKind(pending.load->getResult(0))))
      return false;
    remarkMissed("lse", pending.load,
                 "the loop may overwrite the location with an unknown value");
    return true;
  });
  if (pendingLoads.empty())
    return;
  graph.findRedundantPhis();
  changed |= graph.createPhis();
  // Backwards, since a load's value may be an earlier pending load.
  for (auto [load, phi, kind] : llvm::reverse(pendingLoads))
    replaceLoad(load, graph.getValue(phi, getKind(load->getResult(0))), kind);
  eliminateRedundantPhis(builder->getMethod());
}

Changed Forwarder::run(MethodOp method, const ControlFlow &controlFlow,
                       SmallVectorImpl<Operation *> &allocations) {
  Builder methodBuilder(method);
  builder = &methodBuilder;
  flow = &controlFlow;
  graph.reset(methodBuilder, controlFlow);
  loopEffects.reset();
  facts.clear();
  savedFacts.clear();
  savedEnds.assign(1, 0);
  loopPhis.clear();
  pendingLoads.clear();
  changed = Changed::Nothing;

  for (auto [index, block] : llvm::enumerate(flow->getBlocks())) {
    if (index)
      mergePredecessors(index);
    for (Operation *op : BodyOps(block)) {
      if (hasFlag(op, NoEffect))
        continue;
      if (!isa<NewInstanceOp, NewArrayOp>(op)) {
        visit(op);
        continue;
      }
      visitOtherEffects(op);
      visitAllocation(op);
      allocations.push_back(op);
    }
    for (Fact &fact : facts)
      savedFacts.emplace_back(fact).unseenStore = nullptr;
    savedEnds.push_back(savedFacts.size());
  }
  if (!pendingLoads.empty())
    resolvePendingLoads();
  return changed;
}

/// Why the allocation must stay even if nothing reads the object; or nothing.
static StringRef findObstacle(MethodOp method, Operation *allocation) {
  const Class *allocated = getKnownClass(allocation->getOperand(0));
  if (method.getDebuggable())
    return "the method is debuggable";
  if (!allocated)
    return "its class is unresolved";
  if (allocated->flags & abi::IsFinalizable)
    return "its class has a finalizer";
  // Programs that test for OutOfMemoryError do it with huge arrays.
  constexpr uint64_t kMaxLength = 1024;
  if (auto array = dyn_cast<NewArrayOp>(allocation))
    if (uint64_t(getConstant(array.getLength()).value_or(-1)) > kMaxLength)
      return "its length is not a small constant";
  return {};
}

/// Unlocking what was never locked throws, and must go on throwing.
static bool hasBalancedLocks(const Escape &escape) {
  return llvm::any_of(escape.dependents, llvm::IsaPred<MonitorEnterOp>) ||
         llvm::none_of(escape.dependents, llvm::IsaPred<MonitorExitOp>);
}

static Changed removeIfUnread(MethodOp method, Operation *allocation,
                              bool &heldObjects) {
  Escape escape(allocation);
  if (Operation *user = escape.leak ? escape.leak : escape.otherUse) {
    ++numEscaping;
    remarkMissed("lse", allocation,
                 "the object is used by " + user->getName().getStringRef());
    return Changed::Nothing;
  }
  StringRef obstacle = !escape.loads.empty() ? "a load from it is not resolved"
                       : !hasBalancedLocks(escape)
                           ? "it is unlocked but never locked"
                           : findObstacle(method, allocation);
  if (!obstacle.empty()) {
    remarkMissed("lse", allocation, obstacle);
    return Changed::Nothing;
  }

  Changed changed = Changed::Nothing;
  // Backwards, so that a check goes after its users.
  for (Operation *dependent : llvm::reverse(escape.dependents)) {
    heldObjects |= isa<FieldSetOp, ArraySetOp>(dependent) &&
                   isAllocation(stripChecks(dependent->getOperands().back()));
    changed |= eraseOp(dependent);
  }
  ++numAllocations;
  return changed |= eraseOp(allocation);
}

namespace {
struct LSEPass : impl::LSEPassBase<LSEPass> {
  bool dependsOnMethodAlone() const override { return true; }
  Changed run(MethodOp method) override {
    Changed total = Changed::Nothing;
    bool freedObjects = true;
    for (unsigned round = 0;
         round < kMaxRounds && std::exchange(freedObjects, false); ++round) {
      SmallVector<Operation *> allocations;
      Changed changed = forwarder.run(method, getControlFlow(), allocations);
      for (Operation *allocation : llvm::reverse(allocations))
        changed |= removeIfUnread(method, allocation, freedObjects);
      invalidate(changed);
      total |= changed;
    }
    return total;
  }

  Forwarder forwarder;
};
} // namespace
