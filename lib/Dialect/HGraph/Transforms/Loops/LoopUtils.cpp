//===- LoopUtils.cpp - What the loop passes share -------------------------===//

#include "LoopUtils.h"

#include "llvm/ADT/SetVector.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

GotoOp hgraph::getLoopEntry(const ControlFlow &flow, const Loop &loop) {
  ArrayRef<unsigned> sources = flow.getPredecessors(loop.header);
  if (loop.irreducible || !loop.contains(sources[1]))
    return {};
  return dyn_cast<GotoOp>(flow.getBlock(sources[0])->back());
}

Changed hgraph::createPreheaders(MethodOp method, const ControlFlow &flow) {
  Changed changed = Changed::Nothing;
  for (const Loop &loop : flow.getLoops()) {
    Block *header = flow.getBlock(loop.header);
    if (loop.irreducible || isa<CaughtOp>(header->front()) ||
        getLoopEntry(flow, loop))
      continue;
    Builder builder(method);
    Block *preheader = builder.createBlock(header);
    SmallVector<Value> values;
    for (Type type : header->getArgumentTypes())
      values.push_back(preheader->addArgument(type, method.getLoc()));
    for (mlir::BlockOperand &edge :
         llvm::make_early_inc_range(header->getUses()))
      if (!loop.contains(flow.getIndex(edge.getOwner()->getBlock())))
        edge.set(preheader);
    builder.atEnd(preheader).jump(header, values);
    changed = Changed::Blocks;
  }
  return changed;
}

unsigned hgraph::getLoopSize(const ControlFlow &flow, const Loop &loop) {
  unsigned size = 0;
  for (unsigned block = loop.header; block < loop.end; ++block)
    for (Operation &op : *flow.getBlock(block))
      size += !isa<EnvOp, GotoOp, TryOp>(op) && !isConstantLike(&op);
  return size;
}

using BlockSet = llvm::SmallSetVector<Block *, 16>;

/// A try's normal successor can have only one predecessor, so one that is
/// outside the loop gets a block before it that is copied too.
static BlockSet collectBlocks(Builder &builder, const ControlFlow &flow,
                              const Loop &loop) {
  BlockSet blocks;
  for (unsigned index = loop.header; index < loop.end; ++index) {
    Block *block = flow.getBlock(index);
    blocks.insert(block);
    if (isa<TryOp>(block->back()) &&
        !loop.contains(flow.getSuccessors(index)[0]))
      blocks.insert(splitEdge(builder, block->back().getBlockOperands()[0]));
  }
  return blocks;
}

static SmallVector<OpOperand *, 4> getUsesOutside(Value value,
                                                  const BlockSet &blocks) {
  SmallVector<OpOperand *, 4> uses;
  for (OpOperand &use : value.getUses())
    if (!blocks.contains(use.getOwner()->getBlock()))
      uses.push_back(&use);
  return uses;
}

/// An environment cannot pass through a phi, so users outside get their own.
static void sinkEnvironments(const BlockSet &blocks) {
  // Backwards, since the copy of an inlinee's environment uses its caller's.
  for (Block *block : llvm::reverse(blocks)) {
    for (Operation &op : llvm::reverse(*block)) {
      if (!isa<EnvOp>(op))
        continue;
      for (OpOperand *use : getUsesOutside(op.getResult(0), blocks))
        use->set(mlir::OpBuilder(use->getOwner()).clone(op)->getResult(0));
    }
  }
}

/// Stores each value that is used after the loop, and loads it there.
static void routeThroughLocals(Builder &builder, const BlockSet &blocks) {
  SmallVector<std::pair<OpOperand *, Value>> reads;
  unsigned nextRegister = 0;
  auto route = [&](Value value) {
    SmallVector<OpOperand *, 4> uses = getUsesOutside(value, blocks);
    if (uses.empty())
      return;
    Value local = builder.local(std::exchange(nextRegister, nextRegister + 2));
    Operation *op = value.getDefiningOp();
    (op && !getGuard(op) ? builder.after(op)
                         : builder.atStart(getAvailableBlock(value)))
        .create<LocalStoreOp>(nullptr, {local, value});
    for (OpOperand *use : uses)
      reads.emplace_back(use, local);
  };
  for (Block *block : blocks) {
    llvm::for_each(block->getArguments(), route);
    for (Operation &op : *block)
      llvm::for_each(op.getResults(), route);
  }
  for (auto [use, local] : reads)
    use->set(builder.before(use->getOwner())
                 .create<LocalLoadOp>(use->get().getType(), local));
}

void hgraph::cloneLoop(Builder &builder, const ControlFlow &flow,
                       const Loop &loop, mlir::IRMapping &copies) {
  BlockSet blocks = collectBlocks(builder, flow, loop);
  sinkEnvironments(blocks);
  routeThroughLocals(builder, blocks);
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

bool hgraph::readsWithinType(Operation *load, const ReferenceType &object) {
  if (auto get = dyn_cast<FieldGetOp>(load)) {
    const Field *field = get.getField()->resolve();
    return field && (field->isStatic() || object.fits(field->parent));
  }
  if (!isa<ArrayLengthOp, ArrayGetOp>(load))
    return true;
  const Class *component = object.bound ? object.bound->component : nullptr;
  auto get = dyn_cast<ArrayGetOp>(load);
  return component && (!get || get.getKind() == component->type->getKind());
}

Value hgraph::emitSum(Builder &builder, const Sum &sum, Kind kind,
                      function_ref<Value(Value)> rename) {
  Value total;
  auto accumulate = [&](Value part) {
    total = total ? builder.compute(OpKind::Add, {total, part}) : part;
  };
  for (const Sum::Term &term : sum.terms) {
    Value part = rename(term.value);
    if (term.factor)
      part = builder.compute(OpKind::Mul, {part, rename(term.factor)});
    if (term.coefficient != 1)
      part = builder.compute(
          OpKind::Mul,
          {part, builder.getConstant(kind, int64_t(term.coefficient))});
    accumulate(part);
  }
  if (sum.constant || !total)
    accumulate(builder.getConstant(kind, int64_t(sum.constant)));
  return total;
}
