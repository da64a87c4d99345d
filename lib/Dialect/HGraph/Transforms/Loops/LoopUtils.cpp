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

bool hgraph::isCheckedIndex(ArrayGetOp get) {
  auto check = get.getIndex().getDefiningOp<BoundsCheckOp>();
  auto length =
      check ? check.getLength().getDefiningOp<ArrayLengthOp>() : nullptr;
  return length &&
         stripChecks(length.getArray()) == stripChecks(get.getArray());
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
