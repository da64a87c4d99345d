//===- Verify.cpp - The rules that ODS cannot declare ---------------------===//
//
// A verifier runs as text is parsed, before the class table is filled, so none
// resolves a name.
//
//===----------------------------------------------------------------------===//

#include "CustomDirectives.h"
#include "Vectors.h"
#include "dexmlir/Dialect/HGraph/IR/Ops.h"
#include "mlir/IR/Dominance.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

static LogicalResult verifyHolds(Operation *op, Value value, Kind kind) {
  Type actual = value ? value.getType() : Type();
  if (actual == getTypeOf(op->getContext(), kind))
    return success();
  return op->emitOpError("needs a value of kind ") << toText(kind);
}

static LogicalResult verifyCondition(Operation *op, Condition condition,
                                     Value lhs) {
  if (isReference(lhs) && condition > Condition::NE)
    return op->emitOpError("can compare references only with eq or ne");
  return success();
}

/// The generic syntax can leave a method's name empty.
static LogicalResult verifySignature(Operation *op, MethodName method,
                                     bool isStatic, mlir::TypeRange types) {
  if (!method)
    return op->emitOpError("needs a method");
  if (!llvm::equal(types, getArgumentTypes(op->getContext(), method, isStatic)))
    return op->emitOpError("has arguments that do not fit ")
           << (isStatic ? "the static method " : "the instance method ")
           << method->str();
  return success();
}

static LogicalResult verifyField(Operation *op, FieldName field, Value value) {
  return field ? verifyHolds(op, value, field->getKind())
               : op->emitOpError("needs a field");
}

LogicalResult ConstantOp::verify() {
  Kind kind = getKind(getResult());
  bool fits = kind == Kind::Reference
                  ? getBits() == 0
                  : isWide(kind) || llvm::isInt<32>(getBits());
  return fits ? success() : emitOpError("has bits that its type cannot hold");
}

LogicalResult ConvertOp::verify() {
  if (getKind() == Kind::Boolean ||
      (getKind() < Kind::Int && !isInteger(getInput())))
    return emitOpError("cannot convert ")
           << getInput().getType() << " to " << toText(getKind());
  return verifyHolds(*this, getResult(), getKind());
}

LogicalResult BitcastOp::verify() {
  if (isFloat(getInput()) == isFloat(getResult()) ||
      isWide(getKind(getInput())) != isWide(getKind(getResult())))
    return emitOpError("needs an integer and a float of the same width");
  return success();
}

LogicalResult SelectOp::verify() {
  return verifyCondition(*this, getCondition(), getLhs());
}
static LogicalResult verifyWeights(Operation *op) {
  SmallVector<int32_t, 2> weights = getWeights(op);
  if (!weights.empty() &&
      (weights.size() != op->getNumSuccessors() ||
       *llvm::min_element(weights) < 0 || *llvm::max_element(weights) == 0))
    return op->emitOpError(
        "needs a weight for each successor, none negative and not all zero");
  return success();
}

LogicalResult CountOp::verify() {
  return getMethod() ? success() : emitOpError("needs a method");
}

LogicalResult IfOp::verify() {
  if (failed(verifyWeights(*this)))
    return failure();
  return verifyCondition(*this, getCondition(), getLhs());
}
LogicalResult ArrayGetOp::verify() {
  return verifyHolds(*this, getResult(), getKind());
}
LogicalResult ArraySetOp::verify() {
  return verifyHolds(*this, getValue(), getKind());
}
LogicalResult UnsafeGetOp::verify() {
  return verifyHolds(*this, getResult(), getKind());
}
LogicalResult UnsafeSetOp::verify() {
  return verifyHolds(*this, getValue(), getKind());
}
LogicalResult FieldGetOp::verify() {
  return verifyField(*this, getField(), getResult());
}
LogicalResult FieldSetOp::verify() {
  return verifyField(*this, getField(), getValue());
}

LogicalResult FillArrayOp::verify() {
  if (getKind() >= Kind::Reference ||
      getData().bytes.size() % getSize(getKind()))
    return emitOpError("needs whole elements of a primitive type");
  return success();
}

LogicalResult InvokeOp::verify() {
  if (failed(verifySignature(*this, getMethod(),
                             getKind() == InvokeKind::Static,
                             getArguments().getTypes())))
    return failure();
  return verifyHolds(*this, getResult(),
                     getMethod()->prototype->result->getKind());
}

LogicalResult ResolveOp::verify() {
  Symbol symbol = getSymbol();
  bool fits = getKind() <= abi::SlotKind::CatchClass    ? !!symbol.type
              : getKind() <= abi::SlotKind::StaticField ? !!symbol.field
                                                        : !!symbol.method;
  if (!fits || !getReferrer())
    return emitOpError("names no ") << toText(getKind());
  return verifyHolds(*this, getResult(), getValueKind(getKind()));
}

