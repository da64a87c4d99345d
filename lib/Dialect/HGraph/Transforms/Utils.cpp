//===- Utils.cpp - Edits that keep a method valid -------------------------===//

#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

Changed hgraph::removeGuard(Operation *op) {
  TryOp guard = getGuard(op);
  if (!guard)
    return Changed::Nothing;
  Builder(cast<MethodOp>(op->getParentOp()))
      .before(guard)
      .jump(guard.getNormal());
  discard(guard);
  return Changed::Blocks;
}

void hgraph::killInEnvironments(Value value) {
  SmallVector<EnvOp> environments;
  for (Operation *user : value.getUsers())
    if (auto env = dyn_cast<EnvOp>(user))
      environments.push_back(env);
  for (EnvOp env : environments)
    env.killIf([&](Value held) { return held == value; });
}

Changed hgraph::eraseOp(Operation *op) {
  Changed changed = Changed::Values;
  changed |= removeGuard(op);
  if (!op->use_empty())
    killInEnvironments(op->getResult(0));
  discard(op);
  return changed;
}

Changed hgraph::replaceOp(Operation *op, Value value) {
  op->getResult(0).replaceAllUsesWith(value);
  return eraseOp(op);
}

void hgraph::erasePhis(Block *block, const llvm::BitVector &phis) {
  for (mlir::BlockOperand &edge : block->getUses())
    edge.getOwner()->eraseOperands(phis);
  block->eraseArguments(phis);
}

Block *hgraph::splitEdge(Builder &builder, mlir::BlockOperand &edge) {
  Block *middle = builder.createBlock(edge.get());
  builder.atEnd(middle).jump(edge.get());
  edge.set(middle);
  return middle;
}

bool hgraph::eraseUnreachableBlocks(MethodOp method, const ControlFlow &flow) {
  if (method.getBody().getBlocks().size() == flow.size())
    return false;
  SmallVector<Block *> unreachable;
  for (Block &block : method.getBody()) {
    if (flow.isReachable(&block))
      continue;
    block.dropAllReferences();
    unreachable.push_back(&block);
  }
  for (Block *block : unreachable)
    block->erase();
  return true;
}

unsigned hgraph::countOps(ArrayRef<Block *> blocks) {
  unsigned size = 0;
  for (Block *block : blocks)
    for (Operation &op : *block)
      size += !isa<EnvOp, GotoOp, TryOp>(op) && !isConstantLike(&op);
  return size;
}

bool hgraph::hasVectors(MethodOp method) {
  return llvm::any_of(method.getBody().getOps(),
                      llvm::IsaPred<VectorGetOp, VectorSplatOp>);
}
