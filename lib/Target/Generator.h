//===- Generator.h - The code generator that targets share ------*- C++ -*-===//

#ifndef DEXMLIR_LIB_TARGET_GENERATOR_H
#define DEXMLIR_LIB_TARGET_GENERATOR_H

#include "BlockLayout.h"
#include "dexmlir/RegAlloc/MoveSequencer.h"
#include "dexmlir/Target/Backend.h"

namespace dexmlir::target {

inline bool hasNoCode(Operation *op) {
  OpKind kind = hgraph::getOpKind(op);
  return kind == OpKind::Env || kind == OpKind::KeepAlive ||
         hgraph::isConstantLike(op);
}

class Generator final : public CodeGenerator {
public:
  Generator(const Machine &machine, std::unique_ptr<MacroAssembler> assembler);

  LogicalResult compile(hgraph::MethodOp method,
                        CompiledMethod &result) override;
  void compileThunk(const Method *method, CompiledMethod &result) override;
  void compileShim(const symbols::Shim &shim, CompiledMethod &result) override;

private:
  /// A call of a DEXMLIR_SLOW_PATH entry point.
  struct RuntimeCall {
    abi::EntryPoint entry;
    Operand first = {}, second = {};
    /// Receives the entry point's 32-bit result.
    Register result = Register::None;
  };
  /// A RuntimeCall out of line.
  struct SlowPath {
    Operation *op;
    RuntimeCall call;
    Label start;
    /// Where it goes on, if it returns; and where instead if it returns zero.
    Label resume, resumeIfZero;
    Label handler;
  };
  struct PendingSafepoint {
    /// Around the instruction. A call has no start.
    Label start, end;
    Label handler;
    uint32_t dexPc = 0;
  };
  /// The last step of a type test.
  struct TypeTest {
    Comparison passes;
    /// If not, a failure proves nothing, and scratch holds the object's class.
    bool isConclusive;
  };

  // Generator.cpp: the method, its blocks and the ops' operands.
  void survey(hgraph::MethodOp method);
  void emitPrologue();
  void emitBlock(unsigned block);
  void emitOps(unsigned block);
  void emitOp(Operation *op);
  void emitMoves(hgraph::ParallelMoveOp op);
  Operand getOperand(hgraph::Place place) const;
  Operand getImmediate(Value constant);
  Operand getInput(Operation *op, unsigned index);
  static Register getResult(Operation *op) {
    return Register(hgraph::getAllocation(op).getResult().getIndex());
  }
  Operand getThreadField(int offset) const {
    return at(convention.thread, offset);
  }
  /// The next op that has code, if it alone uses the result of `op`.
  Operation *getImmediateUser(Operation *op) const;
  void reportUnresolved(Operation *op, const Twine &name);

  // Safepoints.cpp: stack maps and calls of the runtime.
  uint32_t getPosition(hgraph::EnvOp env);
  void addSafepoint(Operation *op, const PendingSafepoint &labels);
  /// For the call that was just emitted.
  void addCallSafepoint(Operation *op, Label handler) {
    addSafepoint(op, {Label::None, masm.here(), handler});
  }
  /// For the access of `memory` that comes next.
  void addFaultSafepoint(Operation *op, Label handler, Operand &memory);
  void passArgument(const Operand &argument, bool isSecond);
  void callRuntime(Operation *op, const RuntimeCall &call, Label handler);
  void callRuntime(Operation *op, const RuntimeCall &call) {
    callRuntime(op, call, getHandler(op));
  }
  Label addSlowPath(Operation *op, const RuntimeCall &call, Label resume,
                    Label resumeIfZero = Label::None);
  Label addThrowingPath(Operation *op, const RuntimeCall &call);
  void emitSlowPaths();
  void finishSafepoints();
  /// Where `op`, which is in the current block, goes if it throws.
  Label getHandler(Operation *op);

  // SourceMap.cpp
  void beginSourceMap(hgraph::MethodOp method);
  uint32_t addSourcePosition(mlir::LocationAttr innermost);
  /// For the code that comes next.
  void mapSource(Operation *op, bool isSlowPath = false);
  void addSnapshot(hgraph::EnvOp env, ArrayRef<hgraph::Place> places);
  void addEntrySnapshot(hgraph::MethodOp method);
  void finishSourceMap();

  // Control.cpp: branches and calls.
  Label getLabel(unsigned block) {
    return Label(unsigned(firstBlockLabel) + layout[block].destination);
  }
  Label getSuccessor(unsigned index) {
    return getLabel(flow->getSuccessors(currentBlock)[index]);
  }
  /// Whether the block's own code comes right after the current block's.
  bool isNext(Block *block) const {
    return Label(unsigned(firstBlockLabel) + flow->getIndex(block)) ==
           fallThrough;
  }
  void jumpTo(Label target);
  bool isWorthCopying(unsigned block);
  void emitGoto();
  Label getJumpTable(ArrayRef<int32_t> keys, ArrayRef<unsigned> targets,
                     int64_t first);
  void branchTo(const Comparison &comparison, Label ifTrue, Label ifFalse);
  Comparison getComparison(Operation *op, Condition condition);
  bool fusesWithTest(Operation *op) const;
  void emitIf(hgraph::IfOp op);
  void emitSwitch(hgraph::SwitchOp op);
  void emitCases(Register value, ArrayRef<int32_t> keys,
                 ArrayRef<unsigned> targets, bool isLast);
  void emitReturn();
  void emitInvoke(hgraph::InvokeOp op);
  void emitInvokeResolved(hgraph::InvokeResolvedOp op);
  void callBySelector(const Method *selector);
  void callThroughCache(Register receiver, Label selector);
  void emitCount(hgraph::CountOp op);
  void emitLeafCall(Operation *op, abi::EntryPoint function);

