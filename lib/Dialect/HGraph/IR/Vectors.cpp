//===- Vectors.cpp - Vector types, and the verifiers of their ops ---------===//

#include "Vectors.h"

#include "dexmlir/Dialect/HGraph/IR/Intrinsics.h"
#include "dexmlir/Dialect/HGraph/IR/Syntax.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

Kind hgraph::getLaneKind(mlir::VectorType type) {
  Type lane = type.getElementType();
  if (lane.isSignlessInteger(8))
    return Kind::Byte;
  return lane.isSignlessInteger(16) ? Kind::Short : getKind(lane);
}

bool hgraph::isLanes(Type type) {
  auto vector = dyn_cast<mlir::VectorType>(type);
  return vector && vector.getRank() == 1 && !vector.isScalable() &&
         getLaneKind(vector) < Kind::Reference &&
         vector.getNumElements() <= 32 &&
         llvm::is_contained({4, 8, 16, 32}, vector.getNumElements() *
                                                getSize(getLaneKind(vector)));
}

bool hgraph::appliesTo(LaneOperator op, Kind lane) {
  using enum LaneOperator;
  switch (op) {
  case Mul:
    return lane != Kind::Byte && lane != Kind::Long;
  case Div:
    return lane >= Kind::Float;
  case Min:
  case Max:
  case Shr:
    return lane == Kind::Int;
  case Shl:
  case UShr:
  case Equal:
  case Greater:
    return lane == Kind::Int || lane == Kind::Long;
  default:
    return true;
  }
}

static LogicalResult verifyElements(Operation *op, Kind kind, Value vector) {
  if (toLaneKind(kind) == getLaneKind(vector))
    return success();
  return op->emitOpError("needs lanes as wide as a ") << toText(kind);
}

LogicalResult VectorGetOp::verify() {
  return verifyElements(*this, getKind(), getResult());
}

LogicalResult VectorSetOp::verify() {
  return verifyElements(*this, getKind(), getValue());
}

LogicalResult VectorSplatOp::verify() {
  if (std::max(getLaneKind(getResult()), Kind::Int) == getKind(getInput()))
    return success();
  return emitOpError("needs a number of the lanes' kind");
}

static LogicalResult verifyOperator(Operation *op, LaneOperator which) {
  Kind lane = getLaneKind(op->getOperand(0));
  if (appliesTo(which, lane))
    return success();
  return op->emitOpError("cannot apply ")
         << toText(which) << " to lanes of " << toText(lane);
}

LogicalResult VectorComputeOp::verify() {
  return verifyOperator(*this, getLaneOperator());
}

LogicalResult VectorConvertOp::verify() {
  Kind from = getLaneKind(getInput()), to = getLaneKind(getResult());
  bool isResized = (from >= Kind::Float) == (to >= Kind::Float) &&
                   std::abs(int(getSizeLog2(from)) - int(getSizeLog2(to))) == 1;
  bool widensIntegers = from < to && to <= Kind::Long;
  if ((isResized || (from == Kind::Int && to >= Kind::Float)) &&
      (widensIntegers || !getIsUnsigned()) &&
      getInput().getType().getShape() == getType().getShape())
    return success();
  return emitOpError("cannot convert ")
         << getInput().getType() << " to " << getType();
}

LogicalResult VectorReduceOp::verify() {
  using enum LaneOperator;
  if (getLaneKind(getInput()) != getKind(getResult()) ||
      !llvm::is_contained({Add, Mul, And, Or, Xor, Min, Max},
                          getLaneOperator()))
    return emitOpError(
        "needs an operator that commutes, and a result of the lanes' kind");
  return verifyOperator(*this, getLaneOperator());
}

static bool damagesVectors(Operation *op) {
  return hasFlag(op, HasEnv) ||
         isa<VectorEndOp, InstanceOfOp, CountOp, RemOp>(op) ||
         (isa<IntrinsicOp>(op) && isLeafCall(IntrinsicOp(op).getIntrinsic()));
}

/// Looks backwards from a use, along every path to the definition.
static Operation *findDamage(Value vector, Operation *user) {
  llvm::SmallPtrSet<Block *, 4> seen;
  SmallVector<Operation *> pending = {user};
  while (!pending.empty()) {
    Block *block = pending.back()->getBlock();
    Operation *op = pending.pop_back_val();
    for (; op && op != vector.getDefiningOp(); op = op->getPrevNode())
      if (damagesVectors(op))
        return op;
    if (!op && block != vector.getParentBlock())
      for (Block *source : block->getPredecessors())
        if (seen.insert(source).second)
          pending.push_back(&source->back());
  }
  return nullptr;
}

LogicalResult hgraph::verifyVectorLives(Block &block) {
  for (Operation &user : block)
    for (Value input : user.getOperands())
      if (Operation *op = isVector(input) ? findDamage(input, &user) : nullptr)
        return op->emitOpError("cannot have a vector live across it");
  return success();
}
