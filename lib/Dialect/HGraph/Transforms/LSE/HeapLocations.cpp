//===- HeapLocations.cpp - Fields and elements, and their aliases ---------===//

#include "HeapLocations.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

static std::optional<HeapLocation> ofField(Value object, const FieldRef *name) {
  HeapLocation location;
  location.field = name->resolve();
  // The collector writes to a java.lang.ref.Reference that nothing else sees.
  if (!location.field || (location.field->parent->flags & abi::IsReference))
    return std::nullopt;
  if (!location.field->isStatic())
    location.base = stripChecks(object);
  location.kind = name->getKind();
  return location;
}

static HeapLocation ofElement(Value array, Value index, Kind kind) {
  HeapLocation location;
  location.base = stripChecks(array);
  location.kind = kind;
  location.index = stripChecks(index);
  if (std::optional<int64_t> constant = getConstant(location.index)) {
    location.index = nullptr;
    location.offset = int32_t(*constant);
    return location;
  }
  Operation *sum = location.index.getDefiningOp();
  if (!isa_and_nonnull<AddOp, SubOp>(sum))
    return location;
  if (std::optional<int64_t> constant = getConstant(sum->getOperand(1))) {
    location.index = stripChecks(sum->getOperand(0));
    location.offset = int32_t(isa<AddOp>(sum) ? *constant : -*constant);
  }
  return location;
}

std::optional<HeapLocation> HeapLocation::of(Operation *op) {
  switch (getOpKind(op)) {
  case OpKind::FieldGet:
    return ofField(op->getOperand(0), FieldGetOp(op).getField());
  case OpKind::FieldSet:
    return ofField(op->getOperand(0), FieldSetOp(op).getField());
  case OpKind::ArrayGet:
    return ofElement(op->getOperand(0), op->getOperand(1),
                     ArrayGetOp(op).getKind());
  case OpKind::ArraySet:
    return ofElement(op->getOperand(0), op->getOperand(1),
                     ArraySetOp(op).getKind());
  default:
    return std::nullopt;
  }
}

bool HeapLocation::mayOverlap(const HeapLocation &other) const {
  if (field || other.field)
    return field == other.field;
  return kind == other.kind && (wholeArray || other.wholeArray ||
                                index != other.index || offset == other.offset);
}

bool hgraph::mayBeSameObject(Value lhs, Value rhs) {
  if (lhs == rhs)
    return true;
  auto isParameter = [](Value value) {
    return isa<BlockArgument>(value) && value.getParentBlock()->isEntryBlock();
  };
  if (isAllocation(lhs))
    return !isAllocation(rhs) && !isParameter(rhs);
  return !isAllocation(rhs) || !isParameter(lhs);
}

Escape::Escape(Operation *allocation) {
  SmallVector<Value, 4> names = {allocation->getResult(0)};
  while (!names.empty()) {
    for (OpOperand &use : names.pop_back_val().getUses()) {
      Operation *user = use.getOwner();
      bool isFirst = use.getOperandNumber() == 0;
      switch (getOpKind(user)) {
      case OpKind::Env:
        break;
      case OpKind::FieldGet:
      case OpKind::ArrayGet:
        loads.push_back(user);
        break;
      case OpKind::NullCheck:
        names.push_back(user->getResult(0));
        dependents.push_back(user);
        break;
      case OpKind::CheckCast:
        names.push_back(user->getResult(0));
        otherUse = user;
        break;
      case OpKind::FieldSet:
      case OpKind::ArraySet:
      case OpKind::ConstructorFence:
      case OpKind::MonitorEnter:
      case OpKind::MonitorExit:
        if (isFirst)
          dependents.push_back(user);
        else
          leak = user;
        break;
      case OpKind::ArrayLength:
      case OpKind::ClassOf:
      case OpKind::InstanceOf:
      case OpKind::StoreCheck:
      case OpKind::KeepAlive:
      case OpKind::If:
      case OpKind::Return:
        otherUse = user;
        break;
      default:
        leak = user;
        break;
      }
    }
  }
}
