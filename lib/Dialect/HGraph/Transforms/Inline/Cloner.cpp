//===- Cloner.cpp - Put a copy of the callee in the place of a call -------===//
//
// The copy starts just before the call. Then the call, with all that follows it
// in its block, moves to where the copy returns, and is erased there.
//
//===----------------------------------------------------------------------===//

#include "Callee.h"

#include "dexmlir/Dialect/HGraph/Analysis/Comparison.h"
#include "dexmlir/Dialect/HGraph/IR/SourceLines.h"
#include "dexmlir/Dialect/HGraph/Transforms/Folding.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

Block *Cloner::getCopy(unsigned index) {
  Block *&copy = blocks[index];
  if (copy)
    return copy;
  copy = builder.createBlock(nextBlock);
  const Callee::BlockInfo &info = callee->blocks[index];
  for (BlockArgument phi : info.block->getArguments())
    values[info.firstPhi + phi.getArgNumber()] =
        copy->addArgument(phi.getType(), call.getLoc());
  return copy;
}

void Cloner::moveTo(Block *block) {
  if (block == call->getBlock())
    builder.before(call);
  else
    builder.atEnd(block);
}

Value Cloner::copyOp(Operation *original, float heat) {
  OpKind kind = getOpKind(original);
  Type type =
      original->getNumResults() ? original->getResult(0).getType() : Type();
  if (kind == OpKind::Constant)
    return builder.getConstant(getKind(type), ConstantOp(original).getBits());
  bool isOutermostEnv = kind == OpKind::Env && !EnvOp(original).getInlinee();
  if (isOutermostEnv)
    operands.push_back(call.getEnv());

  Operation *copy = builder.copy(original, operands);
  if (isOutermostEnv)
    EnvOp(copy).setInlinee(callee->method);
  if (kind == OpKind::Invoke)
    newCalls.push_back({InvokeOp(copy), heat});
  if (hasFlag(copy, NoEffect)) {
    if (Value folded = foldOp(builder, copy)) {
      discard(copy);
      return folded;
    }
  }
  copiedSize += getSize(copy);
  copySourceLine(original, copy, call);

  // What the callee does not catch goes to the handler of the call.
  if (TryOp guard = getGuard(call);
      guard && hasFlag(copy, CanThrow) && !getGuard(original)) {
    Block *normal = builder.createBlock(nextBlock);
    builder.guard(normal, guard.getHandler(),
                  SmallVector<Value>(guard.getValues()));
    builder.atEnd(normal);
  }
  return type ? copy->getResult(0) : Value();
}

/// The number of the successor that the copy of a branch is sure to take.
std::optional<unsigned> Cloner::findTakenEdge(Operation *original) {
  // A skipped block might still be entered by an edge that comes later.
  if (callee->isIrreducible)
    return std::nullopt;
  if (auto table = dyn_cast<SwitchOp>(original)) {
    std::optional<int64_t> value = getConstant(operands[0]);
    if (!value)
      return std::nullopt;
    mlir::SuccessorRange targets = original->getSuccessors();
    return llvm::find(targets, getCaseTarget(table, *value)) - targets.begin();
  }
  auto branch = dyn_cast<IfOp>(original);
  if (!branch)
    return std::nullopt;
  Comparison test{branch.getCondition(), operands[0], operands[1]};
  std::optional<bool> holds = test.fold();
  // The phis of a loop do not have all their inputs yet.
  if (!holds && !callee->hasLoop && isReference(test.lhs) &&
      getConstant(test.rhs) && types.get(test.lhs).nonNull)
    holds = test.condition == Condition::NE;
  return holds ? std::optional<unsigned>(!*holds) : std::nullopt;
}

void Cloner::copyTerminator(Operation *original,
                            ArrayRef<unsigned> successors) {
  if (isa<ReturnOp>(original)) {
    returns.emplace_back(builder.getBlock(),
                         operands.empty() ? Value() : operands[0]);
    return;
  }
  if (std::optional<unsigned> edge = findTakenEdge(original)) {
    if (original->getSuccessor(*edge)->hasOneUse())
      blocks[successors[*edge]] = builder.getBlock();
    else
      builder.jump(getCopy(successors[*edge]));
    return;
  }
  SmallVector<Block *, 2> targets;
  for (unsigned successor : successors)
    targets.push_back(getCopy(successor));
  builder.copy(original, operands, targets);
  copiedSize += getSize(original);
  copySourceLine(original, &builder.getBlock()->back(), call);
}

void Cloner::copyBlock(const Callee::BlockInfo &info) {
  const unsigned *reference = callee->references.data() + info.firstReference;
  for (Operation &op : *info.block) {
    operands.clear();
    for (unsigned count = op.getNumOperands(); count; --count)
      operands.push_back(values[*reference++]);
    if (hasFlag(&op, EndsBlock))
      copyTerminator(&op, {reference, op.getNumSuccessors()});
    else
      values[getScratch(&op)] = copyOp(&op, info.heat);
  }
}

void Cloner::joinReturns() {
  Block *rest;
  Value result;
  if (returns.size() == 1) {
    std::tie(rest, result) = returns.front();
  } else {
    rest = builder.createBlock(nextBlock);
    if (call.getResult())
      result = rest->addArgument(call.getResult().getType(), call.getLoc());
    for (auto [block, value] : returns)
      builder.atEnd(block).jump(rest, ArrayRef(&value, value ? 1 : 0));
  }
  if (Block *start = call->getBlock(); rest != start) {
    rest->getOperations().splice(rest->end(), start->getOperations(),
                                 call->getIterator(), start->end());
    changed = Changed::Blocks;
  }
  changed |= result ? replaceOp(call, result) : eraseOp(call);
}

Changed Cloner::inlineCall(InvokeOp site, const Callee &body) {
  call = site;
  callee = &body;
  nextBlock = call->getBlock()->getNextNode();
  changed = Changed::Values;
  copiedSize = 0;
  returns.clear();
  newCalls.clear();
  values.resize(body.numValues);
  llvm::copy(call.getArguments(), values.begin());
  blocks.assign(body.blocks.size(), nullptr);
  blocks[0] = call->getBlock();

  for (auto [index, info] : llvm::enumerate(body.blocks)) {
    if (!blocks[index] && !body.isIrreducible)
      continue;
    moveTo(getCopy(index));
    copyBlock(info);
  }
  joinReturns();
  return changed;
}
