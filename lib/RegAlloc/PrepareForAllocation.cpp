//===- PrepareForAllocation.cpp - Remove what only the optimizer needs ----===//
//
// A check's result only pins its users below it, and most values of an
// environment are never needed. Neither should take a register.
//
//   %j = add %i, %i
//   %e = env pc 2 [v0 = %j, v1 = %a]            %e = env pc 2 [v1 = %a]
//   %1 = null_check %a at %e              =>    %1 = null_check %a at %e
//   %2 = array_length %1                        %2 = array_length %a
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Dialect/HGraph/IR/OpPool.h"
#include "dexmlir/Dialect/HGraph/Transforms/MethodPass.h"
#include "dexmlir/RegAlloc/Passes.h"

namespace dexmlir::regalloc {
#define GEN_PASS_DEF_PREPAREFORALLOCATIONPASS
#include "dexmlir/RegAlloc/Passes.h.inc"
} // namespace dexmlir::regalloc

using namespace dexmlir;
using namespace dexmlir::hgraph;

/// Takes a whole chain of checks at once, so that no use moves twice.
static void bypassChecks(Operation *check) {
  Value value = check->getResult(0), unchecked = stripChecks(value);
  while (value != unchecked) {
    Value input = value.getDefiningOp()->getOperand(0);
    std::exchange(value, input).replaceAllUsesWith(unchecked);
  }
}

/// Moves the step of `a[i++]` below the last read of the old value, so that
/// both can have one register.
static void sinkStep(Operation *step) {
  constexpr unsigned kWindow = 64;
  Value counter = step->getOperand(0);
  if (!isa<BlockArgument>(counter) || !getConstant(step->getOperand(1)))
    return;
  Operation *lastRead = nullptr, *op = step->getNextNode();
  for (unsigned left = kWindow; left--; op = op->getNextNode()) {
    if (hasFlag(op, EndsBlock) || getGuard(op) ||
        llvm::is_contained(op->getOperands(), step->getResult(0)))
      break;
    if (getOpKind(op) != OpKind::Env &&
        llvm::is_contained(op->getOperands(), counter))
      lastRead = op;
  }
  if (lastRead)
    step->moveAfter(lastRead);
}

static void prepare(MethodOp method, Operation *op, bool inLoop) {
  if (hasFlag(op, NoEffect) && op->use_empty()) {
    discard(op);
  } else if (hasFlag(op, Forwards)) {
    bypassChecks(op);
  } else if (getOpKind(op) == OpKind::Env) {
    EnvOp(op).killIf([&](Value value) {
      return !method.environmentsKeepAlive(value.getType());
    });
  } else if (inLoop && isConstantLike(op)) {
    // Only then can a register hold it all around the loop.
    op->moveBefore(&method.getEntryBlock().front());
  } else if (inLoop && getOpKind(op) == OpKind::Add) {
    sinkStep(op);
  }
}

namespace {
struct PrepareForAllocationPass
    : regalloc::impl::PrepareForAllocationPassBase<PrepareForAllocationPass> {
  bool accepts(Stage stage) const override {
    return stage == Stage::SSA || stage == Stage::Lowered;
  }

  Changed run(MethodOp method) override {
    const ControlFlow &flow = getControlFlow();
    // Users come before what they use, so whole chains of unused ops go.
    for (unsigned index = flow.size(); index--;) {
      bool inLoop = flow.getLoop(index);
      for (Operation &op :
           llvm::make_early_inc_range(llvm::reverse(*flow.getBlock(index))))
        prepare(method, &op, inLoop);
    }
    method.setStage(Stage::Lowered);
    return Changed::Values;
  }
};
} // namespace
