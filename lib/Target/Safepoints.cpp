//===- Safepoints.cpp - Stack maps and calls of the runtime ---------------===//

#include "Generator.h"
#include "Listing.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::target;

/// How far back to look for an equal position or slow path. Equal ones are
/// nearly always close, and the limit keeps huge methods linear.
static constexpr size_t kSharingWindow = 16;

uint32_t Generator::getPosition(EnvOp innermost) {
  SmallVector<EnvOp, 8> chain;
  EnvOp known = innermost;
  for (; known && !getScratch(known); known = known.getCaller())
    chain.push_back(known);
  uint32_t number = known ? getScratch(known) : 0;

  std::vector<Position> &positions = output->positions;
  for (EnvOp env : llvm::reverse(chain)) {
    Position position = {uint32_t(env.getLine()), nullptr, number};
    if (const MethodRef *inlinee = env.getInlinee())
      if (!(position.inlinee = inlinee->resolve()))
        reportUnresolved(env, inlinee->str());
    ArrayRef<Position> recent = ArrayRef(positions).take_back(kSharingWindow);
    const Position *found = llvm::find(recent, position);
    getScratch(env) = number = found - positions.data() + 1;
    if (found == recent.end())
      positions.push_back(position);
  }
  return number - 1;
}

Label Generator::getHandler(Operation *op) {
  bool isGuarded = getOpKind(op->getNextNode()) == OpKind::Try;
  return isGuarded && hasFlag(op, CanThrow) ? getSuccessor(1) : Label::None;
}

void Generator::addSafepoint(Operation *op, const PendingSafepoint &labels) {
  Safepoint safepoint = {};
  safepoint.position = getPosition(getEnv(op));
  safepoint.firstRootSlot = output->rootSlots.size();
  for (Place root : getAllocation(op).get(Allocation::Roots)) {
    if (root.isRegister())
      safepoint.registers |= regalloc::toSet(root);
    else
      output->rootSlots.push_back(getOperand(root).value / sizeof(uint64_t));
  }
  safepoint.numRootSlots = output->rootSlots.size() - safepoint.firstRootSlot;
  output->safepoints.push_back(safepoint);
  if (isDebuggable && mapsSource)
    addSnapshot(getEnv(op), getAllocation(op).get(Allocation::Environment));
  pendingSafepoints.emplace_back(labels).dexPc = getEnv(op).getPc();
}

void Generator::addFaultSafepoint(Operation *op, Label handler,
                                  Operand &memory) {
  PendingSafepoint labels = {masm.createLabel(), masm.createLabel(), handler};
  masm.expectFault(labels.start, labels.end);
  memory.mayFault = true;
  addSafepoint(op, labels);
}

void Generator::finishSafepoints() {
  for (auto [safepoint, pending] :
       llvm::zip_equal(output->safepoints, pendingSafepoints)) {
    safepoint.end = masm.getOffset(pending.end);
    safepoint.pc = pending.start == Label::None
                       ? safepoint.end
                       : masm.getOffset(pending.start) + 1;
    if (pending.handler != Label::None)
      safepoint.handler = masm.getOffset(pending.handler);
    if (output->listing)
      output->listing->dexPcs.push_back(pending.dexPc);
  }
  pendingSafepoints.clear();
}

void Generator::passArgument(const Operand &argument, bool isSecond) {
  masm.move(Kind::Int,
            isSecond ? getThreadField(offsetof(abi::Thread, secondArgument))
                     : Operand(scratch),
            argument);
}

void Generator::callRuntime(Operation *op, const RuntimeCall &call,
                            Label handler) {
  symbols::Shim shim = {call.entry};
  auto pass = [&](const Operand &argument, bool isSecond) {
    const auto *data = argument.isImmediate() && !shim.definition
                           ? masm.getSymbol<symbols::ClassData>(argument.label)
                           : nullptr;
    if (data)
      shim = {call.entry, isSecond, data->definition};
    else if (argument.form != Operand::Absent)
      passArgument(argument, isSecond);
  };
  // The second may be in the scratch register, where the first goes.
  pass(call.second, /*isSecond=*/true);
  pass(call.first, /*isSecond=*/false);
  masm.call(shim.definition ? masm.getLabel(shim) : masm.getLabel(call.entry));
  if (call.entry != abi::EntryPoint::IsSubtype)
    addCallSafepoint(op, handler);
  if (call.result != Register::None)
    masm.move(Kind::Int, call.result, scratch);
}

Label Generator::addSlowPath(Operation *op, const RuntimeCall &call,
                             Label resume, Label resumeIfZero) {
  SlowPath &path = slowPaths.emplace_back(SlowPath{
      op, call, masm.createLabel(), resume, resumeIfZero, getHandler(op)});
  path.call.first.mayFault = path.call.second.mayFault = false;
  return path.start;
}

Label Generator::addThrowingPath(Operation *op, const RuntimeCall &call) {
  // Without a handler it has no roots, and differs only in its position.
  if (getHandler(op) == Label::None && !isDebuggable)
    for (const SlowPath &old : ArrayRef(slowPaths).take_back(kSharingWindow))
      if (old.call.entry == call.entry && old.call.first == call.first &&
          old.call.second == call.second && old.handler == Label::None &&
          getPosition(getEnv(old.op)) == getPosition(getEnv(op)))
        return old.start;
  return addSlowPath(op, call, Label::None);
}

void Generator::emitSlowPaths() {
  masm.emitOutOfLineCode();
  for (const SlowPath &path : slowPaths) {
    masm.bind(path.start);
    mapSource(path.op, /*isSlowPath=*/true);
    callRuntime(path.op, path.call, path.handler);
    if (path.resumeIfZero != Label::None)
      masm.branch({Condition::EQ, Kind::Int, scratch, imm(0)},
                  path.resumeIfZero);
    if (path.resume != Label::None)
      masm.jump(path.resume);
  }
  slowPaths.clear();
  // A return address must not be the start of the next method.
  if (!pendingSafepoints.empty() && masm.isHere(pendingSafepoints.back().end))
    masm.trap();
}
