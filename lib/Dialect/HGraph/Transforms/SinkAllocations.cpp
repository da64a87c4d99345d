//===- SinkAllocations.cpp - Partial escape analysis ----------------------===//
//
// An object must be real in the blocks where it escapes, and in all that follow
// them. Each edge into those blocks makes a copy, which takes over there. No
// run makes more than one copy, so none allocates more than it did.
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Dialect/HGraph/Analysis/BlockFrequency.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"
#include "dexmlir/Support/Counter.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_SINKALLOCATIONSPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numSunk("sink-allocations", "allocations sunk");
static Counter numCopies("sink-allocations", "places that allocate instead");

/// Of the runs of an allocation, how many may still need an object.
static constexpr float kMostEscaping = 0.6F;
/// For one object, the allocations and field copies that may be added.
static constexpr unsigned kMaxAddedOps = 160;
/// Each analyses the method anew.
static constexpr unsigned kMaxObjects = 32;

namespace {

class Sinker {
public:
  Sinker(NewInstanceOp allocation, const ControlFlow &flow,
         const BlockFrequency &frequency)
      : allocation(allocation), flow(flow), frequency(frequency),
        home(flow.getIndex(allocation->getBlock())), isLive(flow.size()),
        hasEscaped(flow.size()) {}

  /// Returns whether apply() would gain.
  bool plan();
  void apply(MethodOp method);

private:
  unsigned getBlock(Operation *op) const {
    return flow.getIndex(op->getBlock());
  }
  bool staysWithin(OpOperand &use);
  void markLive(unsigned block);
  /// Fails if it would have to start where the object is made.
  bool spreadEscape(SmallVectorImpl<unsigned> &pending);
  Value copyObject(Builder &builder);

  NewInstanceOp allocation;
  const ControlFlow &flow;
  const BlockFrequency &frequency;
  unsigned home;
  /// At the start of each block: whether the object will be used, and whether
  /// it must be real.
  llvm::BitVector isLive, hasEscaped;
  llvm::SmallSetVector<const Field *, 8> writtenFields;
  bool isFenced = false;
  /// Those on which it becomes real.
  SmallVector<mlir::BlockOperand *> edges;
};

} // namespace

/// Notes an access of the object's own; anything else is an escape.
bool Sinker::staysWithin(OpOperand &use) {
  Operation *user = use.getOwner();
  if (auto get = dyn_cast<FieldGetOp>(user))
    return get.getField()->resolve();
  if (auto set = dyn_cast<FieldSetOp>(user)) {
    const Field *field = set.getField()->resolve();
    if (!field || use.getOperandNumber())
      return false;
    writtenFields.insert(field);
    return true;
  }
  isFenced |= isa<ConstructorFenceOp>(user);
  return isa<ConstructorFenceOp, EnvOp>(user);
}

void Sinker::markLive(unsigned block) {
  for (SmallVector<unsigned> pending = {block}; !pending.empty();) {
    unsigned next = pending.pop_back_val();
    if (next == home || isLive[next])
      continue;
    isLive.set(next);
    llvm::append_range(pending, flow.getPredecessors(next));
  }
}

bool Sinker::spreadEscape(SmallVectorImpl<unsigned> &pending) {
  while (!pending.empty()) {
    unsigned block = pending.pop_back_val();
    if (block == home)
      return false;
    if (hasEscaped[block])
      continue;
    hasEscaped.set(block);
    for (unsigned target : flow.getSuccessors(block))
      if (isLive[target])
        pending.push_back(target);
    // No code can be put on an exceptional edge.
    if (isa<CaughtOp>(flow.getBlock(block)->front()))
      llvm::append_range(pending, flow.getPredecessors(block));
  }
  return true;
}

