//===- Callee.cpp - Method bodies that are ready to be inlined ------------===//

#include "Callee.h"

#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Support/Counter.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numLoaded("inline", "callees loaded");

void hgraph::estimateHeat(const ControlFlow &flow,
                          SmallVectorImpl<Heat> &heat) {
  heat.assign(flow.size(), {});
  auto isCold = [&](unsigned block) { return heat[block].isCold; };
  for (unsigned index = flow.size(); index--;) {
    Operation *end = &flow.getBlock(index)->back();
    ArrayRef<unsigned> successors = flow.getSuccessors(index);
    if (getOpKind(end) == OpKind::Try)
      successors = successors.take_front();
    heat[index] = {uint8_t(std::min(flow.getLoopDepth(index), 255U)),
                   getOpKind(end) != OpKind::Return &&
                       llvm::all_of(successors, isCold)};
  }
  for (unsigned index = 1; index < flow.size(); ++index)
    heat[index].isCold |=
        getOpKind(&flow.getBlock(index)->front()) == OpKind::Caught ||
        llvm::all_of(flow.getPredecessors(index), [&](unsigned source) {
          return source >= index || isCold(source);
        });
}

unsigned hgraph::getSize(Operation *op) {
  switch (getOpKind(op)) {
  case OpKind::Env:
  case OpKind::SuspendCheck:
  case OpKind::Constant:
  case OpKind::LoadClass:
  case OpKind::NullCheck:
  case OpKind::ArrayLength:
  case OpKind::ConstructorFence:
  case OpKind::Goto:
  case OpKind::Try:
  case OpKind::Return:
  case OpKind::Unreachable:
    return 0;
  case OpKind::NewInstance:
  case OpKind::NewArray:
  case OpKind::Invoke:
  case OpKind::InvokeResolved:
    return kCallSize;
  case OpKind::Switch:
    return 2 * op->getNumSuccessors();
  default:
    return 2;
  }
}

CalleeCache::CalleeCache(MLIRContext *context, const CalleeSource &source)
    : load(source.createLoader()),
      optimizer(context, MethodOp::getOperationName()) {
  optimizer.enableVerifier(false);
  optimizer.addPass(createBuildSSAPass());
  optimizer.addPass(createSimplifyPass());
  optimizer.addPass(createDCEPass());
}

static void number(Callee &callee) {
  ControlFlow flow(*callee.body);
  SmallVector<Heat, 16> heat;
  estimateHeat(flow, heat);
  callee.hasLoop = !flow.getLoops().empty();
  callee.isIrreducible = flow.hasIrreducibleLoop();

  // A value is numbered before its uses, which it dominates.
  auto getNumber = [&](Value value) {
    auto phi = dyn_cast<BlockArgument>(value);
    return phi ? callee.blocks[flow.getIndex(phi.getOwner())].firstPhi +
                     phi.getArgNumber()
               : getScratch(value.getDefiningOp());
  };
  for (auto [index, block] : llvm::enumerate(flow.getBlocks())) {
    callee.blocks.push_back({block, callee.numValues,
                             unsigned(callee.references.size()), heat[index]});
    callee.numValues += block->getNumArguments();
    for (Operation &op : *block) {
      getScratch(&op) = callee.numValues++;
      for (Value operand : op.getOperands())
        callee.references.push_back(getNumber(operand));
      callee.size += getSize(&op);
      if (heat[index].isCold)
        continue;
      callee.hotSize += getSize(&op);
      callee.numHotCalls += isa<InvokeOp, InvokeResolvedOp>(op);
    }
    llvm::append_range(callee.references, flow.getSuccessors(index));
    callee.returns |= isa<ReturnOp>(block->back());
  }
}

/// The caller's check is enough.
static void eraseEntryCheck(MethodOp body) {
  auto checks = body.getEntryBlock().getOps<SuspendCheckOp>();
  if (checks.empty())
    return;
  EnvOp env = getEnv(*checks.begin());
  (*checks.begin()).erase();
  if (env->use_empty())
    env.erase();
}

const Callee *CalleeCache::get(const Method *method) {
  auto [entry, isNew] = callees.try_emplace(method);
  if (!isNew)
    return entry->second.get();

  ++numLoaded;
  mlir::OwningOpRef<MethodOp> body = load(method);
  if (!body || body->getStage() > Stage::SSA ||
      body->isStatic() != method->isStatic())
    return nullptr;
  // Its callers are not debuggable, so nobody would see its registers.
  body->setDebuggable(false);
  if (failed(optimizer.run(*body)))
    return nullptr;
  eraseEntryCheck(*body);

  entry->second = std::make_unique<Callee>();
  Callee &callee = *entry->second;
  callee.method = method;
  callee.body = std::move(body);
  number(callee);
  return &callee;
}
