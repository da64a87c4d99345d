//===- Control.cpp - Branches and calls -----------------------------------===//

#include "Generator.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::target;

//===----------------------------------------------------------------------===//
// Branches
//===----------------------------------------------------------------------===//

void Generator::jumpTo(Label target) {
  if (target != fallThrough)
    masm.jump(target);
}

void Generator::branchTo(const Comparison &comparison, Label ifTrue,
                         Label ifFalse) {
  // If neither is next, the earlier one is the likelier: it continues a loop.
  if (ifTrue == fallThrough || (ifFalse != fallThrough && ifFalse < ifTrue)) {
    masm.branch(comparison.negated(), ifFalse);
    return jumpTo(ifTrue);
  }
  masm.branch(comparison, ifTrue);
  jumpTo(ifFalse);
}

/// Whether `op` compares its first operand for equality with zero.
static bool testsForZero(Operation *op) {
  Condition condition;
  if (getOpKind(op) == OpKind::If)
    condition = cast<IfOp>(op).getCondition();
  else if (getOpKind(op) == OpKind::Select)
    condition = cast<SelectOp>(op).getCondition();
  else
    return false;
  return (condition == Condition::EQ || condition == Condition::NE) &&
         getConstant(op->getOperand(1)) == 0;
}

/// Whether the result only decides the branch or select that comes next.
bool Generator::fusesWithTest(Operation *op) const {
  Operation *user = getImmediateUser(op);
  return user && testsForZero(user) && user->getOperand(0) == op->getResult(0);
}

Comparison Generator::getComparison(Operation *op, Condition condition) {
  Kind kind = getKind(op->getOperand(0));
  if (foldedOp && getOpKind(foldedOp) == OpKind::And)
    return {condition, kind, getInput(foldedOp, 0), getInput(foldedOp, 1),
            /*masks=*/true};
  if (foldedOp && abi::getSize(foldedLoad.kind) == 1)
    kind = Kind::Byte;
  return {condition, kind, getInput(op, 0), getInput(op, 1)};
}

void Generator::emitIf(IfOp op) {
  Label ifTrue = getSuccessor(0), ifFalse = getSuccessor(1);
  if (!foldedOp || getOpKind(foldedOp) != OpKind::InstanceOf)
    return branchTo(getComparison(op, op.getCondition()), ifTrue, ifFalse);
  if (op.getCondition() == Condition::EQ)
    std::swap(ifTrue, ifFalse);
  branchOnInstanceOf(cast<InstanceOfOp>(foldedOp), ifTrue, ifFalse);
}

static constexpr size_t kSmallestTable = 5;

static bool suitsTable(ArrayRef<int32_t> keys) {
  constexpr size_t kMostEntriesPerKey = 4;
  return keys.size() >= kSmallestTable &&
         uint64_t(int64_t(keys.back()) - keys.front()) <
             keys.size() * kMostEntriesPerKey;
}

/// Whether a loop had better repeat the block than jump to it. That gives each
/// case of an interpreter its own dispatch.
bool Generator::isWorthCopying(unsigned block) {
  constexpr unsigned kLongestChain = 3, kLargestTail = 3, kLargestDispatch = 12;
  const Loop *loop = flow->getLoop(block);
  if (isRare || isDebuggable || layout[currentBlock].isAside ||
      layout[block].isAside || numCopies == kLongestChain || !loop ||
      !loop->contains(currentBlock) || block == currentBlock)
    return false;
  Operation *end = &flow->getBlock(block)->back();
  if (auto dispatch = dyn_cast<SwitchOp>(end))
    return layout[block].size <= kLargestDispatch &&
           suitsTable(dispatch.getKeys());
  // Of the tests, only a copy of the loop's own saves a jump.
  bool goesOn = isa<GotoOp>(end) ||
                (isa<IfOp>(end) &&
                 !loop->contains(std::max(flow->getSuccessors(block)[0],
                                          flow->getSuccessors(block)[1])));
  return goesOn && layout[block].size <= kLargestTail &&
         !layout[block].makesCalls;
}

