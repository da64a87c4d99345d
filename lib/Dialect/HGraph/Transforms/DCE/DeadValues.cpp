//===- DeadValues.cpp - Erase the ops and phis that nothing needs ---------===//
//
// Marks what the ops with effects need, so that dead cycles go too. There is no
// deoptimization, so an environment loses every value that it does not keep
// alive; later passes then see fewer uses.
//
//===----------------------------------------------------------------------===//

#include "DCE.h"

#include "dexmlir/Dialect/HGraph/Analysis/Boxes.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"
#include "dexmlir/Support/Counter.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numOps("dce", "ops removed");
static Counter numPhis("dce", "phis removed");

bool hgraph::isRemovable(Operation *op) {
  switch (getOpKind(op)) {
  case OpKind::ArrayGet:
    return true;
  case OpKind::FieldGet: {
    const Field *field = FieldGetOp(op).getField()->resolve();
    return field && !field->isVolatile();
  }
  case OpKind::UnsafeGet:
    return UnsafeGetOp(op).getOrdering() == Ordering::Plain;
  case OpKind::Intrinsic:
    return op->getNumResults() && getEffect(IntrinsicOp(op).getIntrinsic()) <=
                                      IntrinsicEffect::ReadsArrays;
  case OpKind::Invoke:
    return isBoxing(op) && !getGuard(op);
  default:
    return hasFlag(op, NoEffect);
  }
}

namespace {
class Sweeper {
public:
  explicit Sweeper(MethodOp method) : method(method) {}

  bool run() {
    findRoots();
    while (!pendingOps.empty() || !pendingPhis.empty()) {
      if (pendingOps.empty())
        markInputs(pendingPhis.pop_back_val());
      else
        markOperands(pendingOps.pop_back_val());
    }
    if (numUnmarked)
      sweep();
    return numUnmarked || trimmed;
  }

private:
  enum Mark : uint32_t { Dead, Live };

  void findRoots() {
    for (Block &block : method.getBody()) {
      if (!block.isEntryBlock())
        numUnmarked += block.getNumArguments();
      for (Operation &op : block) {
        bool removable = isRemovable(&op);
        getScratch(&op) = removable ? Dead : Live;
        numUnmarked += removable;
        // A phi's inputs are needed only if the phi is.
        if (!removable && getOpKind(&op) != OpKind::Goto &&
            getOpKind(&op) != OpKind::Try)
          pendingOps.push_back(&op);
      }
    }
  }

  void mark(Value value) {
    if (Operation *op = value.getDefiningOp()) {
      if (std::exchange(getScratch(op), Live) == Live)
        return;
      --numUnmarked;
      pendingOps.push_back(op);
    } else if (value.getParentBlock() != &method.getEntryBlock() &&
               livePhis.insert(value).second) {
      --numUnmarked;
      pendingPhis.push_back(cast<BlockArgument>(value));
    }
  }

  void markInputs(BlockArgument phi) {
    for (mlir::BlockOperand &edge : phi.getOwner()->getUses())
      mark(edge.getOwner()->getOperand(phi.getArgNumber()));
  }

  void markOperands(Operation *op) {
    if (getOpKind(op) == OpKind::Env && !method.getDebuggable())
      trim(EnvOp(op));
    for (OpOperand &operand : op->getOpOperands())
      mark(operand.get());
  }

  void trim(EnvOp env) {
    // Nobody can tell when a box is collected, since any may be cached.
    auto isNeedless = [&](Value value) {
      Operation *op = value.getDefiningOp();
      return !method.environmentsKeepAlive(value.getType()) ||
             (op && (isConstantLike(op) || isBoxing(op)));
    };
    if (llvm::none_of(
            env->getOpOperands().take_front(env.getRegisters().size()),
            [&](OpOperand &held) { return isNeedless(held.get()); }))
      return;
    env.killIf(isNeedless);
    trimmed = true;
  }

  void sweep() {
    unsigned numErased = 0;
    for (Block &block : method.getBody()) {
      for (Operation &op : llvm::make_early_inc_range(block)) {
        if (getScratch(&op) == Live)
          continue;
        // Its users are dead too, or feed dead phis.
        op.dropAllUses();
        discard(&op);
        ++numErased;
      }
    }
    numOps += numErased;
    if (numErased < numUnmarked)
      sweepPhis();
  }

  void sweepPhis() {
    llvm::BitVector dead;
    for (Block &block : llvm::drop_begin(method.getBody())) {
      dead.clear();
      for (BlockArgument phi : block.getArguments()) {
        dead.push_back(!livePhis.contains(phi));
        if (dead.back())
          phi.dropAllUses();
      }
      numPhis += dead.count();
      if (dead.any())
        erasePhis(&block, dead);
    }
  }

  MethodOp method;
  bool trimmed = false;
  unsigned numUnmarked = 0;
  SmallVector<Operation *, 64> pendingOps;
  SmallVector<BlockArgument, 8> pendingPhis;
  llvm::SmallDenseSet<Value, 16> livePhis;
};
} // namespace

bool hgraph::eraseDeadValues(MethodOp method) { return Sweeper(method).run(); }
