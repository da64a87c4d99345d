//===- SplitColdPaths.cpp - Keeps cold paths out of hot code --------------===//
//
// Every cold path that would merge with hot code goes on in one shared copy of
// that code. The hot code then has the types, loads and objects that it would
// have if the cold paths did not exist.
//
//   loop:  if hit goto fast                 top:
//          call                             loop:  if !hit goto slow
//          goto rest               =>              ...fast; ...rest
//   fast:  ...                                     goto loop
//   rest:  ...                              slow:  call; ...rest
//          goto loop                               goto top
//
//===----------------------------------------------------------------------===//

#include "CloneBlocks.h"
#include "Loops/LoopUtils.h"
#include "dexmlir/Dialect/HGraph/Analysis/BlockFrequency.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Dialect/HGraph/Transforms/Remarks.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"
#include "dexmlir/Support/Counter.h"

#include <cmath>

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_SPLITCOLDPATHSPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numMethods("split-cold-paths", "methods split");
static Counter numCopied("split-cold-paths", "ops copied");

/// How often a branch must run, as the inliner reckons, to be worth a copy.
static constexpr float kLeastHeat = 2;

/// Whether the hot code does nothing with the new object but use its fields and
/// pass it to phis. Collects those names for it.
static bool staysLocal(Value object, function_ref<bool(Block *)> isHot,
                       llvm::SmallSetVector<Value, 4> &names) {
  names.insert(object);
  for (size_t next = 0; next < names.size(); ++next) {
    for (OpOperand &use : names[next].getUses()) {
      Operation *user = use.getOwner();
      if (!isHot(user->getBlock()))
        continue;
      if (isa<GotoOp>(user))
        names.insert(
            user->getSuccessor(0)->getArgument(use.getOperandNumber()));
      else if (hasFlag(user, Forwards))
        names.insert(user->getResult(0));
      else if (isa<FieldSetOp>(user)
                   ? use.getOperandNumber() != 0
                   : !isa<FieldGetOp, ClassOfOp, InstanceOfOp, IfOp, EnvOp,
                          ConstructorFenceOp>(user))
        return false;
    }
  }
  return true;
}

namespace {

class SplitColdPathsPass
    : public impl::SplitColdPathsPassBase<SplitColdPathsPass> {
public:
  using Base::Base;

private:
  Changed run(MethodOp method) override;
  bool hasCostlyMerge(MethodOp method) const;
  void chooseRejoinedLoops();
  SmallVector<Block *> findBlocksToCopy() const;
  void hoistPositions(MethodOp method) const;
  void split(MethodOp method, ArrayRef<Block *> blocks);

  const ControlFlow *flow = nullptr;
  BlockFrequency frequency;
  /// The headers of the loops before which the copy comes back.
  llvm::BitVector isRejoined;
};

} // namespace

/// Whether a cold path leaves a hot branch, and comes back.
bool SplitColdPathsPass::hasCostlyMerge(MethodOp method) const {
  float least = kLeastHeat / std::exp2(float(method.getHeat()));
  llvm::BitVector leftHotCode(flow->size());
  for (auto [index, block] : llvm::enumerate(flow->getBlocks())) {
    for (unsigned target : flow->getSuccessors(index)) {
      if (leftHotCode[index] && !frequency.isCold(target))
        return true;
      if (frequency.isCold(target) &&
          (leftHotCode[index] ||
           (!isa<TryOp>(block->back()) && frequency.get(index) >= least)))
        leftHotCode.set(target);
    }
  }
  return false;
}

/// To come back would merge a new object with whatever the copy has instead,
/// and then it would have to be allocated.
void SplitColdPathsPass::chooseRejoinedLoops() {
  isRejoined.clear();
  isRejoined.resize(flow->size());
  for (const Loop &loop : flow->getLoops())
    isRejoined[loop.header] = !frequency.isCold(loop.header);

  auto isHot = [&](Block *block) {
    return !frequency.isCold(flow->getIndex(block));
  };
  for (Block *block : llvm::make_filter_range(flow->getBlocks(), isHot)) {
    for (NewInstanceOp allocation : block->getOps<NewInstanceOp>()) {
      llvm::SmallSetVector<Value, 4> names;
      if (!staysLocal(allocation, isHot, names))
        continue;
      for (Value name : names)
        for (Operation *user : name.getUsers())
          for (const Loop *loop =
                   flow->getLoop(flow->getIndex(user->getBlock()));
               loop && !loop->contains(flow->getIndex(name.getParentBlock()));
               loop = loop->parent)
            isRejoined.reset(loop->header);
    }
  }
  // An inner loop would be a second way into the one around it.
  for (const Loop &loop : flow->getLoops())
    if (loop.parent && !isRejoined[loop.parent->header])
      isRejoined.reset(loop.header);
}