bool Sinker::plan() {
  SmallVector<unsigned> escapes;
  for (OpOperand &use : allocation->getUses())
    if (!staysWithin(use))
      escapes.push_back(getBlock(use.getOwner()));
  if (escapes.empty() || llvm::is_contained(escapes, home))
    return false;
  for (Operation *user : allocation->getUsers())
    if (!isa<EnvOp>(user))
      markLive(getBlock(user));
  if (!spreadEscape(escapes))
    return false;

  float escaping = 0;
  for (unsigned block : hasEscaped.set_bits()) {
    for (mlir::BlockOperand &edge : flow.getBlock(block)->getUses()) {
      unsigned source = getBlock(edge.getOwner());
      if (hasEscaped[source])
        continue;
      edges.push_back(&edge);
      if (!frequency.isCold(block))
        escaping += std::min(frequency.get(source), frequency.get(block));
    }
  }
  return escaping <= kMostEscaping * frequency.get(home) &&
         edges.size() * (writtenFields.size() + 1) <= kMaxAddedOps;
}

Value Sinker::copyObject(Builder &builder) {
  Value copy = builder.create<NewInstanceOp>(
      allocation.getType(), {allocation.getTarget(), allocation.getEnv()});
  for (const Field *field : writtenFields)
    builder.fieldSet(copy, field, builder.fieldGet(allocation, field));
  if (isFenced)
    builder.create(OpKind::ConstructorFence, nullptr, copy);
  return copy;
}

void Sinker::apply(MethodOp method) {
  Builder builder(method);
  Value local = builder.local(0);
  killInEnvironments(allocation);
  for (OpOperand &use : llvm::make_early_inc_range(allocation->getUses())) {
    Operation *user = use.getOwner();
    if (hasEscaped[getBlock(user)])
      use.set(builder.before(isa<TryOp>(user) ? user->getPrevNode() : user)
                  .create<LocalLoadOp>(allocation.getType(), local));
  }
  for (mlir::BlockOperand *edge : edges) {
    Operation *jump = edge->getOwner();
    builder.before(isa<GotoOp>(jump) ? jump
                                     : &splitEdge(builder, *edge)->back());
    builder.create(OpKind::LocalStore, nullptr, {local, copyObject(builder)});
  }
  ++numSunk;
  numCopies += edges.size();
  promoteLocals(method);
}

/// An OutOfMemoryError from a copy must find the same handlers: none.
static bool isCandidate(NewInstanceOp allocation) {
  const Class *cls = getKnownClass(allocation.getTarget());
  return cls && !(cls->flags & (abi::IsFinalizable | abi::IsReference)) &&
         !getGuard(allocation);
}

namespace {
struct SinkAllocationsPass
    : impl::SinkAllocationsPassBase<SinkAllocationsPass> {
  Changed run(MethodOp method) override {
    if (method.getBody().hasOneBlock() || !method.getDeadReferenceSafe() ||
        method.getDebuggable())
      return Changed::Nothing;
    SmallVector<NewInstanceOp> candidates;
    for (Block *block : getControlFlow().getBlocks()) {
      for (Operation &op : *block) {
        OpKind kind = getOpKind(&op);
        // A copy that failed inside a lock would leave it held.
        if (kind == OpKind::MonitorEnter || kind == OpKind::VectorSplat ||
            kind == OpKind::VectorGet)
          return Changed::Nothing;
        if (kind == OpKind::NewInstance && isCandidate(NewInstanceOp(&op)))
          candidates.emplace_back(&op);
      }
    }

    unsigned count = 0;
    bool isEstimated = false;
    for (NewInstanceOp allocation : candidates) {
      const ControlFlow &flow = getControlFlow();
      if (!std::exchange(isEstimated, true))
        frequency.compute(flow, BlockFrequency::Calls::Ordinary);
      if (frequency.isCold(flow.getIndex(allocation->getBlock())))
        continue;
      Sinker sinker(allocation, flow, frequency);
      if (!sinker.plan())
        continue;
      sinker.apply(method);
      invalidate(Changed::Blocks);
      isEstimated = false;
      if (++count == kMaxObjects)
        break;
    }
    return count ? Changed::Blocks : Changed::Nothing;
  }

  BlockFrequency frequency;
};
} // namespace
