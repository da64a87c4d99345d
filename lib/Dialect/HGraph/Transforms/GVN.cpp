//===- GVN.cpp - Global value numbering -----------------------------------===//
//
// Visits the blocks in reverse post order and replaces each op that repeats an
// available one: same kind, data, result type and inputs.
//
//   %a = field_get %p, x                %a = field_get %p, x
//   array_set int %v[%i], %a            array_set int %v[%i], %a
//   %b = field_get %p, x          =>    %c = add %a, %a
//   %c = add %a, %b
//
// An op that reads no memory is available wherever it dominates, so one hash
// table serves all blocks. Only loads need a set for each block, from which
// side effects kill entries.
//
//===----------------------------------------------------------------------===//

#include "OpIteration.h"
#include "dexmlir/Dialect/HGraph/Analysis/SideEffects.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"
#include "dexmlir/Support/Counter.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_GVNPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numValues("gvn", "computations removed");
static Counter numChecks("gvn", "checks removed");
static Counter numLoads("gvn", "loads removed");

/// These bound the work for each op in huge methods.
static constexpr unsigned kMaxLoads = 64, kMaxCandidates = 8;

/// Whether a second one is needless while what it reads is unchanged.
static bool isRepeatable(Operation *op) {
  switch (getOpKind(op)) {
  case OpKind::Env:
    return false;
  case OpKind::StoreCheck:
  case OpKind::Resolve:
    return true;
  default:
    return hasFlag(op, NoEffect) || hasFlag(op, Forwards);
  }
}

/// What tells two ops of one kind apart, besides their inputs.
static uint64_t getData(Operation *op) {
  auto address = [](const void *pointer) { return uint64_t(pointer); };
  switch (getOpKind(op)) {
  case OpKind::Constant:
    return uint64_t(ConstantOp(op).getBits());
  case OpKind::LoadClass:
    return address(LoadClassOp(op).getJavaType());
  case OpKind::LoadString:
    return llvm::hash_value(LoadStringOp(op).getValue());
  case OpKind::Compare:
    return CompareOp(op).getNanGreater();
  case OpKind::Convert:
    return uint64_t(ConvertOp(op).getKind());
  case OpKind::Select:
    return uint64_t(SelectOp(op).getCondition());
  case OpKind::Intrinsic:
    return uint64_t(IntrinsicOp(op).getIntrinsic());
  case OpKind::InstanceOf:
    return InstanceOfOp(op).getNonNull();
  case OpKind::ArrayGet:
    return uint64_t(ArrayGetOp(op).getKind());
  case OpKind::UnsafeGet:
    return uint64_t(UnsafeGetOp(op).getKind());
  case OpKind::FieldGet:
    return address(FieldGetOp(op).getField()->resolve());
  case OpKind::Resolve: {
    Symbol symbol = ResolveOp(op).getSymbol();
    return address(symbol.type) | address(symbol.field) |
           address(symbol.method);
  }
  default:
    return 0;
  }
}

static uint32_t computeHash(Operation *op) {
  // A sum, so that the order of the inputs does not matter.
  uint64_t sum = getData(op) * 31 + unsigned(getOpKind(op));
  for (Value input : getInputs(op))
    sum += uint64_t(stripChecks(input).getAsOpaquePointer());
  return sum * 0x9e3779b97f4a7c15 >> 32;
}

static bool areEqual(Operation *lhs, Operation *rhs) {
  if (getOpKind(lhs) != getOpKind(rhs) || getData(lhs) != getData(rhs) ||
      !llvm::equal(lhs->getResultTypes(), rhs->getResultTypes()))
    return false;
  if (auto string = dyn_cast<LoadStringOp>(lhs))
    return string.getValue() == LoadStringOp(rhs).getValue();
  if (auto slot = dyn_cast<ResolveOp>(lhs))
    return slot.getKind() == ResolveOp(rhs).getKind() &&
           slot.getReferrer() == ResolveOp(rhs).getReferrer();
  auto same = [](Value a, Value b) { return stripChecks(a) == stripChecks(b); };
  return llvm::equal(getInputs(lhs), getInputs(rhs), same) ||
         (hasFlag(lhs, Commutes) &&
          llvm::equal(getInputs(lhs), llvm::reverse(getInputs(rhs)), same));
}

namespace {
class GVNPass : public impl::GVNPassBase<GVNPass> {
  struct Entry {
    Operation *op;
    uint32_t hash;
    /// The first block in which it is available.
    uint32_t block;
    /// One more than the index of the bucket's next older entry.
    uint32_t older;
  };
  struct Load {
    Operation *op;
    uint32_t hash;
    Effects effects;
  };