LogicalResult EnvOp::verify() {
  if (getInputs().size() != getRegisters().size() + (getInlinee() ? 1 : 0) ||
      !llvm::all_of(getValues().getTypes(), isJavaValue) ||
      (getInlinee() && !getCaller()))
    return emitOpError("needs a value for each register, then the caller's "
                       "environment if it is inlined");
  return success();
}

LogicalResult SwitchOp::verify() {
  if (getKeys().size() != getCaseTargets().size())
    return emitOpError("needs one key for each case");
  if (!llvm::is_sorted(getKeys(), std::less_equal()))
    return emitOpError("needs ascending keys");
  return verifyWeights(*this);
}

LogicalResult ReturnOp::verify() {
  auto method = dyn_cast<MethodOp>((*this)->getParentOp());
  if (!method || !method.getMethod())
    return emitOpError("must be in a method");
  return verifyHolds(*this, getValue(),
                     method.getMethod()->prototype->result->getKind());
}

LogicalResult TryOp::verify() {
  if (!getNormal()->getSinglePredecessor())
    return emitOpError("must be its normal successor's only predecessor");
  return success();
}

namespace {
/// The rules that relate the ops of a method to each other.
class BodyVerifier {
public:
  explicit BodyVerifier(MethodOp method)
      : method(method), stage(method.getStage()) {}

  LogicalResult verify() {
    // No header may be read before all ops are known to have one.
    for (Block &block : method.getBody())
      for (Operation &op : block)
        if (!op.hasTrait<HasHeader>())
          return op.emitOpError("cannot be in a method");
    for (Block &block : method.getBody()) {
      if (!llvm::all_of(block.getArgumentTypes(), [](Type type) {
            return isJavaValue(type) || isLanes(type);
          }))
        return block.front().emitError(
            "a phi must be a number, a reference or a vector");
      if (failed(verifyHandler(block)) || failed(verifyVectorLives(block)))
        return failure();
      for (Operation &op : block)
        if (failed(verifyPlacement(&op)))
          return failure();
    }
    return success();
  }

private:
  LogicalResult verifyHandler(Block &block) {
    // The allocator puts landing blocks between a site and its handler.
    if (stage == Stage::Allocated)
      return success();
    bool catches = isa<CaughtOp>(block.front());
    if (catches && block.isEntryBlock())
      return block.front().emitOpError("must begin a handler");
    for (mlir::BlockOperand &edge : block.getUses()) {
      bool exceptional =
          isa<TryOp>(edge.getOwner()) && edge.getOperandNumber() == 1;
      if (exceptional && !catches)
        return edge.getOwner()->emitOpError(
            "needs a handler that begins with 'hgraph.caught'");
      if (!exceptional && catches)
        return edge.getOwner()->emitOpError(
            "reaches a handler without an exception");
    }
    return success();
  }

  LogicalResult verifyPlacement(Operation *op) {
    if (stage != Stage::Allocated && !getAllocation(op).empty())
      return op->emitOpError("has places, but the method is not allocated");
    switch (getOpKind(op)) {
    case OpKind::Local:
      if (stage != Stage::Locals || !op->getBlock()->isEntryBlock())
        return op->emitOpError(
            "must be in the entry block of a method marked 'locals'");
      return success();
    case OpKind::LoadClass:
      return cast<LoadClassOp>(op).getJavaType()
                 ? success()
                 : op->emitOpError("needs a type");
    case OpKind::ParallelMove:
      if (stage != Stage::Allocated)
        return op->emitOpError("must be in a method marked 'allocated'");
      return success();
    case OpKind::Caught:
      if (stage != Stage::Allocated && op->getPrevNode())
        return op->emitOpError("must begin a handler");
      return success();
    case OpKind::Throw:
    case OpKind::Fail:
      if (!isa<TryOp, UnreachableOp>(op->getNextNode()))
        return op->emitOpError(
            "must be followed by 'hgraph.unreachable' or 'hgraph.try'");
      return success();
    case OpKind::Try:
      return verifyGuard(cast<TryOp>(op));
    default:
      return success();
    }
  }

  LogicalResult verifyGuard(TryOp guard) {
    Operation *guarded = guard->getPrevNode();
    if (!guarded || !hasFlag(guarded, CanThrow))
      return guard.emitOpError("must follow an op that can throw");
    for (Operation *user : guarded->getUsers())
      if (!dominance.dominates(guard.getNormal(), user->getBlock()))
        return user->emitOpError(
            "uses the result of an op that may have thrown");
    return success();
  }

  MethodOp method;
  Stage stage;
  mlir::DominanceInfo dominance;
};
} // namespace

LogicalResult MethodOp::verifyRegions() {
  if (failed(verifySignature(*this, getMethod(), isStatic(),
                             getEntryBlock().getArgumentTypes())))
    return failure();
  return BodyVerifier(*this).verify();
}
