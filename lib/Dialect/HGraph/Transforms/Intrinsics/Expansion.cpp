//===- Expansion.cpp - Builds the ops that replace a call -----------------===//

#include "Expansion.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

Value Expansion::compute(OpKind kind, Value lhs, int64_t rhs) {
  bool isShift = kind >= OpKind::Shl && kind <= OpKind::Ror;
  return compute(kind, lhs, isShift ? builder.getInt(rhs) : constant(lhs, rhs));
}

Value Expansion::intrinsic(Intrinsic which, Kind result, ValueRange inputs) {
  auto op = builder.create<IntrinsicOp>(builder.getType(result),
                                        SmallVector<Value>(inputs));
  op.setIntrinsic(which);
  return op.getResult();
}

Value Expansion::unsafeGet(Kind kind, Value base, Value offset,
                           Ordering ordering) {
  auto get = builder.create<UnsafeGetOp>(builder.getType(kind), {base, offset});
  get.setKind(kind);
  get.setOrdering(ordering);
  return get;
}

/// Leaves the call and its guard alone in a block that nothing leads to yet.
void Expansion::splitAroundCall() {
  if (merge)
    return;
  Block *start = call->getBlock();
  TryOp guard = getGuard(call);
  merge = guard ? guard.getNormal() : start->splitBlock(call->getNextNode());
  callBlock = start->splitBlock(call);
  if (Value result = call.getResult())
    result.replaceAllUsesWith(
        merge->addArgument(result.getType(), call.getLoc()));
  builder.atEnd(start);
}

Block *Expansion::createBlock() {
  splitAroundCall();
  return builder.createBlock(callBlock);
}

void Expansion::branchIf(Condition condition, Value lhs, Value rhs,
                         Block *target) {
  Block *next = createBlock();
  builder.branch(condition, lhs, rhs, target, next);
  builder.atEnd(next);
}

void Expansion::throwIf(Condition condition, Value lhs, Value rhs) {
  splitAroundCall();
  fallback = true;
  branchIf(condition, lhs, rhs, callBlock);
}

void Expansion::fallBackIf(Condition condition, Value lhs, Value rhs) {
  fallbackReturns = true;
  throwIf(condition, lhs, rhs);
  setWeights(*builder.getBlock()->getUsers().begin(), {1, kUsualWeight});
}

void Expansion::yield(Value result) {
  splitAroundCall();
  builder.jump(merge, result ? ArrayRef(result) : ArrayRef<Value>());
}

void Expansion::returnIf(Condition condition, Value lhs, Value rhs,
                         Value result) {
  Block *exit = createBlock();
  branchIf(condition, lhs, rhs, exit);
  Block *next = builder.getBlock();
  builder.atEnd(exit);
  yield(result);
  builder.atEnd(next);
}

Value Expansion::mayThrow(OpKind kind, ArrayRef<Value> inputs) {
  TryOp guard = dyn_cast_or_null<TryOp>(call->getNextNode());
  Block *normal = guard ? createBlock() : nullptr;
  SmallVector<Value> operands(inputs);
  operands.push_back(call.getEnv());
  Operation *op =
      builder.create(kind, builder.getType(Kind::Reference), operands);
  if (guard) {
    builder.guard(normal, guard.getHandler(),
                  SmallVector<Value>(guard.getValues()));
    builder.atEnd(normal);
  }
  return op->getResult(0);
}

Changed Expansion::finish(Value result) {
  if (!merge)
    return result ? replaceOp(call, result) : eraseOp(call);
  yield(result);
  if (!fallback) {
    callBlock->erase();
    return Changed::Blocks;
  }

  builder.atEnd(callBlock);
  if (auto guard = dyn_cast_or_null<TryOp>(call->getNextNode())) {
    Block *normal = builder.createBlock(callBlock->getNextNode());
    guard->setSuccessor(normal, 0);
    builder.atEnd(normal);
  }
  if (fallbackReturns)
    yield(call.getResult());
  else
    builder.create(OpKind::Unreachable, nullptr, {});
  return Changed::Blocks;
}

bool Expansion::isFallback(InvokeOp call) {
  TryOp guard = getGuard(call);
  if (isa<UnreachableOp>(guard ? &guard.getNormal()->front()
                               : call->getNextNode()))
    return true;
  Block *before = call->getBlock()->getSinglePredecessor();
  auto branch = before ? dyn_cast<IfOp>(before->back()) : IfOp();
  auto attempt =
      branch ? branch.getLhs().getDefiningOp<IntrinsicOp>() : IntrinsicOp();
  return attempt && branch.getTrueTarget() == call->getBlock() &&
         llvm::equal(attempt.getInputs(), call.getArguments());
}