/// The hot blocks that a cold one leads to.
SmallVector<Block *> SplitColdPathsPass::findBlocksToCopy() const {
  llvm::BitVector isCopied(flow->size());
  auto pending =
      llvm::filter_to_vector(llvm::seq(flow->size()), [&](unsigned block) {
        return frequency.isCold(block);
      });
  while (!pending.empty()) {
    for (unsigned target : flow->getSuccessors(pending.pop_back_val())) {
      if (frequency.isCold(target) || isRejoined[target] || isCopied[target])
        continue;
      isCopied.set(target);
      pending.push_back(target);
    }
  }
  return llvm::map_to_vector(isCopied.set_bits(), [&](unsigned block) {
    return flow->getBlock(block);
  });
}

/// In the entry block, environments and constants serve both copies.
void SplitColdPathsPass::hoistPositions(MethodOp method) const {
  SmallVector<Operation *> hoisted;
  for (Block *block : flow->getBlocks()) {
    for (Operation &op : *block) {
      if (auto env = dyn_cast<EnvOp>(op))
        env.setValues({}, {});
      if (!block->isEntryBlock() && (isa<EnvOp>(op) || isConstantLike(&op)))
        hoisted.push_back(&op);
    }
  }
  Operation *end = &method.getEntryBlock().back();
  if (isa<TryOp>(end))
    end = end->getPrevNode();
  for (Operation *op : hoisted)
    op->moveBefore(end);
}

void SplitColdPathsPass::split(MethodOp method, ArrayRef<Block *> blocks) {
  Builder builder(method);
  mlir::IRMapping copies;
  // The way back into a loop is a merge before it, so that what is hoisted
  // from the loop is computed again.
  for (unsigned index : isRejoined.set_bits()) {
    GotoOp entry = getLoopEntry(*flow, *flow->getLoop(index));
    Block *header = entry.getTarget(), *merge = builder.createBlock(header);
    SmallVector<Value> values;
    for (Type type : header->getArgumentTypes())
      values.push_back(merge->addArgument(type, method.getLoc()));
    builder.atEnd(merge).jump(header, values);
    entry->setSuccessor(merge, 0);
    copies.map(header, merge);
  }

  cloneBlocks(builder, blocks, Entries::Any, copies);
  for (auto [index, block] : llvm::enumerate(flow->getBlocks()))
    if (frequency.isCold(index))
      for (mlir::BlockOperand &edge : block->back().getBlockOperands())
        edge.set(copies.lookupOrDefault(edge.get()));
  promoteLocals(method);
}

Changed SplitColdPathsPass::run(MethodOp method) {
  if (method.getBody().hasOneBlock() || !method.getDeadReferenceSafe() ||
      method.getDebuggable() || getControlFlow().hasIrreducibleLoop())
    return Changed::Nothing;
  flow = &getControlFlow();
  frequency.compute(*flow, BlockFrequency::Calls::Ordinary);
  if (!hasCostlyMerge(method) || hasVectors(method))
    return Changed::Nothing;

  Changed changed = createPreheaders(method, *flow);
  invalidate(changed);
  flow = &getControlFlow();
  frequency.compute(*flow, BlockFrequency::Calls::Ordinary);
  chooseRejoinedLoops();
  SmallVector<Block *> blocks = findBlocksToCopy();
  unsigned size = countOps(blocks);
  if (size > maxCopiedOps) {
    remarkMissed("split-cold-paths", &blocks.front()->front(),
                 "the rest of the method is too large to copy");
    return changed;
  }

  ++numMethods;
  numCopied += size;
  hoistPositions(method);
  split(method, blocks);
  return Changed::Blocks;
}
