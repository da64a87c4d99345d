//===- Folding.cpp - Ops and branches whose result is known ---------------===//

#include "dexmlir/Dialect/HGraph/Transforms/Folding.h"

#include "dexmlir/Dialect/HGraph/Analysis/Comparison.h"
#include "dexmlir/Dialect/HGraph/Analysis/Evaluation.h"
#include "dexmlir/Dialect/HGraph/IR/Intrinsics.h"

#include <cmath>

using namespace dexmlir;
using namespace dexmlir::hgraph;

Value hgraph::getReal(Builder &builder, Kind kind, double value) {
  return builder.getConstant(kind, getRealBits(kind, value));
}

/// The result of an integer op for which one operand is enough.
static std::optional<int64_t> absorb(OpKind kind, Value lhs, Value rhs) {
  std::optional<int64_t> left = getConstant(lhs), right = getConstant(rhs);
  auto areComplements = [&] {
    auto notLeft = lhs.getDefiningOp<NotOp>(),
         notRight = rhs.getDefiningOp<NotOp>();
    return (notLeft && notLeft.getInput() == rhs) ||
           (notRight && notRight.getInput() == lhs);
  };
  auto when = [](bool holds, int64_t result) {
    return holds ? std::optional(result) : std::nullopt;
  };
  switch (kind) {
  case OpKind::Sub:
    return when(lhs == rhs, 0);
  case OpKind::Mul:
    return when(left == 0 || right == 0, 0);
  case OpKind::Div:
    return when(left == 0, 0);
  case OpKind::Rem:
    return when(
        left == 0 || right == 1 || right == -1 || lhs == stripChecks(rhs), 0);
  case OpKind::And:
    return when(left == 0 || right == 0 || areComplements(), 0);
  case OpKind::Or:
    return when(left == -1 || right == -1 || areComplements(), -1);
  case OpKind::Xor:
    return lhs == rhs ? 0 : when(areComplements(), -1);
  case OpKind::Shl:
  case OpKind::UShr:
    return when(left == 0, 0);
  case OpKind::Shr:
  case OpKind::Ror:
    return left == 0 || left == -1 ? left : std::nullopt;
  default:
    return std::nullopt;
  }
}

static Value foldCompare(Builder &builder, CompareOp op) {
  using namespace outcome;
  Outcomes possible = getOutcomes(op.getLhs(), op.getRhs());
  if (possible & kUnordered)
    possible = (possible & ~kUnordered) |
               (op.getNanGreater() ? kBothGreater : kBothLess);
  bool less = possible & kLess, equal = possible & kEqual,
       greater = possible & kGreater;
  return less + equal + greater == 1 ? builder.getInt(greater - less) : Value();
}

static Value foldIntrinsic(Builder &builder, IntrinsicOp op) {
  if (op->getNumOperands() != 1 || !getConstant(op->getOperand(0)))
    return {};
  Value input = op->getOperand(0);
  Kind kind = getKind(input);
  llvm::APInt bits(8 * getSize(kind), *getConstant(input), /*isSigned=*/true);
  double real = getRealConstant(input).value_or(0);
  switch (op.getIntrinsic()) {
  case Intrinsic::BitCount:
    return builder.getInt(bits.popcount());
  case Intrinsic::LeadingZeros:
    return builder.getInt(bits.countl_zero());
  case Intrinsic::TrailingZeros:
    return builder.getInt(bits.countr_zero());
  case Intrinsic::ReverseBits:
    return builder.getConstant(kind, bits.reverseBits().getSExtValue());
  case Intrinsic::ReverseBytes:
    return builder.getConstant(kind, bits.byteSwap().getSExtValue());
  case Intrinsic::Sqrt:
    return getReal(builder, kind, std::sqrt(real));
  case Intrinsic::Ceil:
    return getReal(builder, kind, std::ceil(real));
  case Intrinsic::Floor:
    return getReal(builder, kind, std::floor(real));
  case Intrinsic::Rint:
    return getReal(builder, kind, std::nearbyint(real));
  default:
    return {};
  }
}

Value hgraph::foldOp(Builder &builder, Operation *op) {
  OpKind kind = getOpKind(op);
  auto input = [&] { return op->getOperand(0); };
  if (kind >= OpKind::Add && kind <= OpKind::Bitcast &&
      kind != OpKind::Compare) {
    Value last = op->getOperands().back();
    std::optional<int64_t> lhs = getConstant(input()), rhs = getConstant(last);
    std::optional<int64_t> result;
    if (lhs && rhs)
      result = evaluate(op, *lhs, *rhs);
    else if (kind <= OpKind::Ror && isInteger(last))
      result = absorb(kind, input(), last);
    return result ? builder.getConstant(getKind(op->getResult(0)), *result)
                  : Value();
  }

  switch (kind) {
  case OpKind::Compare:
    return foldCompare(builder, cast<CompareOp>(op));
  case OpKind::Select:
    if (std::optional<bool> holds = Comparison::of(op).fold())
      return op->getOperand(*holds ? 2 : 3);
    return {};
  case OpKind::Intrinsic:
    return foldIntrinsic(builder, cast<IntrinsicOp>(op));
  case OpKind::DivZeroCheck:
    return getConstant(input()).value_or(0) ? input() : Value();
  case OpKind::InstanceOf:
    return getConstant(input()) ? builder.getInt(0) : Value();
  default:
    return {};
  }
}

Block *hgraph::getCaseTarget(SwitchOp op, int64_t value) {
  ArrayRef<int32_t> keys = op.getKeys();
  const int32_t *key = llvm::lower_bound(keys, value);
  return key != keys.end() && *key == value
             ? op.getCaseTargets()[key - keys.begin()]
             : op.getDefaultTarget();
}

Block *hgraph::findKnownTarget(Operation *terminator) {
  OpKind kind = getOpKind(terminator);
  if (kind != OpKind::If && kind != OpKind::Switch)
    return nullptr;
  if (llvm::all_equal(terminator->getSuccessors()))
    return terminator->getSuccessor(0);
  if (kind == OpKind::If) {
    std::optional<bool> holds = Comparison::of(terminator).fold();
    return holds ? terminator->getSuccessor(!*holds) : nullptr;
  }
  std::optional<int64_t> value = getConstant(terminator->getOperand(0));
  return value ? getCaseTarget(cast<SwitchOp>(terminator), *value) : nullptr;
}

void hgraph::replaceByJump(Builder &builder, Operation *terminator,
                           Block *target) {
  builder.before(terminator).jump(target);
  discard(terminator);
}

bool hgraph::mergeIntoPredecessor(Block *block) {
  if (!block->hasOneUse())
    return false;
  Operation *jump = block->use_begin()->getOwner();
  Block *predecessor = jump->getBlock();
  if (getOpKind(jump) != OpKind::Goto || predecessor == block)
    return false;
  for (BlockArgument phi : block->getArguments())
    phi.replaceAllUsesWith(jump->getOperand(phi.getArgNumber()));
  discard(jump);
  predecessor->getOperations().splice(predecessor->end(),
                                      block->getOperations());
  block->erase();
  return true;
}
