//===- Callee.cpp - Method bodies that are ready to be inlined ------------===//

#include "Callee.h"
#include "../Sharpening.h"

#include "dexmlir/Dialect/HGraph/Transforms/Extensions.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Support/Counter.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numLoaded("inline", "callees loaded");

/// In all the bodies that a cache holds. Each takes about 250 bytes.
static constexpr size_t kMostLoadedValues = 24'000;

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

CalleeCache::CalleeCache(MLIRContext *context, const CalleeSource &source,
                         bool fusesConcatenation)
    : source(source), fusesConcatenation(fusesConcatenation),
      load(source.createLoader()),
      optimizer(context, MethodOp::getOperationName()) {
  optimizer.enableVerifier(false);
  optimizer.addPass(createBuildSSAPass({.trimEnvironments = true}));
  addExtensions(ExtensionPoint::AfterSSA, optimizer);
  optimizer.addPass(createIntrinsicsPass());
  if (fusesConcatenation)
    optimizer.addPass(createFuseConcatenationPass());
  optimizer.addPass(createSimplifyPass());
  optimizer.addPass(createDCEPass());
}

static ParameterUses findUses(Value parameter) {
  ParameterUses uses;
  unsigned numEscapes = 0;
  SmallVector<Value, 4> aliases = {parameter};
  while (!aliases.empty()) {
    for (OpOperand &use : aliases.pop_back_val().getUses()) {
      Operation *user = use.getOwner();
      OpKind kind = getOpKind(user);
      bool isFirst = use.getOperandNumber() == 0;
      if (isFirst && hasFlag(user, Forwards))
        aliases.push_back(user->getResult(0));
      uses.foldsIfConstant |=
          kind == OpKind::If || kind == OpKind::Switch ||
          (!isFirst && (kind == OpKind::Div || kind == OpKind::Rem));
      uses.sharpensIfExact |=
          isFirst && (kind == OpKind::InstanceOf ||
                      (kind == OpKind::Invoke && isDispatched(InvokeOp(user))));
      bool isAccess =
          isFirst && (kind == OpKind::FieldGet || kind == OpKind::FieldSet);
      uses.staysLocal |= isAccess;
      // One call may be inlined in turn, as that of a superclass's constructor.
      if (kind == OpKind::Invoke)
        ++numEscapes;
      else if (!isAccess &&
               (kind == OpKind::FieldSet || kind == OpKind::ArraySet))
        numEscapes += 2;
    }
  }
  uses.staysLocal &= numEscapes <= 1;
  return uses;
}

static void describe(Callee &callee) {
  ControlFlow flow(*callee.body);
  BlockFrequency frequency;
  frequency.compute(flow, BlockFrequency::Calls::Ordinary);
  for (Value parameter : callee.body->getEntryBlock().getArguments())
    callee.parameters.push_back(findUses(parameter));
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
    float heat = getHeat(frequency, index);
    callee.blocks.push_back(
        {block, callee.numValues, unsigned(callee.references.size()), heat});
    callee.numValues += block->getNumArguments();
    for (Operation &op : *block) {
      getScratch(&op) = callee.numValues++;
      for (Value operand : op.getOperands())
        callee.references.push_back(getNumber(operand));
      callee.size += getSize(&op);
      callee.hotSize += heat ? getSize(&op) : 0;
      if (isa<InvokeOp, InvokeResolvedOp>(op))
        callee.calls += std::min(heat, 1.0F);
    }
    llvm::append_range(callee.references, flow.getSuccessors(index));
    if (auto end = dyn_cast<ReturnOp>(block->back())) {
      callee.returns = true;
      callee.returnsNewObject |=
          end.getValue() && end.getValue().getDefiningOp<NewInstanceOp>();
    }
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

std::shared_ptr<CalleeCache> CalleeCache::getShared(MLIRContext *context,
                                                    const CalleeSource &source,
                                                    bool fusesConcatenation) {
  thread_local std::weak_ptr<CalleeCache> latest;
  std::shared_ptr<CalleeCache> cache = latest.lock();
  if (!cache || &cache->source != &source ||
      cache->fusesConcatenation != fusesConcatenation)
    latest = cache =
        std::make_shared<CalleeCache>(context, source, fusesConcatenation);
  return cache;
}

/// A body that is in use gets a second chance.
void CalleeCache::dropOldBodies() {
  while (loadedSize > kMostLoadedValues) {
    Callee &callee = *loaded.front();
    loaded.pop_front();
    if (std::exchange(callee.isInUse, false)) {
      loaded.push_back(&callee);
      continue;
    }
    loadedSize -= callee.numValues;
    discard(std::move(callee.body));
    std::exchange(callee.blocks, {});
    std::exchange(callee.references, {});
  }
}

bool CalleeCache::fill(Callee &callee) {
  ++numLoaded;
  dropOldBodies();
  const Method *method = callee.method;
  mlir::OwningOpRef<MethodOp> body = load(method);
  if (!body || body->getStage() > Stage::SSA ||
      body->isStatic() != method->isStatic())
    return false;
  // Its callers are not debuggable, so nobody would see its registers.
  body->setDebuggable(false);
  if (failed(optimizer.run(*body)))
    return false;
  eraseEntryCheck(*body);

  callee = {};
  callee.method = method;
  callee.body = std::move(body);
  describe(callee);
  loaded.push_back(&callee);
  loadedSize += callee.numValues;
  return true;
}

const Callee *CalleeCache::get(const Method *method) {
  auto [entry, isNew] = callees.try_emplace(method);
  if (isNew) {
    entry->second = std::make_unique<Callee>();
    entry->second->method = method;
    if (!fill(*entry->second))
      entry->second.reset();
  }
  return entry->second.get();
}

void CalleeCache::loadBody(const Callee &described) {
  auto &callee = const_cast<Callee &>(described);
  if (!callee.body && !fill(callee))
    llvm::reportFatalInternalError("a callee could be loaded only once");
  callee.isInUse = true;
}
