//===- Generator.cpp - The code generator that targets share --------------===//
//
// One pass over the allocated ops finds the frame, and a second emits the
// blocks. The slow paths follow them.
//
//===----------------------------------------------------------------------===//

#include "Generator.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::target;

static constexpr unsigned kSlotSize = 8;
static constexpr unsigned kMethodAlignment = 8;
static constexpr unsigned kLoopAlignment = 32;

std::unique_ptr<CodeGenerator>
target::createCodeGenerator(const Machine &machine,
                            std::unique_ptr<MacroAssembler> assembler) {
  return std::make_unique<Generator>(machine, std::move(assembler));
}

Generator::Generator(const Machine &machine,
                     std::unique_ptr<MacroAssembler> assembler)
    : machine(machine), convention(machine.convention),
      scratch(convention.scratch), ownedAssembler(std::move(assembler)),
      masm(*ownedAssembler), sequencer(machine) {}

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

Operand Generator::getOperand(Place place) const {
  uint32_t offset = place.getIndex() * kSlotSize;
  switch (place.getKind()) {
  case Place::Spill:
    return at(convention.stackPointer, spillOffset + offset);
  case Place::Outgoing:
    return at(convention.stackPointer, offset);
  case Place::Incoming:
    return at(convention.stackPointer, frame.size + offset);
  default:
    return Register(place.getIndex());
  }
}

Operand Generator::getImmediate(Value constant) {
  Operation *op = constant.getDefiningOp();
  if (getOpKind(op) == OpKind::Constant)
    return imm(cast<ConstantOp>(op).getBits());
  if (getOpKind(op) == OpKind::LoadString)
    return masm.getLabel(symbols::String{cast<LoadStringOp>(op).getValue()});
  const JavaType *type = cast<LoadClassOp>(op).getJavaType();
  if (!type->getDefinition())
    reportUnresolved(op, type->getDescriptor());
  return masm.getLabel(symbols::ClassData{type->getDefinition()});
}

Operand Generator::getInput(Operation *op, unsigned index) {
  Place place = getAllocation(op).getOperand(index);
  if (place.isConstant())
    return getImmediate(op->getOperand(index));
  if (foldedOp && op->getOperand(index) == foldedOp->getResult(0))
    return foldedLoad.memory;
  return getOperand(place);
}

Operation *Generator::getImmediateUser(Operation *op) const {
  if (!op->hasOneUse())
    return nullptr;
  Operation *next = op->getNextNode();
  while (hasNoCode(next))
    next = next->getNextNode();
  return *op->user_begin() == next ? next : nullptr;
}

