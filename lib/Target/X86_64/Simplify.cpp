//===- Simplify.cpp - Shape the IR for x86-64's instructions --------------===//
//
// Joins sums into one lea, and a mask with its complement into one andn. It
// also moves a load or an index's offset right before its only user, where the
// code generator makes it part of that instruction.
//
//   %x = field_get %p, "…->x:I"
//   %s = shl %i, 2                      %t = intrinsic scaled_add(%n, %i, 2, 5)
//   %u = add %n, %s               =>    %x = field_get %p, "…->x:I"
//   %t = add %u, 5                      %r = xor %t, %x
//   %r = xor %x, %t
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Dialect/HGraph/Analysis/SideEffects.h"
#include "dexmlir/Support/Counter.h"
#include "dexmlir/Target/Joining.h"
#include "dexmlir/Target/X86_64/Passes.h"

namespace dexmlir::target::x86 {
#define GEN_PASS_DEF_SIMPLIFYPASS
#include "dexmlir/Target/X86_64/Passes.h.inc"
} // namespace dexmlir::target::x86

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::target;

static Counter numMoved("x86-simplify", "ops moved to their users");

namespace {
/// `base + (index << shift) + offset`
struct Address {
  /// Adds an operand of `user`, and tells whether the sum still fits the form.
  bool add(Operation *user, unsigned operand, unsigned depth);

  Value base, index;
  int64_t shift = 0, offset = 0;
  /// The ops that it stands for, users first.
  SmallVector<Operation *, 4> parts;
};
} // namespace

bool Address::add(Operation *user, unsigned operand, unsigned depth) {
  constexpr unsigned kOffsetBits = 30, kLargestShift = 3;
  Value value = user->getOperand(operand);
  if (std::optional<int64_t> number = getConstant(value))
    return llvm::isInt<kOffsetBits>(*number) && !std::exchange(offset, *number);

  Operation *part = getOwnOperand(user, operand);
  if (depth && is(part, OpKind::Add)) {
    parts.push_back(part);
    return add(part, 0, depth - 1) && add(part, 1, depth - 1);
  }
  if (is(part, OpKind::Shl) && !shift && !(base && index)) {
    uint64_t distance = getConstant(part->getOperand(1)).value_or(0);
    if (distance >= 1 && distance <= kLargestShift) {
      parts.push_back(part);
      base = base ? base : index;
      index = part->getOperand(0);
      shift = distance;
      return true;
    }
  }
  return !std::exchange(base ? index : base, value);
}

static bool formLea(Builder &builder, Operation *op) {
  for (unsigned depth : {1, 0}) {
    Address sum;
    if (!sum.add(op, 0, depth) || !sum.add(op, 1, depth) || !sum.base ||
        !sum.index || sum.parts.empty())
      continue;
    join(builder, op, Intrinsic::ScaledAdd,
         {sum.base, sum.index, builder.getInt(sum.shift),
          builder.getConstant(getKind(sum.base), sum.offset)},
         sum.parts);
    return true;
  }
  return false;
}

static bool isPlainLoad(Operation *op) {
  if (is(op, OpKind::FieldGet))
    return !Effects::of(op).writesHeap();
  return is(op, OpKind::ArrayGet) || is(op, OpKind::ArrayLength) ||
         is(op, OpKind::ClassOf);
}

/// Whether `op` is apart from `user`, with only a few harmless ops between.
static bool canMoveDown(Operation *op, Operation *user) {
  constexpr unsigned kFarthest = 8;
  // A load right after its null check does that check for nothing.
  if (is(op->getPrevNode(), OpKind::NullCheck) || !op->getPrevNode())
    return false;
  Operation *next = op->getNextNode();
  for (unsigned steps = 0; steps < kFarthest; ++steps) {
    if (next == user)
      return steps;
    if (!hasFlag(next, NoEffect) && !isPlainLoad(next))
      return false;
    next = next->getNextNode();
  }
  return false;
}

/// The operand that can become part of the op's instruction, or null.
static Operation *findFoldable(Operation *op) {
  OpKind kind = getOpKind(op);
  if (kind == OpKind::ArrayGet || kind == OpKind::ArraySet ||
      kind == OpKind::UnsafeGet || kind == OpKind::UnsafeSet) {
    Operation *index = getOwnOperand(op, 1);
    return is(index, OpKind::Add) && getConstant(index->getOperand(1))
               ? index
               : nullptr;
  }
  bool compares = kind == OpKind::If || kind == OpKind::Select;
  if (!compares && (kind < OpKind::Add || kind > OpKind::Xor))
    return nullptr;
  if (Operation *rhs = getOwnOperand(op, 1); isPlainLoad(rhs))
    return rhs;
  Operation *lhs = getOwnOperand(op, 0);
  if (compares && is(lhs, OpKind::And))
    return lhs;
  return (compares || hasFlag(op, Commutes)) && isPlainLoad(lhs) ? lhs
                                                                 : nullptr;
}

static bool gatherOperand(Operation *op) {
  Operation *operand = findFoldable(op);
  if (!operand)
    return false;
  // Two-address arithmetic writes over its first operand, which is no load.
  bool swaps = hasFlag(op, Commutes) &&
               op->getOperand(0) == operand->getResult(0) &&
               !getConstant(op->getOperand(1));
  if (swaps)
    op->setOperands({op->getOperand(1), op->getOperand(0)});
  if (!canMoveDown(operand, op))
    return swaps;
  operand->moveBefore(op);
  ++numMoved;
  return true;
}

namespace {
struct SimplifyPass : target::x86::impl::SimplifyPassBase<SimplifyPass> {
  using Base::Base;

  Changed run(MethodOp method) override {
    return joinBackwards(method, [&](Builder &builder, Operation *op) {
      return (is(op, OpKind::Add) && isInteger(op->getResult(0)) &&
              formLea(builder, op)) ||
             (is(op, OpKind::And) && bmi &&
              joinComplement(builder, op, Intrinsic::AndNot)) ||
             gatherOperand(op);
    });
  }
};
} // namespace
