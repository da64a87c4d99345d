//===- Checks.cpp - Null, bounds, class and type checks -------------------===//

#include "Generator.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::target;
using abi::EntryPoint;

//===----------------------------------------------------------------------===//
// Implicit checks
//===----------------------------------------------------------------------===//

/// The first op from `next` on that has code; with `passesCode`, the first that
/// does more than move and compute.
static Operation *skipSilentOps(Operation *next, bool passesCode) {
  for (;; next = next->getNextNode()) {
    OpKind kind = getOpKind(next);
    bool isSilent = kind == OpKind::ParallelMove ||
                    (kind >= OpKind::Add && kind <= OpKind::Select &&
                     kind != OpKind::Div && kind != OpKind::Rem);
    if (!hasNoCode(next) && !(passesCode && isSilent))
      return next;
  }
}

void Generator::emitNullCheck(Operation *op) {
  Value reference = op->getOperand(0);
  if (!getAllocation(op).getOperand(0).isRegister()) {
    if (getConstant(reference))
      callRuntime(op, {EntryPoint::ThrowNullPointer});
    return;
  }
  pendingNullCheck = {op, getHandler(op), getInput(op, 0).base};
  // Its roots and its environment hold only here.
  if (isDebuggable)
    return flushNullCheck();

  // A handler needs the registers as they are now. Without one, nothing can
  // tell that the check came after some moves.
  Operation *next = nullptr;
  if (pendingNullCheck.handler == Label::None)
    next = skipSilentOps(op->getNextNode(), /*passesCode=*/true);
  else if (Block *normal = getGuard(op).getNormal(); isNext(normal))
    next = skipSilentOps(&normal->front(), /*passesCode=*/false);
  if (!isa_and_nonnull<ClassOfOp, ArrayLengthOp, FieldGetOp, FieldSetOp,
                       InvokeOp>(next) ||
      next->getOperand(0) != reference ||
      !getAllocation(next).getOperand(0).isRegister())
    return flushNullCheck();
  pendingNullCheck.reference = getInput(next, 0).base;
}

void Generator::absorbNullCheck(Operand &memory) {
  if (!pendingNullCheck.op)
    return;
  if (memory.value >= abi::kNullGuardSize)
    return flushNullCheck();
  addFaultSafepoint(std::exchange(pendingNullCheck.op, nullptr),
                    pendingNullCheck.handler, memory);
}

void Generator::flushNullCheck() {
  if (!pendingNullCheck.op)
    return;
  Operand header = at(pendingNullCheck.reference);
  absorbNullCheck(header);
  masm.comment("null check");
  masm.probe(header);
}

void Generator::emitSuspendCheck(Operation *op) {
  Operand page = getThreadField(abi::kPollOffset);
  addFaultSafepoint(op, Label::None, page);
  masm.comment("suspend check");
  masm.probe(page);
}

//===----------------------------------------------------------------------===//
// Explicit checks
//===----------------------------------------------------------------------===//

void Generator::emitBoundsCheck(Operation *op) {
  Operand index = getInput(op, 0), length = getInput(op, 1);
  if (index.isNumber() && length.isNumber() &&
      uint32_t(index.value) < uint32_t(length.value))
    return;
  masm.branch(
      {Condition::UGE, Kind::Int, index, length},
      addThrowingPath(op, {EntryPoint::ThrowArrayIndex, index, length}));
}

void Generator::emitDivZeroCheck(Operation *op) {
  Operand divisor = getInput(op, 0);
  if (divisor.isNumber() && divisor.value)
    return;
  masm.branch({Condition::EQ, getKind(op->getOperand(0)), divisor, imm(0)},
              addThrowingPath(op, {EntryPoint::ThrowDivideByZero}));
}

void Generator::emitClinitCheck(Operation *op) {
  Operand target = getInput(op, 0);
  RuntimeCall call = {EntryPoint::InitializeClass, target};
  // The stub makes the same test.
  if (isRare)
    return callRuntime(op, call);
  Label done = masm.createLabel();
  masm.branchAcquiring({Condition::NE, Kind::Byte,
                        at(target, offsetof(abi::Class, state)),
                        imm(unsigned(abi::ClassState::Initialized))},
                       addSlowPath(op, call, done));
  masm.bind(done);
}

void Generator::emitResolve(ResolveOp op) {
  hgraph::Symbol name = op.getSymbol();
  Label slot = masm.getLabel(symbols::Slot{op.getKind(), op.getReferrer(),
                                           name.type, name.field, name.method});
  Register result = getResult(op);
  RuntimeCall call = {EntryPoint::Resolve, slot, {}, result};
  // An app has many, for the classes that it lacks; and the stub is quick.
  if (isRare || !flow->getLoop(currentBlock))
    return callRuntime(op, call);
  Label done = masm.createLabel();
  masm.load(Kind::Int, result, at(slot, offsetof(abi::Slot, value)),
            Ordering::Acquire);
  masm.branch({Condition::EQ, Kind::Int, result, imm(0)},
              addSlowPath(op, call, done));
  masm.bind(done);
}

