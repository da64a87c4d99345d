//===- CloneBlocks.cpp - Copies a part of a method ------------------------===//

#include "CloneBlocks.h"

#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

namespace {

class BlockCloner {
public:
  BlockCloner(Builder &builder, Entries entries)
      : builder(builder), entries(entries) {}

  void collect(ArrayRef<Block *> originals);
  void sinkEnvironments();
  void routeThroughLocals();
  void copy(mlir::IRMapping &copies);

private:
  /// Those that both the value and its copy may reach.
  SmallVector<OpOperand *, 4> getSharedUses(Value value) const;

  Builder &builder;
  Entries entries;
  llvm::SmallSetVector<Block *, 16> blocks;
};

} // namespace

/// A try's normal successor can have only one predecessor, so one that is not
/// copied gets a block before it that is.
void BlockCloner::collect(ArrayRef<Block *> originals) {
  blocks.insert_range(originals);
  for (Block *block : originals)
    if (auto guard = dyn_cast<TryOp>(block->back());
        guard && !blocks.contains(guard.getNormal()))
      blocks.insert(splitEdge(builder, guard->getBlockOperands()[0]));
}

SmallVector<OpOperand *, 4> BlockCloner::getSharedUses(Value value) const {
  SmallVector<OpOperand *, 4> uses;
  for (OpOperand &use : value.getUses()) {
    Block *user = use.getOwner()->getBlock();
    if (entries == Entries::First ? !blocks.contains(user)
                                  : user != value.getParentBlock())
      uses.push_back(&use);
  }
  return uses;
}

/// An environment cannot pass through a phi, so such users get their own.
void BlockCloner::sinkEnvironments() {
  // Backwards, since the copy of an inlinee's environment uses its caller's.
  for (Block *block : llvm::reverse(blocks)) {
    for (Operation &op : llvm::reverse(*block)) {
      if (!isa<EnvOp>(op))
        continue;
      for (OpOperand *use : getSharedUses(op.getResult(0)))
        use->set(mlir::OpBuilder(use->getOwner()).clone(op)->getResult(0));
    }
  }
}

void BlockCloner::routeThroughLocals() {
  struct Route {
    Value value;
    SmallVector<OpOperand *, 4> uses;
  };
  SmallVector<Route> routes;
  auto plan = [&](Value value) {
    if (SmallVector<OpOperand *, 4> uses = getSharedUses(value); !uses.empty())
      routes.push_back({value, std::move(uses)});
  };
  for (Block *block : blocks) {
    llvm::for_each(block->getArguments(), plan);
    for (Operation &op : *block)
      llvm::for_each(op.getResults(), plan);
  }

  unsigned nextRegister = 0;
  for (auto &[value, uses] : routes) {
    Value local = builder.local(std::exchange(nextRegister, nextRegister + 2));
    for (OpOperand *use : uses) {
      // Nothing may come between an op and its guard.
      Operation *user = use->getOwner();
      if (isa<TryOp>(user))
        user = user->getPrevNode();
      use->set(
          builder.before(user).create<LocalLoadOp>(value.getType(), local));
    }
    Operation *op = value.getDefiningOp();
    (op && !getGuard(op) ? builder.after(op)
                         : builder.atStart(getAvailableBlock(value)))
        .create<LocalStoreOp>(nullptr, {local, value});
  }
}

void BlockCloner::copy(mlir::IRMapping &copies) {
  for (Block *block : blocks) {
    Block *copy = builder.createBlock();
    copies.map(block, copy);
    for (BlockArgument phi : block->getArguments())
      copies.map(phi, copy->addArgument(phi.getType(), phi.getLoc()));
  }
  for (Block *block : blocks)
    for (Operation &op : *block)
      copies.lookup(block)->push_back(op.clone(copies));
}

void hgraph::cloneBlocks(Builder &builder, ArrayRef<Block *> originals,
                         Entries entries, mlir::IRMapping &copies) {
  BlockCloner cloner(builder, entries);
  cloner.collect(originals);
  cloner.sinkEnvironments();
  cloner.routeThroughLocals();
  cloner.copy(copies);
}
