//===- SideEffects.cpp - What ops, blocks and loops touch -----------------===//

#include "dexmlir/Dialect/HGraph/Analysis/SideEffects.h"

#include "dexmlir/Dialect/HGraph/IR/Intrinsics.h"
#include "dexmlir/Dialect/HGraph/IR/Ops.h"
#include "dexmlir/Dialect/HGraph/IR/Syntax.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

// The regions' bits: first the arrays by kind, then the fields by kind and
// group.
static constexpr unsigned kNumKinds = unsigned(Kind::Void);
static constexpr unsigned kFieldGroups = 6;
static constexpr uint64_t kArrays = (uint64_t(1) << kNumKinds) - 1;

static constexpr uint64_t getArrayRegion(Kind kind) {
  return uint64_t(1) << unsigned(kind);
}

static constexpr uint64_t getFieldRegions(Kind kind, uint64_t groups) {
  return groups << (kNumKinds + unsigned(kind) * kFieldGroups);
}

Effects Effects::readingArray(Kind element) {
  return {getArrayRegion(element), 0};
}

Effects Effects::readingField(const Field &field) {
  // Neighbours fall into different groups, and so, mostly, do different
  // classes.
  size_t key = (field.offset >> getSizeLog2(field.getKind())) +
               field.owner->getDescriptor().size();
  return {getFieldRegions(field.getKind(), 1 << key % kFieldGroups), 0};
}

/// A string's or box's contents, which nothing reads before they are set.
static bool isImmutable(const Field &field) {
  const Class &owner = *field.parent;
  return field.isFinal() && owner.isFinal() && owner.origin == Origin::Core &&
         (field.name == "value" || field.name == "coder") &&
         owner.getPackage() == "java/lang";
}

Effects Effects::of(Operation *op) {
  const Effects barrier(kHeap, kHeap);
  auto ofField = [&](const FieldRef *reference, bool isWrite) {
    const Field *field = reference->resolve();
    // The collector clears a referent much as another thread would.
    if (!field || field->isVolatile() ||
        ((field->parent->flags & abi::IsReference) &&
         field->name == "referent"))
      return barrier;
    if (!isWrite && isImmutable(*field))
      return Effects();
    Effects read = readingField(*field);
    return isWrite ? Effects(0, read.reads) : read;
  };

  switch (getOpKind(op)) {
  case OpKind::FieldGet:
    return ofField(FieldGetOp(op).getField(), /*isWrite=*/false);
  case OpKind::FieldSet:
    return ofField(FieldSetOp(op).getField(), /*isWrite=*/true);
  case OpKind::ArrayGet:
    return readingArray(ArrayGetOp(op).getKind());
  case OpKind::ArraySet:
    return {0, getArrayRegion(ArraySetOp(op).getKind())};
  case OpKind::VectorGet:
    return readingArray(VectorGetOp(op).getKind());
  case OpKind::VectorSet:
    return {0, getArrayRegion(VectorSetOp(op).getKind())};
  case OpKind::FillArray:
    return {0, getArrayRegion(FillArrayOp(op).getKind())};
  case OpKind::Intrinsic: {
    if (IntrinsicOp(op).getIntrinsic() == Intrinsic::ArrayData)
      return {kAddresses, 0};
    IntrinsicEffect effect = getEffect(IntrinsicOp(op).getIntrinsic());
    return {effect >= IntrinsicEffect::ReadsArrays ? kArrays : 0,
            effect >= IntrinsicEffect::WritesArrays ? kArrays : 0};
  }
  case OpKind::UnsafeGet:
    return UnsafeGetOp(op).getOrdering() == Ordering::Plain ? Effects(kHeap, 0)
                                                            : barrier;
  case OpKind::ConstructorFence:
    return {kHeap, 0};
  case OpKind::UnsafeSet:
  case OpKind::CompareAndSet:
  case OpKind::GetAndAdd:
  case OpKind::GetAndSet:
  case OpKind::Fence:
    return barrier;
  case OpKind::ClinitCheck:
  case OpKind::MonitorEnter:
  case OpKind::MonitorExit:
  case OpKind::Invoke:
  case OpKind::InvokeResolved:
  case OpKind::Resolve:
    return {kHeap, kHeap | kAddresses};
  case OpKind::NullCheck:
  case OpKind::BoundsCheck:
  case OpKind::DivZeroCheck:
    // These collect only when they throw, and only a handler runs after that.
    return {0, getGuard(op) ? kAddresses : 0};
  default:
    return {0, hasFlag(op, HasEnv) ? kAddresses : 0};
  }
}

static void printRegions(raw_ostream &stream, StringRef verb,
                         uint64_t regions) {
  if (!regions)
    return;
  stream << ' ' << verb;
  if (regions == ~uint64_t(0) >> 1) {
    stream << " all;";
    return;
  }
  for (unsigned index = 0; index < kNumKinds; ++index) {
    auto kind = Kind(index);
    if (regions & getArrayRegion(kind))
      stream << ' ' << toText(kind) << "[]";
    if (regions & getFieldRegions(kind, (1 << kFieldGroups) - 1))
      stream << ' ' << toText(kind);
  }
  stream << ';';
}

raw_ostream &hgraph::operator<<(raw_ostream &stream, Effects effects) {
  printRegions(stream, "reads", effects.reads & Effects::kHeap);
  printRegions(stream, "writes", effects.writes & Effects::kHeap);
  if (effects.canTriggerGC())
    stream << " can trigger GC;";
  if (effects.reads & Effects::kAddresses)
    stream << " depends on no GC;";
  return effects.reads || effects.writes ? stream : stream << " none";
}

Effects SideEffects::get(Block *block) {
  Effects effects;
  for (Operation &op : *block)
    if (!hasFlag(&op, NoEffect))
      effects |= Effects::of(&op);
  return effects;
}

SideEffects::SideEffects(const ControlFlow &flow)
    : firstLoop(flow.getLoops().data()), loops(flow.getLoops().size()) {
  for (unsigned block = 0; block < flow.size(); ++block)
    if (const Loop *loop = flow.getLoop(block))
      loops[loop - firstLoop] |= get(flow.getBlock(block));
  for (const Loop &loop : llvm::reverse(flow.getLoops()))
    if (loop.parent)
      loops[loop.parent - firstLoop] |= get(loop);
}