void Generator::emitGoto() {
  unsigned target = layout[flow->getSuccessors(currentBlock)[0]].destination;
  if (getLabel(target) == fallThrough || !isWorthCopying(target))
    return jumpTo(getLabel(target));
  ++numCopies;
  markedObject = {};
  emitOps(target);
}

Label Generator::getJumpTable(ArrayRef<int32_t> keys,
                              ArrayRef<unsigned> targets, int64_t first) {
  Label &table = jumpTables[keys.data()];
  if (table != Label::None)
    return table;
  SmallVector<Label, 64> entries(keys.back() - first + 1, getSuccessor(0));
  for (auto [key, target] : llvm::zip_equal(keys, targets))
    entries[key - first] = getLabel(target);
  return table = masm.getTable(entries);
}

/// Bisects the keys until they are few, or dense enough for a table.
void Generator::emitCases(Register value, ArrayRef<int32_t> keys,
                          ArrayRef<unsigned> targets, bool isLast) {
  Label otherwise = getSuccessor(0);
  if (keys.size() < kSmallestTable) {
    for (auto [key, target] : llvm::zip_equal(keys, targets)) {
      Comparison matches = {Condition::EQ, Kind::Int, value, imm(key)};
      if (isLast && &key == &keys.back())
        return branchTo(matches, getLabel(target), otherwise);
      masm.branch(matches, getLabel(target));
    }
    return isLast ? jumpTo(otherwise) : masm.jump(otherwise);
  }

  if (!suitsTable(keys)) {
    size_t half = keys.size() / 2;
    Label upper = masm.createLabel();
    masm.branch({Condition::GE, Kind::Int, value, imm(keys[half])}, upper);
    emitCases(value, keys.take_front(half), targets.take_front(half), false);
    masm.bind(upper);
    return emitCases(value, keys.drop_front(half), targets.drop_front(half),
                     isLast);
  }

  // Starting at zero saves a subtraction.
  int64_t first = keys.front() == 1 ? 0 : keys.front();
  if (first) {
    masm.compute(OpKind::Sub, Kind::Int, scratch, value, imm(first));
    value = scratch;
  }
  masm.branch({Condition::UGE, Kind::Int, value, imm(keys.back() - first + 1)},
              otherwise);
  masm.move(Kind::Int, scratch,
            at(getJumpTable(keys, targets, first)).indexed(value, 2));
  masm.jumpFar(scratch);
}

void Generator::emitSwitch(SwitchOp op) {
  emitCases(getInput(op, 0).getRegister(), op.getKeys(),
            flow->getSuccessors(currentBlock).drop_front(), /*isLast=*/true);
}

void Generator::emitReturn() {
  // Beside a long epilogue, a jump to it costs little.
  constexpr int kMostRepeatedRestores = 2;
  if (epilogue != Label::None &&
      std::popcount(frame.savedRegisters) > kMostRepeatedRestores)
    return masm.jump(epilogue);
  epilogue = masm.here();
  masm.leaveFrame(frame);
}

//===----------------------------------------------------------------------===//
// Calls
//===----------------------------------------------------------------------===//

void Generator::callBySelector(const Method *selector) {
  constexpr abi::EntryPoint kEntry = abi::EntryPoint::InvokeSelector;
  if (isRare || !flow->getLoop(currentBlock))
    return masm.call(
        masm.getLabel(symbols::Shim{.entry = kEntry, .method = selector}));
  masm.move(Kind::Int, scratch, masm.getLabel(symbols::MethodData{selector}));
  masm.call(masm.getLabel(kEntry));
}

