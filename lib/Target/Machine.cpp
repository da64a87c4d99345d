//===- Machine.cpp - The convention and the shared constraints ------------===//

#include "dexmlir/Dialect/HGraph/IR/Intrinsics.h"
#include "dexmlir/Target/Backend.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::target;
using regalloc::OperandRule;

namespace {
/// Gives each argument in turn the next register of its class, or else a slot.
class ArgumentPlacer {
public:
  ArgumentPlacer(const Convention &convention, Place::Kind slotKind)
      : general(convention.generalArguments), floats(convention.floatArguments),
        slotKind(slotKind) {}

  Place place(Value argument) {
    ArrayRef<Register> &free = isFloat(argument) ? floats : general;
    return free.empty() ? Place(slotKind, numSlots++)
                        : Place::getRegister(unsigned(free.consume_front()));
  }

private:
  ArrayRef<Register> general, floats;
  Place::Kind slotKind;
  unsigned numSlots = 0;
};
} // namespace

Machine::Machine(const Convention &convention) : convention(convention) {
  allocatable = convention.allocatable;
  calleeSaved = convention.calleeSaved;
  generalScratch = getPlace(convention.scratch);
  floatScratch = getPlace(convention.floatScratch);
}

void Machine::getParameterPlaces(MethodOp method,
                                 SmallVectorImpl<Place> &places) const {
  ArgumentPlacer placer(convention, Place::Incoming);
  for (Value parameter : method.getEntryBlock().getArguments())
    places.push_back(placer.place(parameter));
}

Place Machine::getResultPlace(Value value) const {
  return getPlace(hgraph::isFloat(value) ? convention.floatResult
                                         : convention.generalResult);
}

std::optional<abi::EntryPoint> Machine::getLeafFunction(Operation *op) const {
  using enum abi::EntryPoint;
  auto isSingle = [&] { return getKind(op->getResult(0)) == Kind::Float; };
  if (getOpKind(op) == OpKind::Rem && hgraph::isFloat(op->getResult(0)))
    return isSingle() ? FloatRemainder : DoubleRemainder;
  if (getOpKind(op) == OpKind::Count && op->getNumOperands())
    return CountReceiver;
  if (getOpKind(op) != OpKind::Intrinsic)
    return std::nullopt;
  Intrinsic intrinsic = cast<IntrinsicOp>(op).getIntrinsic();
  if (intrinsic == Intrinsic::Fma && !hasFusedMultiplyAdd())
    return isSingle() ? FloatFma : DoubleFma;
  static constexpr std::optional<abi::EntryPoint> functions[] = {
#define DEXMLIR_INTRINSIC(Name, keyword, types, effect) std::nullopt,
#define DEXMLIR_LEAF_INTRINSIC(Name, keyword, types, effect)                   \
  abi::EntryPoint::Name,
#include "dexmlir/Dialect/HGraph/IR/Intrinsics.def"
  };
  return functions[unsigned(intrinsic)];
}

void Machine::constrainCall(Operation *op, unsigned firstArgument,
                            Constraints &constraints) const {
  ArgumentPlacer placer(convention, Place::Outgoing);
  for (unsigned index :
       llvm::seq<unsigned>(firstArgument, constraints.operands.size()))
    constraints.operands[index] = placer.place(op->getOperand(index));
  if (op->getNumResults())
    constraints.result = getResultPlace(op->getResult(0));
  constraints.isCall = true;
}

/// The operands are an object, perhaps an index or offset, and perhaps values.
void Machine::constrainAccess(Operation *op, Constraints &constraints) const {
  // Small enough for a 32-bit displacement even after scaling.
  constexpr unsigned kImmediateIndexBits = 27;
  OpKind kind = getOpKind(op);
  if (getConstantLike(op->getOperand(0)))
    constraints.operands[0] = OperandRule::Immediate;
  if (constraints.operands.size() > 1 && kind != OpKind::FieldSet) {
    std::optional<int64_t> index = getConstant(op->getOperand(1));
    if (index && llvm::isUInt<kImmediateIndexBits>(*index))
      constraints.operands[1] = OperandRule::Immediate;
  }
  if (op->getNumResults() || kind == OpKind::FillArray)
    return;
  Operation *value = getConstantLike(op->getOperands().back());
  if (value && isStoredDirectly(value))
    constraints.operands.back() = OperandRule::Immediate;
}

static regalloc::Safepoint getSafepoint(Operation *op) {
  switch (getOpKind(op)) {
  case OpKind::NullCheck:
  case OpKind::BoundsCheck:
  case OpKind::DivZeroCheck:
  case OpKind::CheckCast:
  case OpKind::StoreCheck:
  case OpKind::Throw:
  case OpKind::Fail:
    return regalloc::Safepoint::WhenThrowing;
  default:
    return hasFlag(op, HasEnv) ? regalloc::Safepoint::Always
                               : regalloc::Safepoint::Never;
  }
}