  bool dependsOnMethodAlone() const override { return true; }
  Changed run(MethodOp method) override;
  void inheritLoads(unsigned block);
  void killLoads(Effects effects);
  Operation *findOrAddValue(Operation *op, unsigned block);
  Operation *findOrAddLoad(Operation *op, Effects effects);
  void growTable();
  ArrayRef<Load> getLoadsAfter(unsigned block) const {
    return {savedLoads.data() + savedEnds[block],
            savedLoads.data() + savedEnds[block + 1]};
  }

  const ControlFlow *flow = nullptr;
  std::vector<Entry> entries;
  std::vector<uint32_t> buckets;
  /// The available loads: now, and at the end of each block so far.
  std::vector<Load> loads, savedLoads;
  std::vector<uint32_t> savedEnds;
};
} // namespace

void GVNPass::growTable() {
  buckets.assign(buckets.size() * 4, 0);
  for (auto [index, entry] : llvm::enumerate(entries))
    entry.older =
        std::exchange(buckets[entry.hash & (buckets.size() - 1)], index + 1);
}

Operation *GVNPass::findOrAddValue(Operation *op, unsigned block) {
  if (entries.size() == buckets.size())
    growTable();
  uint32_t hash = computeHash(op);
  uint32_t &bucket = buckets[hash & (buckets.size() - 1)];
  unsigned candidates = 0;
  for (uint32_t next = bucket; next && candidates < kMaxCandidates;) {
    const Entry &entry = entries[next - 1];
    next = entry.older;
    if (entry.hash != hash || !areEqual(entry.op, op))
      continue;
    if (entry.block == block || flow->dominates(entry.block, block))
      return entry.op;
    ++candidates;
  }
  if (getGuard(op))
    block = flow->getSuccessors(block).front();
  entries.push_back({op, hash, block, bucket});
  bucket = entries.size();
  return nullptr;
}

Operation *GVNPass::findOrAddLoad(Operation *op, Effects effects) {
  uint32_t hash = computeHash(op);
  for (const Load &load : loads)
    if (load.hash == hash && areEqual(load.op, op))
      return load.op;
  if (loads.size() == kMaxLoads)
    loads.erase(loads.begin());
  loads.push_back({op, hash, effects});
  return nullptr;
}

void GVNPass::killLoads(Effects effects) {
  llvm::erase_if(
      loads, [&](const Load &load) { return load.effects.dependsOn(effects); });
}

void GVNPass::inheritLoads(unsigned block) {
  ArrayRef<unsigned> sources = flow->getPredecessors(block).take_while(
      [&](unsigned source) { return source < block; });
  loads = getLoadsAfter(sources.front());
  for (unsigned source : sources.drop_front()) {
    llvm::erase_if(loads, [&](const Load &load) {
      return llvm::none_of(getLoadsAfter(source), [&](const Load &other) {
        return other.op == load.op;
      });
    });
  }
  if (loads.empty() || !flow->isLoopHeader(block))
    return;
  const Loop &loop = *flow->getLoop(block);
  if (!loop.irreducible)
    return killLoads(getAnalysis<SideEffects>().get(loop));
  // Paths through the other entries have not been seen yet.
  loads.clear();
}

/// A check gives way to its own input if that has passed other checks.
static Changed replaceByEqual(Operation *op, Operation *earlier) {
  if (!op->getNumResults())
    return eraseOp(op);
  if (hasFlag(op, Forwards) && op->getOperand(0) != earlier->getOperand(0) &&
      op->getOperand(0) != stripChecks(op->getOperand(0)))
    return replaceOp(op, op->getOperand(0));
  return replaceOp(op, earlier->getResult(0));
}

Changed GVNPass::run(MethodOp method) {
  flow = &getControlFlow();
  entries.clear();
  buckets.assign(64, 0);
  loads.clear();
  savedLoads.clear();
  savedEnds.assign(1, 0);

  Changed changed = Changed::Nothing;
  for (auto [index, block] : llvm::enumerate(flow->getBlocks())) {
    if (index)
      inheritLoads(index);
    for (Operation *op : BodyOps(block)) {
      bool repeatable = isRepeatable(op);
      if (Operation *earlier =
              repeatable ? findOrAddValue(op, index) : nullptr) {
        ++(hasFlag(op, CanThrow) ? numChecks : numValues);
        changed |= replaceByEqual(op, earlier);
        continue;
      }
      if (hasFlag(op, NoEffect))
        continue;
      Effects effects = Effects::of(op);
      if (effects.writesHeap() || effects.canTriggerGC()) {
        killLoads(effects);
      } else if (isa<FieldGetOp, ArrayGetOp, UnsafeGetOp, IntrinsicOp>(op)) {
        if (Operation *earlier = findOrAddLoad(op, effects)) {
          ++numLoads;
          changed |= replaceByEqual(op, earlier);
        }
      }
    }
    llvm::append_range(savedLoads, loads);
    savedEnds.push_back(savedLoads.size());
  }
  return changed;
}