void Generator::reportUnresolved(Operation *op, const Twine &name) {
  if (!std::exchange(hasFailed, true))
    op->emitOpError("needs a definition of ") << name;
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

void Generator::emitMoves(ParallelMoveOp op) {
  for (const regalloc::Move &move : sequencer.sequence(op)) {
    Operand to = getOperand(move.to);
    Operand from = move.from.isConstant() ? getImmediate(move.value)
                                          : getOperand(move.from);
    if (move.kind == Kind::Void)
      masm.moveVector(getVectorSize(move.value), to, from);
    else
      masm.move(move.kind, to, from);
  }
}

void Generator::emitOp(Operation *op) {
  using abi::EntryPoint;
  auto getInputKind = [&] { return getKind(op->getOperand(0)); };
  switch (OpKind kind = getOpKind(op)) {
  case OpKind::Local:
  case OpKind::LocalLoad:
  case OpKind::LocalStore:
  case OpKind::Env:
  case OpKind::Constant:
  case OpKind::LoadClass:
  case OpKind::LoadString:
  case OpKind::KeepAlive:
    return;
  case OpKind::ParallelMove:
    return emitMoves(cast<ParallelMoveOp>(op));

  case OpKind::Add:
  case OpKind::Sub:
  case OpKind::Mul:
  case OpKind::Div:
  case OpKind::Rem:
  case OpKind::And:
  case OpKind::Or:
  case OpKind::Xor:
  case OpKind::Min:
  case OpKind::Max:
  case OpKind::Shl:
  case OpKind::Shr:
  case OpKind::UShr:
  case OpKind::Ror:
    return emitBinary(op);
  case OpKind::Neg:
  case OpKind::Not:
  case OpKind::Abs:
    return masm.compute(kind, getInputKind(), getResult(op), getInput(op, 0));
  case OpKind::Compare:
    return masm.compare(getInputKind(), getResult(op), getInput(op, 0),
                        getInput(op, 1), cast<CompareOp>(op).getNanGreater());
  case OpKind::Convert:
    return masm.convert(cast<ConvertOp>(op).getKind(), getInputKind(),
                        getResult(op), getInput(op, 0));
  case OpKind::Bitcast:
    return masm.move(getInputKind(), getResult(op), getInput(op, 0));
  case OpKind::Select: {
    Comparison test = getComparison(op, cast<SelectOp>(op).getCondition());
    Operand ifTrue = getInput(op, 2), ifFalse = getInput(op, 3);
    return masm.select(test, getKind(op->getResult(0)), getResult(op), ifTrue,
                       ifFalse);
  }
  case OpKind::Intrinsic:
    return emitIntrinsic(cast<IntrinsicOp>(op));

  case OpKind::SuspendCheck:
    return emitSuspendCheck(op);
  case OpKind::NullCheck:
    return emitNullCheck(op);
  case OpKind::BoundsCheck:
    return emitBoundsCheck(op);
  case OpKind::DivZeroCheck:
    return emitDivZeroCheck(op);
  case OpKind::ClinitCheck:
    return emitClinitCheck(op);
  case OpKind::CheckCast:
    return emitCheckCast(cast<CheckCastOp>(op));
  case OpKind::StoreCheck:
    return emitStoreCheck(op);
  case OpKind::InstanceOf:
    return emitInstanceOf(cast<InstanceOfOp>(op));
  case OpKind::Resolve:
    return emitResolve(cast<ResolveOp>(op));

  case OpKind::NewInstance:
    return emitNewInstance(op);
  case OpKind::NewArray:
    return emitNewArray(op);
  case OpKind::ClassOf:
  case OpKind::ArrayLength:
  case OpKind::ArrayGet:
  case OpKind::FieldGet:
  case OpKind::UnsafeGet:
    return emitLoad(op);
  case OpKind::ArraySet:
  case OpKind::FieldSet:
  case OpKind::UnsafeSet:
    return emitStore(op);
  case OpKind::FillArray:
    return emitFillArray(cast<FillArrayOp>(op));
  case OpKind::CompareAndSet:
  case OpKind::GetAndAdd:
  case OpKind::GetAndSet:
    return emitAtomic(op);
  case OpKind::Fence:
    return masm.fence(cast<FenceOp>(op).getOrdering());
  case OpKind::ConstructorFence:
    return masm.publish();
  case OpKind::MonitorEnter:
    return callRuntime(op, {EntryPoint::MonitorEnter, getInput(op, 0)});
  case OpKind::MonitorExit:
    return callRuntime(op, {EntryPoint::MonitorExit, getInput(op, 0)});

  case OpKind::VectorGet:
  case OpKind::VectorSet:
  case OpKind::VectorSplat:
  case OpKind::VectorCompute:
  case OpKind::VectorConvert:
  case OpKind::VectorReduce:
  case OpKind::VectorEnd:
    return emitVectorOp(op);
  case OpKind::Count:
    return emitCount(cast<CountOp>(op));

  case OpKind::Invoke:
    return emitInvoke(cast<InvokeOp>(op));
  case OpKind::InvokeResolved:
    return emitInvokeResolved(cast<InvokeResolvedOp>(op));
  case OpKind::Throw:
    return callRuntime(op, {EntryPoint::Throw, getInput(op, 0)});
  case OpKind::Fail: {
    auto fail = cast<FailOp>(op);
    return callRuntime(op, {EntryPoint::ThrowLinkageError,
                            masm.getLabel(symbols::String{fail.getMessage()}),
                            imm(unsigned(fail.getError()))});
  }
  case OpKind::Caught: {
    Operand exception = getThreadField(offsetof(abi::Thread, exception));
    if (getAllocation(op).getResult().isRegister())
      masm.move(Kind::Reference, getResult(op), exception);
    return masm.move(Kind::Reference, exception, imm(0));
  }

  case OpKind::Goto:
    return endsInThrow ? void() : emitGoto();
  case OpKind::Try:
    return endsInThrow ? void() : jumpTo(getSuccessor(0));
  case OpKind::If:
    return emitIf(cast<IfOp>(op));
  case OpKind::Switch:
    return emitSwitch(cast<SwitchOp>(op));
  case OpKind::Return:
    return emitReturn();
  case OpKind::Unreachable:
    return endsInThrow ? void() : masm.trap();
  }
}

void Generator::emitOps(unsigned block) {
  currentBlock = block;
  for (Operation &op : *flow->getBlock(block)) {
    if (emittedUpTo || hasNoCode(&op)) {
      if (emittedUpTo == &op)
        emittedUpTo = nullptr;
      continue;
    }
    OpKind kind = getOpKind(&op);
    masm.setTemps(getAllocation(&op).get(Allocation::Temps));
    mapSource(&op);
    emitOp(&op);
    if (foldedOp != &op)
      foldedOp = nullptr;
    if (hasFlag(&op, HasEnv) && kind != OpKind::NullCheck &&
        kind != OpKind::BoundsCheck)
      markedObject = kind == OpKind::NewInstance ? op.getResult(0) : Value();
    endsInThrow = kind == OpKind::Throw || kind == OpKind::Fail;
  }
}

void Generator::emitBlock(unsigned block) {
  isRare =
      layout[block].isCold || (isClassInitializer && !flow->getLoop(block));
  endsInThrow = false;
  numCopies = 0;
  auto guard = dyn_cast<TryOp>(flow->getBlock(currentBlock)->back());
  if (!guard || guard.getNormal() != flow->getBlock(block))
    markedObject = {};
  if (layout[block].isAligned)
    masm.align(kLoopAlignment);
  masm.bind(getLabel(block));
  emitOps(block);
}

//===----------------------------------------------------------------------===//
// Methods
//===----------------------------------------------------------------------===//

void Generator::survey(MethodOp method) {
  frame = {};
  uint32_t numOutgoing = 0;
  auto noteWrites = [&](ArrayRef<Place> places) {
    for (Place place : places) {
      frame.savedRegisters |= regalloc::toSet(place);
      if (place.getKind() == Place::Outgoing)
        numOutgoing = std::max(numOutgoing, place.getIndex() + 1);
    }
  };

  for (auto [index, block] : llvm::enumerate(flow->getBlocks())) {
    BlockLayout::Traits &traits = layout[index];
    for (Operation &op : *block) {
      OpKind kind = getOpKind(&op);
      // An environment's scratch will be its position, plus one.
      getScratch(&op) = 0;
      if (hasNoCode(&op) || kind == OpKind::Goto)
        continue;
      traits.size += kind == OpKind::ParallelMove ? op.getNumOperands() : 1;
      noteWrites(getAllocation(&op).get(Allocation::Results));
      noteWrites(getAllocation(&op).get(Allocation::Temps));
      frame.reachesRuntime |=
          hasFlag(&op, HasEnv) || kind == OpKind::InstanceOf;
      traits.makesCalls |= kind == OpKind::Invoke ||
                           kind == OpKind::InvokeResolved ||
                           machine.getLeafFunction(&op);
    }
    frame.makesCalls |= traits.makesCalls;
  }
  frame.savedRegisters &= convention.calleeSaved;
  spillOffset = numOutgoing * kSlotSize;
  frame.localSize = spillOffset + method.getSpillSlots() * kSlotSize;
  frame.size = masm.getFrameSize(frame);
}

void Generator::emitPrologue() {
  if (frame.makesCalls || frame.size > abi::kLargestUnprobedFrame) {
    // Below the frame, the slow paths need some room too.
    int64_t depth = 0;
    do {
      depth += abi::kStackProbeDistance;
      masm.comment("stack probe");
      masm.probeStack(at(convention.stackPointer, -depth));
    } while (depth < frame.size + abi::kStackProbeDistance / 2);
  }
  masm.enterFrame(frame);
}

LogicalResult Generator::compile(MethodOp method, CompiledMethod &result) {
  if (method.getStage() != Stage::Allocated)
    return method.emitOpError("needs its registers allocated");
  ControlFlow controlFlow(method);
  flow = &controlFlow;
  output = &result;
  hasFailed = false;
  isClassInitializer = method.getMethod()->name == "<clinit>";
  isDebuggable = method.getDebuggable();
  epilogue = Label::None;
  currentBlock = 0;
  jumpTables.clear();
  layout.reset(controlFlow);
  survey(method);
  layout.compute();

  masm.begin(result);
  result.alignment = kMethodAlignment;
  result.frameSize = frame.size;
  result.savedRegisters = frame.savedRegisters;
  firstBlockLabel = masm.createLabel();
  for (unsigned block = 1; block < controlFlow.size(); ++block)
    masm.createLabel();

  emitPrologue();
  beginSourceMap(method);
  for (ArrayRef<unsigned> rest = layout.getOrder(); !rest.empty();) {
    unsigned block = rest.consume_front();
    fallThrough = rest.empty() ? Label::None : getLabel(rest.front());
    emitBlock(block);
  }
  emitSlowPaths();
  masm.finish();
  finishSafepoints();
  finishSourceMap();
  return failure(hasFailed);
}

void Generator::compileThunk(const Method *method, CompiledMethod &result) {
  masm.begin(result);
  result.alignment = kMethodAlignment;
  masm.move(Kind::Int, scratch, masm.getLabel(symbols::MethodData{method}));
  masm.jumpFar(masm.getLabel(abi::EntryPoint::BodilessMethod));
  masm.finish();
}

void Generator::compileShim(const symbols::Shim &shim, CompiledMethod &result) {
  masm.begin(result);
  passArgument(shim.method ? masm.getLabel(symbols::MethodData{shim.method})
                           : masm.getLabel(symbols::ClassData{shim.definition}),
               shim.isSecond);
  masm.jumpFar(masm.getLabel(shim.entry));
  masm.finish();
}
