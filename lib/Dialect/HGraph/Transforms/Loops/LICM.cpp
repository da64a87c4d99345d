//===- LICM.cpp - Loop-invariant code motion ------------------------------===//
//
// Moves to the preheader each op whose inputs and memory the loop does not
// change, inner loops first.
//
//     goto ^loop                           %b = null_check %a at %first
//   ^loop(%i):                             %n = array_length %b
//     %b = null_check %a at %e       =>    goto ^loop
//     %n = array_length %b               ^loop(%i):
//     if lt %i, %n                         if lt %i, %n
//
// A check moves only if it is the first thing that the loop does, so exceptions
// keep their order. An op that the first iteration might not reach moves only
// if it is harmless in the preheader.
//
//===----------------------------------------------------------------------===//

#include "../OpIteration.h"
#include "LoopUtils.h"
#include "dexmlir/Dialect/HGraph/Analysis/DominatingFacts.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Dialect/HGraph/Transforms/Remarks.h"
#include "dexmlir/Support/Counter.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_LICMPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numOps("licm", "ops hoisted");
static Counter numChecks("licm", "checks hoisted");
static Counter numKept("licm", "invariant ops kept in their loop");
static Counter numSkipped("licm", "loops without a preheader");

static bool isMovable(Operation *op) {
  return (hasFlag(op, NoEffect) && !isa<EnvOp>(op)) || hasFlag(op, Forwards) ||
         isa<FieldGetOp, ArrayGetOp, IntrinsicOp, StoreCheckOp, ResolveOp>(op);
}

namespace {
class LICMPass : public impl::LICMPassBase<LICMPass> {
  Changed run(MethodOp method) override;
  void hoistFromLoop();
  /// Why the op must stay; nothing if it can move.
  StringRef findObstacle(Operation *op, Effects effects);
  bool isHarmlessInPreheader(Operation *op);
  ReferenceType getTypeInPreheader(Value reference);
  Value copyForFirstIteration(EnvOp env);

  bool isInside(Value value) const {
    return loop->contains(flow->getIndex(value.getParentBlock()));
  }

  const ControlFlow *flow = nullptr;
  const Loop *loop = nullptr;
  GotoOp entry;
  Effects loopEffects;
  /// Whether entering the loop gets to the current op with nothing to show.
  bool comesFirst = false;
  bool passedLoad = false;
  DominatingFacts facts;
  bool knowsFacts = false;
  Changed changed = Changed::Nothing;
};
} // namespace

ReferenceType LICMPass::getTypeInPreheader(Value reference) {
  if (!std::exchange(knowsFacts, true)) {
    facts.reset(getOperation(), *flow);
    facts.learnAll();
  }
  return facts.getType(reference, flow->getIndex(entry->getBlock()));
}

bool LICMPass::isHarmlessInPreheader(Operation *op) {
  auto readsSafely = [&] {
    ReferenceType object = getTypeInPreheader(op->getOperand(0));
    return object.nonNull && readsWithinType(op, object);
  };
  switch (getOpKind(op)) {
  case OpKind::Div:
  case OpKind::Rem: {
    Value divisor = op->getOperand(1);
    return isFloat(divisor) || getConstant(divisor).value_or(0) != 0 ||
           divisor.getDefiningOp<DivZeroCheckOp>();
  }
  case OpKind::InstanceOf:
    return !InstanceOfOp(op).getNonNull() || readsSafely();
  case OpKind::ArrayGet:
    return isCheckedIndex(ArrayGetOp(op)) && readsSafely();
  case OpKind::ArrayLength:
  case OpKind::ClassOf:
  case OpKind::FieldGet:
    return readsSafely();
  case OpKind::Intrinsic:
    return llvm::none_of(op->getOperands(), isReference);
  default:
    return true;
  }
}

StringRef LICMPass::findObstacle(Operation *op, Effects effects) {
  if (!hasFlag(op, CanThrow)) {
    if (effects.writesHeap())
      return "it synchronizes or writes";
    if (effects.dependsOn(loopEffects))
      return "the loop may write what it reads";
    return comesFirst || isHarmlessInPreheader(op)
               ? ""
               : "it might fault where the loop does not reach it";
  }
  if (!comesFirst || (passedLoad && effects.writesHeap()))
    return "it can throw, and is not the first thing that the loop does";
  return getGuard(op) ? "its handler may need the loop's values" : "";
}

/// The pc stays, so stack traces do; each phi becomes its initial value.
Value LICMPass::copyForFirstIteration(EnvOp env) {
  if (!isInside(env))
    return env;
  Value caller =
      env.getCaller() ? copyForFirstIteration(env.getCaller()) : Value();
  auto copy = cast<EnvOp>(mlir::OpBuilder(entry).clone(*env));
  if (caller)
    copy.setCaller(env.getInlinee(), caller);
  for (OpOperand &use : copy->getOpOperands()) {
    auto phi = dyn_cast<BlockArgument>(use.get());
    if (phi && phi.getOwner() == entry.getTarget())
      use.set(entry.getValues()[phi.getArgNumber()]);
  }
  copy.killIf([&](Value value) { return isInside(value); });
  return copy;
}

void LICMPass::hoistFromLoop() {
  comesFirst = true;
  passedLoad = false;
  for (unsigned index = loop->header; index < loop->end; ++index) {
    // What an inner loop could do without is in its preheader by now.
    if (flow->getLoop(index) != loop &&
        getLoopEntry(*flow, *flow->getLoop(index))) {
      comesFirst = false;
      continue;
    }
    Block *block = flow->getBlock(index);
    for (Operation *op : BodyOps(block)) {
      Effects effects = Effects::of(op);
      if (isMovable(op) &&
          llvm::none_of(getInputs(op), [&](Value v) { return isInside(v); })) {
        StringRef obstacle = findObstacle(op, effects);
        if (obstacle.empty()) {
          if (EnvOp env = getEnv(op))
            op->getOpOperands().back().set(copyForFirstIteration(env));
          op->moveBefore(entry);
          ++(hasFlag(op, CanThrow) ? numChecks : numOps);
          changed |= Changed::Values;
          continue;
        }
        ++numKept;
        remarkMissed("licm", op, obstacle);
      }
      comesFirst &= !hasFlag(op, CanThrow) && !effects.writesHeap();
      passedLoad |= effects.readsHeap();
    }
    comesFirst &= isa<GotoOp>(block->back()) &&
                  flow->getSuccessors(index).front() == index + 1;
  }
}

Changed LICMPass::run(MethodOp method) {
  if (method.getBody().hasOneBlock() || getControlFlow().getLoops().empty())
    return Changed::Nothing;
  Changed preheaders = createPreheaders(method, getControlFlow());
  invalidate(preheaders);
  flow = &getControlFlow();
  const SideEffects &effects = getAnalysis<SideEffects>();
  knowsFacts = false;
  changed = preheaders;
  for (const Loop &current : llvm::reverse(flow->getLoops())) {
    loop = &current;
    loopEffects = effects.get(current);
    entry = getLoopEntry(*flow, current);
    if (entry) {
      hoistFromLoop();
      continue;
    }
    ++numSkipped;
    remarkMissed("licm", &flow->getBlock(current.header)->front(),
                 current.irreducible ? "the loop has several entries"
                                     : "a handler heads the loop");
  }
  return changed;
}
