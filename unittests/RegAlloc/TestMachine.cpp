//===- TestMachine.cpp - A small and awkward target -----------------------===//

#include "TestMachine.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::regalloc;

static Place getRegister(bool isFloat, unsigned number) {
  return Place::getRegister(number +
                            (isFloat ? Place::kFirstFloatRegister : 0));
}

namespace {
/// Passes two arguments of each class in registers.
struct Convention {
  Place next(Value value) {
    unsigned &count = counts[isFloat(value)];
    return count < 2 ? getRegister(isFloat(value), ++count)
                     : Place(stack, numSlots++);
  }

  Place::Kind stack;
  std::array<unsigned, 2> counts = {};
  unsigned numSlots = 0;
};
} // namespace

TestMachine::TestMachine() {
  allocatable = 0xff | RegisterSet(0x3f) << Place::kFirstFloatRegister;
  calleeSaved = 0xe0 | RegisterSet(0x10) << Place::kFirstFloatRegister;
  generalScratch = getRegister(false, 8);
  floatScratch = getRegister(true, 8);
}

void TestMachine::getParameterPlaces(MethodOp method,
                                     SmallVectorImpl<Place> &places) const {
  Convention convention = {Place::Incoming};
  for (Value parameter : method.getEntryBlock().getArguments())
    places.push_back(convention.next(parameter));
}

void TestMachine::getConstraints(Operation *op, Constraints &needs) const {
  if (hasFlag(op, HasEnv))
    needs.safepoint =
        hasFlag(op, Forwards) ? Safepoint::WhenThrowing : Safepoint::Always;
  Convention convention = {Place::Outgoing};
  switch (getOpKind(op)) {
  case OpKind::Add:
  case OpKind::Sub:
    needs.result = ResultRule::sameAs(0);
    [[fallthrough]];
  case OpKind::If:
    needs.operands[1] = getConstant(op->getOperand(1))
                            ? OperandRule::Immediate
                            : OperandRule::RegisterOrStack;
    break;
  case OpKind::Div:
    needs.operands[0] = getRegister(false, 0);
    needs.operands[1] = OperandRule::RegisterOrStack;
    needs.operands[1].late = true;
    needs.result = getRegister(false, 2);
    needs.clobbers = toSet(0);
    break;
  case OpKind::Shl:
    needs.operands[1] = getRegister(false, 1);
    needs.result = ResultRule::sameAs(0);
    break;
  case OpKind::Xor:
    needs.clobbers = toSet(3) | toSet(5);
    break;
  case OpKind::Select:
    needs.result = ResultRule::sameAs(3);
    needs.operands[2].late = true;
    needs.floatTemps = 1;
    break;
  case OpKind::NewArray:
    needs.generalTemps = 2;
    needs.makeOperandsLate();
    break;
  case OpKind::MonitorEnter:
    needs.operands[0] = getRegister(false, 6);
    needs.makeOperandsLate();
    break;
  case OpKind::KeepAlive:
    needs.operands[0] = OperandRule::Unused;
    break;
  case OpKind::Invoke:
  case OpKind::InvokeResolved:
    needs.isCall = true;
    for (auto [rule, value] :
         llvm::drop_begin(llvm::zip(needs.operands, getInputs(op)),
                          getOpKind(op) == OpKind::InvokeResolved))
      rule = convention.next(value);
    if (op->getNumResults())
      needs.result = getRegister(isFloat(op->getResult(0)), 0);
    break;
  case OpKind::Return:
    needs.operands[0] = getRegister(false, 0);
    break;
  default:
    break;
  }
}
