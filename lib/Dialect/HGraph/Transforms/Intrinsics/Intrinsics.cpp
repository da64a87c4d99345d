//===- Intrinsics.cpp - Expand calls of well-known library methods --------===//
//
// Table.cpp says which methods, and into what. A class whose only calls were
// expanded no longer needs initializing.
//
//   %c = clinit_check %Integer
//   %r = invoke static "…->rotateLeft"(%x, %n)   =>   %m = neg %n
//                                                     %r = ror %x, %m
//
//===----------------------------------------------------------------------===//

#include "Expansion.h"
#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Support/Counter.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_INTRINSICSPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numExpanded("intrinsics", "calls expanded");

namespace {
struct IntrinsicsPass : impl::IntrinsicsPassBase<IntrinsicsPass> {
  Changed run(MethodOp method) override;

  Expander getExpander(InvokeOp call);
  Changed removeInitialization(MethodOp method, const Class *library);

  /// For the library's methods that have been asked about.
  llvm::DenseMap<const Method *, Expander> known;
  SmallVector<std::pair<InvokeOp, Expander>> calls;
};
} // namespace

Expander IntrinsicsPass::getExpander(InvokeOp call) {
  const Method *callee = call.getMethod()->resolve();
  if (!callee)
    return nullptr;
  StringRef owner = callee->owner->getDescriptor();
  if (!owner.starts_with("Ljava/") && !owner.starts_with("Ljdk/") &&
      !owner.starts_with("Lsun/"))
    return nullptr;
  auto [entry, isNew] = known.try_emplace(callee);
  if (isNew && callee->parent->linked)
    entry->second = findExpander(*callee);
  Expander expander = entry->second;
  if (!expander || Expansion::isFallback(call))
    return nullptr;

  const Class *named = call.getMethod()->owner->resolve();
  if (expander == expanders::cloneArray)
    return named && named->isArray() ? expander : nullptr;
  switch (call.getKind()) {
  case InvokeKind::Static:
    return callee->isStatic() ? expander : nullptr;
  case InvokeKind::Direct:
    return callee->isStatic() ? nullptr : expander;
  case InvokeKind::Virtual:
    return named && !callee->isStatic() &&
                   (callee->isFinal() || named->isExact())
               ? expander
               : nullptr;
  case InvokeKind::Interface:
    return nullptr;
  }
  llvm_unreachable("unknown kind of call");
}

/// Whether `op` may count on an earlier check that the class is initialized.
static bool needsInitialized(Operation *op, const Class *library) {
  auto isStaticIn = [&](const auto *member) {
    return member && member->isStatic() && member->parent == library;
  };
  switch (getOpKind(op)) {
  case OpKind::Invoke: {
    const Method *callee = InvokeOp(op).getMethod()->resolve();
    return isStaticIn(callee) && !(callee->isNative() && findExpander(*callee));
  }
  case OpKind::FieldGet:
    return isStaticIn(FieldGetOp(op).getField()->resolve());
  case OpKind::FieldSet:
    return isStaticIn(FieldSetOp(op).getField()->resolve());
  case OpKind::NewInstance:
    return getKnownClass(op->getOperand(0)) == library;
  default:
    return false;
  }
}

/// No program can tell when the table's classes are initialized.
Changed IntrinsicsPass::removeInitialization(MethodOp method,
                                             const Class *library) {
  SmallVector<ClinitCheckOp> checks;
  for (Block &block : method.getBody()) {
    for (Operation &op : block) {
      if (needsInitialized(&op, library))
        return Changed::Nothing;
      if (isa<ClinitCheckOp>(op) && getKnownClass(op.getOperand(0)) == library)
        checks.emplace_back(&op);
    }
  }
  Changed changed = Changed::Nothing;
  for (ClinitCheckOp check : checks)
    changed |= replaceOp(check, check.getInput());
  return changed;
}

/// Makes Reference.get() safe to inline; see expanders::getReferent.
static Changed pinReferent(MethodOp method) {
  const MethodRef *name = method.getMethod();
  if (name->owner != method.getClassTable().getKnownTypes().reference)
    return Changed::Nothing;
  Builder builder(method);
  Changed changed = Changed::Nothing;
  for (Block &block : method.getBody()) {
    for (FieldGetOp get : block.getOps<FieldGetOp>()) {
      if (get.getField()->name != "referent")
        continue;
      builder.after(get)
          .create<FenceOp>(nullptr, {})
          .setOrdering(Ordering::Acquire);
      changed = Changed::Values;
    }
  }
  return changed;
}

Changed IntrinsicsPass::run(MethodOp method) {
  calls.clear();
  for (Block &block : method.getBody())
    for (Operation &op : block)
      if (getOpKind(&op) == OpKind::Invoke)
        if (Expander expander = getExpander(InvokeOp(&op)))
          calls.emplace_back(InvokeOp(&op), expander);

  Changed changed = pinReferent(method);
  Builder builder(method);
  SmallVector<const Class *, 4> libraries;
  // Backwards, so that splitting a block never moves an op twice.
  for (auto [call, expander] : llvm::reverse(calls)) {
    const Class *library = call.getMethod()->resolve()->parent;
    if (call.getKind() == InvokeKind::Static && library->hasInitializer &&
        !llvm::is_contained(libraries, library))
      libraries.push_back(library);
    Expansion expansion(builder, call);
    changed |= expansion.finish(expander(expansion));
    ++numExpanded;
  }
  for (const Class *library : libraries)
    changed |= removeInitialization(method, library);
  return changed;
}