/// Those at the end, which are part of the instruction.
static unsigned countConstantInputs(IntrinsicOp op) {
  using enum Intrinsic;
  Intrinsic intrinsic = op.getIntrinsic();
  if (intrinsic == ScaledAdd ||
      (intrinsic >= AddShifted && intrinsic <= SubExtended))
    return 2;
  return intrinsic == ArrayData;
}

void Machine::getConstraints(Operation *op, Constraints &constraints) const {
  constraints.safepoint = getSafepoint(op);
  MutableArrayRef<OperandRule> operands = constraints.operands;
  auto takeConstant = [&](unsigned index,
                          OperandRule otherwise = OperandRule::Register) {
    operands[index] = getConstantLike(op->getOperand(index))
                          ? OperandRule::Immediate
                          : otherwise;
  };

  switch (getOpKind(op)) {
  case OpKind::Invoke:
    return constrainCall(op, 0, constraints);
  case OpKind::InvokeResolved:
    operands[0] = getPlace(convention.callTemp);
    return constrainCall(op, 1, constraints);
  case OpKind::Return:
    if (!operands.empty())
      operands[0] = getResultPlace(op->getOperand(0));
    return;

  case OpKind::NullCheck:
  case OpKind::ClinitCheck:
    return takeConstant(0);
  case OpKind::DivZeroCheck:
  case OpKind::NewInstance:
  case OpKind::MonitorEnter:
  case OpKind::MonitorExit:
  case OpKind::Throw:
    return takeConstant(0, OperandRule::RegisterOrStack);
  case OpKind::BoundsCheck:
    for (unsigned index : {0, 1})
      if (Operation *constant = getConstantLike(op->getOperand(index)))
        if (isComparedDirectly(constant))
          operands[index] = OperandRule::Immediate;
    if (operands[1].kind == OperandRule::Register &&
        !getConstantLike(op->getOperand(1)))
      operands[1] = OperandRule::RegisterOrStack;
    return;
  case OpKind::CheckCast:
  case OpKind::StoreCheck:
  case OpKind::InstanceOf:
  case OpKind::NewArray:
    takeConstant(0);
    takeConstant(1);
    if (op->getNumResults() && !hasFlag(op, Forwards))
      constraints.makeOperandsLate();
    return;

  case OpKind::ClassOf:
  case OpKind::ArrayLength:
  case OpKind::ArrayGet:
  case OpKind::ArraySet:
  case OpKind::FillArray:
  case OpKind::FieldGet:
  case OpKind::FieldSet:
  case OpKind::UnsafeGet:
  case OpKind::UnsafeSet:
    return constrainAccess(op, constraints);
  case OpKind::CompareAndSet:
  case OpKind::GetAndAdd:
  case OpKind::GetAndSet:
    constrainAccess(op, constraints);
    return constrain(op, constraints);
  case OpKind::ConstructorFence:
  case OpKind::KeepAlive:
    operands[0] = OperandRule::Unused;
    return;

  case OpKind::Count:
    if (getLeafFunction(op))
      constrainCall(op, 0, constraints);
    return;
  case OpKind::VectorReduce:
    constraints.floatTemps = 1;
    return;
  case OpKind::VectorGet:
  case OpKind::VectorSet:
  case OpKind::VectorSplat:
  case OpKind::VectorCompute:
  case OpKind::VectorConvert:
  case OpKind::VectorEnd:
  case OpKind::SuspendCheck:
  case OpKind::Fence:
  case OpKind::Resolve:
  case OpKind::Fail:
  case OpKind::Caught:
  case OpKind::Switch:
  case OpKind::Unreachable:
    return;

  case OpKind::Intrinsic:
    if (getLeafFunction(op))
      return constrainCall(op, 0, constraints);
    if (getEffect(cast<IntrinsicOp>(op).getIntrinsic()) !=
        IntrinsicEffect::None)
      return constrainAccess(op, constraints);
    llvm::fill(operands.take_back(countConstantInputs(cast<IntrinsicOp>(op))),
               OperandRule::Immediate);
    return constrain(op, constraints);
  case OpKind::Div:
  case OpKind::Rem:
    if (getLeafFunction(op))
      return constrainCall(op, 0, constraints);
    if (isInteger(op->getResult(0)) && getConstant(op->getOperand(1))) {
      operands[0].late = true;
      operands[1] = OperandRule::Immediate;
    }
    [[fallthrough]];
  default:
    return constrain(op, constraints);
  }
}