/// Tries the first entry of the class's cache in line. Each such call is then
/// predicted on its own.
void Generator::callThroughCache(Register receiver, Label selector) {
  Register code = convention.callTemp;
  Operand header = at(receiver, offsetof(abi::Object, type));
  absorbNullCheck(header);
  masm.move(Kind::Reference, code, header);
  masm.move(Kind::Long, scratch, at(code, offsetof(abi::Class, dispatchCache)));
  masm.move(Kind::Int, code, selector);
  masm.compute(OpKind::And, Kind::Int, code, code, scratch);
  masm.compute(OpKind::UShr, Kind::Long, scratch, scratch, imm(32));
  masm.compute(OpKind::Add, Kind::Int, code, code, scratch);
  masm.move(Kind::Long, code,
            at(masm.getLabel(symbols::DispatchTables())).indexed(code));
  masm.move(Kind::Int, scratch, selector);
  Label call = masm.createLabel();
  masm.branch({Condition::NE, Kind::Int, code, scratch}, masm.outOfLine([=,
                                                                         this] {
    masm.move(Kind::Int, code, masm.getLabel(abi::EntryPoint::InvokeSelector));
    masm.jump(call);
  }));
  masm.compute(OpKind::UShr, Kind::Long, code, code, imm(32));
  masm.bind(call);
  masm.call(code);
}

void Generator::emitInvoke(InvokeOp op) {
  const MethodRef *name = op.getMethod();
  const Method *callee = name->resolve();
  if (!callee) {
    flushNullCheck();
    return reportUnresolved(op, name->str());
  }

  bool isDispatched =
      callee->isVirtual() && (op.getKind() == InvokeKind::Virtual ||
                              op.getKind() == InvokeKind::Interface);
  uint16_t vtableIndex = abi::kNoVtableIndex;
  if (const Class *owner = isDispatched ? name->owner->resolve() : nullptr)
    vtableIndex = owner->isInterface() ? callee->vtableIndex
                                       : owner->findVtableIndex(callee);

  if (vtableIndex != abi::kNoVtableIndex) {
    Operand header = at(getInput(op, 0), offsetof(abi::Object, type));
    absorbNullCheck(header);
    masm.move(Kind::Reference, convention.callTemp, header);
    masm.call(at(convention.callTemp, abi::getVtableOffset(vtableIndex)));
  } else if (isDispatched && op.getHot()) {
    callThroughCache(getInput(op, 0).getRegister(),
                     masm.getLabel(symbols::MethodData{callee}));
  } else {
    flushNullCheck();
    if (isDispatched)
      callBySelector(callee);
    else
      masm.call(masm.getLabel(symbols::Code{callee}));
  }
  addCallSafepoint(op, getHandler(op));
}

void Generator::emitInvokeResolved(InvokeResolvedOp op) {
  Register method = convention.callTemp;
  if (op.getKind() == InvokeKind::Virtual ||
      op.getKind() == InvokeKind::Interface) {
    masm.move(Kind::Int, scratch, method);
    masm.call(masm.getLabel(abi::EntryPoint::InvokeSelector));
  } else {
    masm.move(Kind::Int, method, at(method, offsetof(abi::Method, code)));
    masm.call(method);
  }
  addCallSafepoint(op, getHandler(op));
}

void Generator::emitLeafCall(Operation *op, abi::EntryPoint function) {
  masm.call(masm.getLabel(function));
  // C leaves the upper half of an int undefined.
  if (op->getNumResults() && getKind(op->getResult(0)) == Kind::Int)
    masm.convert(Kind::Int, Kind::Long, getResult(op), getResult(op));
}

void Generator::emitCount(CountOp op) {
  const Method *method = op.getMethod()->resolve();
  if (!method)
    return reportUnresolved(op, op.getMethod()->str());
  std::optional<abi::EntryPoint> function = machine.getLeafFunction(op);
  Label counter = masm.getLabel(
      symbols::Counter{method, uint32_t(op.getChecksum()), uint32_t(op.getPc()),
                       uint32_t(op.getEdge()), function.has_value()});
  if (function) {
    masm.move(Kind::Int, convention.generalArguments[1], counter);
    return emitLeafCall(op, *function);
  }
  Operand count = at(counter, offsetof(abi::Counter, count));
  masm.move(Kind::Long, scratch, count);
  masm.compute(OpKind::Add, Kind::Long, scratch, scratch, imm(1));
  masm.move(Kind::Long, count, scratch);
}