//===----------------------------------------------------------------------===//
// Type tests
//===----------------------------------------------------------------------===//

void Generator::skipIfNull(const Operand &object, Label target) {
  if (object.isRegister())
    masm.branch({Condition::EQ, Kind::Reference, object, imm(0)}, target);
  else if (object.isNumber())
    masm.jump(target);
}

/// The op's operands are an object, which is not null here, and a class.
Generator::TypeTest Generator::beginTypeTest(Operation *op, Label ifPassed) {
  auto equal = [](const Operand &lhs, const Operand &rhs) {
    return Comparison{Condition::EQ, Kind::Reference, lhs, rhs};
  };
  Operand actual = at(getInput(op, 0), offsetof(abi::Object, type));
  Operand target = getInput(op, 1);
  const Class *known = getKnownClass(op->getOperand(1));
  if (known && known->isExact())
    return {equal(actual, target), true};

  masm.move(Kind::Reference, scratch, actual);
  if (known && known->isArray() && known->component->isObject())
    return {{Condition::EQ, Kind::Byte,
             at(scratch, offsetof(abi::Class, elementKind)),
             imm(unsigned(Kind::Reference))},
            true};
  if (known && !known->isInterface() && !known->isArray() &&
      known->depth < abi::kDisplaySize)
    return {equal(at(scratch, offsetof(abi::Class, display))
                      .indexed(imm(known->depth), 2),
                  target),
            true};
  if (!known || !known->isInterface())
    masm.branch(equal(scratch, target), ifPassed);
  return {equal(at(scratch, offsetof(abi::Class, lastSupertype)), target),
          false};
}

void Generator::emitCheckCast(CheckCastOp op) {
  Label done = masm.createLabel();
  Operand object = getInput(op, 0);
  if (!op.getNonNull())
    skipIfNull(object, done);
  TypeTest test = beginTypeTest(op, done);
  RuntimeCall call = {EntryPoint::CheckCast, scratch, getInput(op, 1)};
  if (!test.passes.lhs.reads(scratch))
    call.first = test.passes.lhs;
  masm.branch(test.passes.negated(),
              addSlowPath(op, call, test.isConclusive ? Label::None : done));
  masm.bind(done);
}

void Generator::branchOnInstanceOf(InstanceOfOp op, Label ifTrue,
                                   Label ifFalse) {
  if (!op.getNonNull())
    skipIfNull(getInput(op, 0), ifFalse);
  TypeTest test = beginTypeTest(op, ifTrue);
  if (test.isConclusive)
    return branchTo(test.passes, ifTrue, ifFalse);
  masm.branch(test.passes.negated(),
              addSlowPath(op, {EntryPoint::IsSubtype, scratch, getInput(op, 1)},
                          ifTrue, ifFalse));
  jumpTo(ifTrue);
}

void Generator::emitInstanceOf(InstanceOfOp op) {
  if (fusesWithTest(op) && getOpKind(*op->user_begin()) == OpKind::If) {
    foldedOp = op;
    return;
  }
  Register result = getResult(op);
  Label passed = masm.createLabel(), done = masm.createLabel();
  if (!op.getNonNull()) {
    masm.move(Kind::Int, result, imm(0));
    skipIfNull(getInput(op, 0), done);
  }
  TypeTest test = beginTypeTest(op, passed);
  if (test.isConclusive) {
    masm.select(test.passes, Kind::Int, result, imm(1), imm(0));
  } else {
    RuntimeCall call = {EntryPoint::IsSubtype, scratch, getInput(op, 1),
                        result};
    masm.branch(test.passes.negated(), addSlowPath(op, call, done));
    masm.bind(passed);
    masm.move(Kind::Int, result, imm(1));
  }
  masm.bind(done);
}

void Generator::emitStoreCheck(Operation *op) {
  Operand value = getInput(op, 1);
  Operand valueClass = at(value, offsetof(abi::Object, type));
  Label done = masm.createLabel();
  skipIfNull(value, done);
  masm.move(Kind::Reference, scratch,
            at(getInput(op, 0), offsetof(abi::Object, type)));
  masm.move(Kind::Reference, scratch,
            at(scratch, offsetof(abi::Class, component)));
  // Of the reference types, only Object has no superclass.
  masm.branch({Condition::EQ, Kind::Reference,
               at(scratch, offsetof(abi::Class, superclass)), imm(0)},
              done);
  masm.branch(
      {Condition::NE, Kind::Reference, valueClass, scratch},
      addSlowPath(op, {EntryPoint::CheckStore, valueClass, scratch}, done));
  masm.bind(done);
}
