//===- A64Machine.cpp - Registers and constraints of ARM64 ----------------===//

#include "A64Target.h"
#include "dexmlir/Dialect/HGraph/IR/Intrinsics.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::target;
using namespace dexmlir::target::aarch64;
using regalloc::OperandRule;

/// That of AAPCS64, less the thread and scratch registers. x29 is an ordinary
/// callee-saved register.
static Convention getConvention() {
  static constexpr Register general[] = {Register(0), Register(1), Register(2),
                                         Register(3), Register(4), Register(5),
                                         Register(6), Register(7)};
  constexpr Register thread{28};
  constexpr uint64_t kX19ToX29 = 0x3ff80000, kD8ToD15 = 0xff00'00000000;
  return {
      .generalArguments = general,
      .floatArguments = kFirstEightFloats,
      .generalResult = general[0],
      .floatResult = kFirstEightFloats[0],
      .stackPointer = sp,
      .thread = thread,
      .scratch = scratch,
      .floatScratch = floatScratch,
      .callTemp = Register(8),
      .allocatable =
          ~getMask({scratch, ip0, ip1, thread, lr, sp, floatScratch}),
      .calleeSaved = (kX19ToX29 | kD8ToD15) & ~getMask(thread),
  };
}

A64Machine::A64Machine() : Machine(getConvention()) { vectorSize = 16; }

bool A64Machine::isStoredDirectly(Operation *constant) const {
  return getConstant(constant->getResult(0)) == 0;
}

bool A64Machine::isComparedDirectly(Operation *constant) const {
  Value value = constant->getResult(0);
  std::optional<int64_t> bits = getConstant(value);
  return bits && (hgraph::isFloat(value) ? !*bits : isAddend(*bits));
}

void A64Machine::constrain(Operation *op, Constraints &constraints) const {
  auto takeIf = [&](unsigned index, auto fits) {
    Value value = op->getOperand(index);
    std::optional<int64_t> bits = getConstant(value);
    if (bits && !hgraph::isFloat(value) && fits(*bits))
      constraints.operands[index] = OperandRule::Immediate;
  };
  auto isZero = [](int64_t value) { return !value; };
  auto takeCompared = [&] {
    for (unsigned index : {1, 0}) {
      Operation *constant = getConstantLike(op->getOperand(index));
      if (constant && isComparedDirectly(constant)) {
        constraints.operands[index] = OperandRule::Immediate;
        return;
      }
    }
  };

  switch (getOpKind(op)) {
  case OpKind::Sub:
    takeIf(0, isZero);
    [[fallthrough]];
  case OpKind::Add:
    return takeIf(1, isAddend);
  case OpKind::And:
  case OpKind::Or:
  case OpKind::Xor:
    return takeIf(1, [&](int64_t value) {
      return encodeBitmask(getKind(op->getResult(0)), value).has_value();
    });
  case OpKind::Shl:
  case OpKind::Shr:
  case OpKind::UShr:
  case OpKind::Ror:
    return takeIf(1, [](int64_t) { return true; });
  case OpKind::Min:
  case OpKind::Max:
    return takeIf(1, isZero);
  case OpKind::Select:
    for (unsigned index : {2, 3})
      takeIf(index, [](int64_t value) { return value >= -1 && value <= 1; });
    [[fallthrough]];
  case OpKind::Compare:
  case OpKind::If:
    return takeCompared();
  case OpKind::Intrinsic: {
    Intrinsic intrinsic = cast<IntrinsicOp>(op).getIntrinsic();
    if (intrinsic == Intrinsic::SubProduct ||
        intrinsic == Intrinsic::SubShifted)
      takeIf(0, isZero);
    return;
  }
  case OpKind::CompareAndSet:
    takeIf(2, isAddend);
    [[fallthrough]];
  case OpKind::GetAndSet:
    return takeIf(op->getNumOperands() - 1, isZero);
  default:
    return;
  }
}
