//===- Sharpening.cpp - The cheapest way to reach a callee or class -------===//
//
// A call with one possible target becomes direct, and a class that is sure to
// be initialized is reached by its address alone.
//
//   %c = clinit_check %Square                %c = clinit_check %Square
//   %s = new_instance %c                     %s = new_instance %c
//   invoke virtual "LShape;->area"(%s)  =>   invoke direct "LSquare;->area"(%s)
//   %d = clinit_check %Square
//   field_get %d, "LSquare;->count"          field_get %Square, "…->count"
//
//===----------------------------------------------------------------------===//

#include "Sharpening.h"

#include "dexmlir/Classes/ClassHierarchy.h"
#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Dialect/HGraph/Analysis/DominatingFacts.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"
#include "dexmlir/Support/Counter.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_SHARPENINGPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numDirect("sharpening", "calls made direct");
static Counter numVirtual("sharpening", "interface calls made virtual");
static Counter numInitialized("sharpening", "initialization checks removed");

static const Method *findOnlyTarget(const Method *method,
                                    ReferenceType receiver) {
  if (method->isFinal() || !method->isVirtual())
    return method;
  if (receiver.exact)
    return receiver.bound->selectMethod(method);
  const ClassHierarchy *hierarchy = method->owner->getTable().getHierarchy();
  return hierarchy ? hierarchy->findUniqueImplementation(receiver.bound, method)
                   : nullptr;
}

/// The method of a class through whose vtable entry `method` is reached.
static const Method *findImplementingMethod(const Class *cls,
                                            const Method *method) {
  uint16_t index =
      cls->isInterface() ? abi::kNoVtableIndex : cls->findVtableIndex(method);
  if (index == abi::kNoVtableIndex)
    return nullptr;
  const Method *entry = cls->vtable[index];
  return entry && entry->vtableIndex == index && entry->isPublic() ? entry
                                                                   : nullptr;
}

bool hgraph::sharpenCall(InvokeOp call, ReferenceType receiver) {
  const Class *owner = call.getMethod()->owner->resolve();
  const Method *method = call.getMethod()->resolve();
  if (!owner || !method || method->isStatic())
    return false;
  if (!receiver.bound || !receiver.bound->isSubtypeOf(owner)) {
    // The call must throw if the receiver does not implement the interface.
    if (owner->isInterface())
      return false;
    receiver = ReferenceType::instanceOf(owner);
  }

  const Method *target = findOnlyTarget(method, receiver);
  bool isDirect = target && !target->isAbstract();
  if (!isDirect && call.getKind() == InvokeKind::Interface)
    target = findImplementingMethod(receiver.bound, method);
  else if (!isDirect)
    target = nullptr;
  if (!target)
    return false;
  ++(isDirect ? numDirect : numVirtual);
  call.setKind(isDirect ? InvokeKind::Direct : InvokeKind::Virtual);
  call.setMethod(target);
  return true;
}

namespace {
struct SharpeningPass : impl::SharpeningPassBase<SharpeningPass> {
  Changed run(MethodOp method) override {
    const ControlFlow &flow = getControlFlow();
    facts.reset(method, flow);
    Changed changed = Changed::Nothing;
    SmallVector<ClinitCheckOp> needless;
    for (auto [index, block] : llvm::enumerate(flow.getBlocks())) {

      for (Operation &op : *block) {
        OpKind kind = getOpKind(&op);
        if (kind == OpKind::Invoke && isDispatched(InvokeOp(&op)) &&
            sharpenCall(InvokeOp(&op), facts.getType(op.getOperand(0), index)))
          changed = Changed::Values;
        // The simplifier, which follows, learns from all else.
        if (kind != OpKind::ClinitCheck)
          continue;
        if (facts.isNeedless(ClinitCheckOp(&op), index))
          needless.push_back(ClinitCheckOp(&op));
        else
          facts.learnFrom(&op, index);
      }
    }
    numInitialized += needless.size();
    for (ClinitCheckOp check : needless)
      changed |= replaceOp(check, check.getInput());
    return changed;
  }

  DominatingFacts facts;
};
} // namespace
