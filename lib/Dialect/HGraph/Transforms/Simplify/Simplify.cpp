//===- Simplify.cpp - Apply identities, and drop needless checks ----------===//
//
// One walk in reverse post order, which learns from each test and check that it
// passes. The rules are in the other files of this folder.
//
//   %c = compare %a, %b : i64
//   if lt %c, %zero then ^less …            if lt %a, %b : i64 then ^less …
//   %t = instance_of %x, %Point       =>    %t = instance_of %x, %Point
//   if ne %t, %zero then ^point …           if ne %t, %zero then ^point …
//   ^point:                                 ^point:
//   %p = check_cast %x, %Point
//   %q = null_check %p
//   field_get %q, "LPoint;->x:I"            field_get %x, "LPoint;->x:I"
//
//===----------------------------------------------------------------------===//

#include "../Sharpening.h"
#include "Simplifier.h"

#include "dexmlir/Dialect/HGraph/Transforms/Folding.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Support/Counter.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_SIMPLIFYPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numRewrites("simplify", "rules applied");
static Counter numSuspendChecks("simplify", "suspend checks removed");

bool hgraph::hasOneUser(Value value) {
  return llvm::hasNItems(value.use_begin(), value.use_end(), 1,
                         std::not_fn(isEnvironmentUse));
}

void Simplifier::release(Value value) {
  Operation *op = value.getDefiningOp();
  // The builder remembers the constants.
  if (op && value.use_empty() && hasFlag(op, NoEffect) &&
      getOpKind(op) != OpKind::Constant)
    orphans.push_back(op);
}

void Simplifier::eraseOrphans() {
  while (!orphans.empty())
    erase(orphans.pop_back_val());
}

bool Simplifier::erase(Operation *op) {
  for (OpOperand &operand : op->getOpOperands()) {
    Value value = operand.get();
    operand.drop();
    release(value);
  }
  changed |= eraseOp(op);
  return true;
}

bool Simplifier::replace(Operation *op, Value value) {
  if (!value)
    return false;
  op->getResult(0).replaceAllUsesWith(value);
  return erase(op);
}

bool Simplifier::setOperand(Operation *op, unsigned index, Value value) {
  Value old = op->getOperand(index);
  if (value == old)
    return false;
  op->setOperand(index, value);
  release(old);
  return true;
}

/// The time between checks stays bounded if there is one on entry and one in
/// each loop.
bool Simplifier::visitSuspendCheck(Operation *op) {
  // Breakpoints are set on them.
  if (method.getDebuggable())
    return false;
  const Loop *loop = flow.getLoop(block);
  bool isCovered =
      loop ? checkedLoops.contains(loop) && flow.dominates(loop->header, block)
           : entryCheck && entryCheck->getBlock()->isEntryBlock();
  if (isCovered) {
    ++numSuspendChecks;
    return erase(op);
  }
  if (!loop && !entryCheck)
    entryCheck = op;
  else if (loop && loop->header == block)
    checkedLoops.insert(loop);
  return false;
}

bool Simplifier::visit(Operation *op) {
  OpKind kind = getOpKind(op);
  if (kind >= OpKind::Add && kind <= OpKind::Intrinsic &&
      replace(op, foldOp(builder, op)))
    return true;
  if (kind >= OpKind::Add && kind <= OpKind::Ror)
    return visitBinary(op);

  auto input = [&] { return op->getOperand(0); };
  switch (kind) {
  case OpKind::SuspendCheck:
    return visitSuspendCheck(op);
  case OpKind::Neg:
  case OpKind::Not:
  case OpKind::Abs:
  case OpKind::Bitcast:
    return replace(op, simplifyUnary(kind, input()));
  case OpKind::Convert:
    return replace(op, simplifyConversion(input(), ConvertOp(op).getKind()));
  case OpKind::Select:
    return visitSelect(SelectOp(op));
  case OpKind::NullCheck:
    return visitNullCheck(NullCheckOp(op));
  case OpKind::DivZeroCheck:
    return facts.decide({Condition::NE, input(), constant(input(), 0)}, block)
               .value_or(false) &&
           replace(op, input());
  case OpKind::ClinitCheck:
    return facts.isNeedless(ClinitCheckOp(op), block) && replace(op, input());
  case OpKind::CheckCast:
    return visitCheckCast(CheckCastOp(op));
  case OpKind::StoreCheck:
    return visitStoreCheck(StoreCheckOp(op));
  case OpKind::InstanceOf:
    return visitInstanceOf(InstanceOfOp(op));
  case OpKind::ClassOf:
    return replace(op, simplifyClassOf(input()));
  case OpKind::ArrayLength:
    return replace(op, simplifyArrayLength(input()));
  case OpKind::ArraySet:
    return visitStore(op, ArraySetOp(op).getKind());
  case OpKind::FieldGet:
    return replace(op, simplifyFieldGet(FieldGetOp(op)));
  case OpKind::FieldSet:
    return visitStore(op, FieldSetOp(op).getField()->getKind());
  case OpKind::Invoke:
    hasCalls = true;
    return isDispatched(InvokeOp(op)) &&
           sharpenCall(InvokeOp(op), getType(input()));
  case OpKind::InvokeResolved:
    hasCalls = true;
    return false;
  case OpKind::If:
    return visitIf(IfOp(op));
  case OpKind::Switch:
    return visitSwitch(SwitchOp(op));
  default:
    return false;
  }
}

Changed Simplifier::run() {
  facts.reset(method, flow);
  for (block = 0; block < flow.size(); ++block) {
    facts.learnOnEntry(block);
    Block *current = flow.getBlock(block);
    for (Operation *op = &current->front(), *previous = nullptr; op;) {
      builder.before(op);
      if (!visit(op)) {
        facts.learnFrom(op, block);
        previous = std::exchange(op, op->getNextNode());
        continue;
      }
      ++numRewrites;
      changed |= Changed::Values;
      op = previous ? previous->getNextNode() : &current->front();
      // Orphans are operands of what has been visited, so `op` is not one.
      eraseOrphans();
      previous = op->getPrevNode();
    }
  }

  // Without calls there is no recursion, so the callers' checks are enough.
  if (entryCheck && !hasCalls) {
    ++numSuspendChecks;
    erase(entryCheck);
    eraseOrphans();
  }
  return changed;
}

namespace {
struct SimplifyPass : impl::SimplifyPassBase<SimplifyPass> {
  bool dependsOnMethodAlone() const override { return true; }
  Changed run(MethodOp method) override {
    return Simplifier(method, getControlFlow(), facts, survey).run();
  }

  DominatingFacts facts;
  FieldSurvey survey;
};
} // namespace