  // Checks.cpp: null, bounds, class and type checks.
  void emitNullCheck(Operation *op);
  void flushNullCheck();
  void absorbNullCheck(Operand &memory);
  void emitBoundsCheck(Operation *op);
  void emitDivZeroCheck(Operation *op);
  void emitClinitCheck(Operation *op);
  void emitResolve(hgraph::ResolveOp op);
  void emitSuspendCheck(Operation *op);
  void skipIfNull(const Operand &object, Label target);
  TypeTest beginTypeTest(Operation *op, Label ifPassed);
  void emitCheckCast(hgraph::CheckCastOp op);
  void emitInstanceOf(hgraph::InstanceOfOp op);
  void branchOnInstanceOf(hgraph::InstanceOfOp op, Label ifTrue, Label ifFalse);
  void emitStoreCheck(Operation *op);

  // Heap.cpp: allocation, loads and stores.
  /// Memory of some kind.
  struct Access {
    Operand memory;
    Kind kind;
    Ordering ordering = Ordering::Plain;
  };
  Access getAccess(Operation *op);
  bool foldsIntoUser(Operation *op, Kind kind) const;
  bool foldsIntoAddress(Operation *add) const;
  Operand addIndex(Operation *op, const Operand &memory, unsigned shift);
  Operation *findStoreBack(Operation *load, Kind kind) const;
  void emitLoad(Operation *op);
  void emitStore(Operation *op);
  void emitAtomic(Operation *op);
  void emitWriteBarrier(Operation *op, Operand memory);
  void emitFillArray(hgraph::FillArrayOp op);
  void emitNewInstance(Operation *op);
  void emitNewArray(Operation *op);
  void claimAllocation(const RuntimeCall &call, Label ifFull);

  // Vectors.cpp
  void emitVectorOp(Operation *op);
  void emitReduce(hgraph::VectorReduceOp op);

  // Arithmetic.cpp
  void emitBinary(Operation *op);
  void emitIntrinsic(hgraph::IntrinsicOp op);
  void divideByConstant(Operation *op, int64_t divisor);
  void divideByMagic(Kind kind, Register quotient, const Operand &dividend,
                     uint64_t divisor);

  const Machine &machine;
  const Convention &convention;
  const Register scratch;
  std::unique_ptr<MacroAssembler> ownedAssembler;
  MacroAssembler &masm;
  regalloc::MoveSequencer sequencer;

  // The current method.
  CompiledMethod *output = nullptr;
  const hgraph::ControlFlow *flow = nullptr;
  BlockLayout layout;
  Frame frame;
  uint32_t spillOffset = 0;
  bool hasFailed = false;
  bool isClassInitializer = false;
  /// If so, every safepoint has roots, even one that only throws.
  bool isDebuggable = false;
  Label firstBlockLabel = Label::None;
  Label epilogue = Label::None;
  /// By their first keys, for the copies of a switch to share.
  llvm::SmallDenseMap<const int32_t *, Label> jumpTables;
  SmallVector<SlowPath, 0> slowPaths;
  /// One for each of the output's safepoints.
  SmallVector<PendingSafepoint, 0> pendingSafepoints;
  /// What addSourcePosition has given, and where each of the map's runs starts.
  llvm::DenseMap<mlir::Attribute, uint32_t> sourcePositions;
  SmallVector<Label, 0> runStarts;
  Label prologueEnd = Label::None;

  // The current block.
  unsigned currentBlock = 0;
  /// The label of the block that follows it.
  Label fallThrough = Label::None;
  /// How many other blocks were copied to its end.
  unsigned numCopies = 0;
  /// It runs so seldom that short code beats fast code.
  bool isRare = false;
  /// Whether the last code was a call that does not return.
  bool endsInThrow = false;
  /// A null check that has no code yet, since a later access may do its work.
  struct {
    Operation *op = nullptr;
    Label handler = Label::None;
    /// Where the reference is at that access.
    Register reference = Register::None;
  } pendingNullCheck;
  /// An op that has no code of its own, since its user includes it; and what it
  /// reads, if it is a load.
  Operation *foldedOp = nullptr;
  Access foldedLoad;
  /// The code of the ops up to this one has been emitted.
  Operation *emittedUpTo = nullptr;
  /// The object whose card was marked since the collector could last run.
  Value markedObject;
};

} // namespace dexmlir::target

#endif // DEXMLIR_LIB_TARGET_GENERATOR_H
