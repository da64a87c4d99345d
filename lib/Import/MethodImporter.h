//===- MethodImporter.h - The state of importing one method -----*- C++ -*-===//

#ifndef DEXMLIR_LIB_IMPORT_METHODIMPORTER_H
#define DEXMLIR_LIB_IMPORT_METHODIMPORTER_H

#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Classes/DexCache.h"
#include "dexmlir/Classes/Verifier.h"
#include "dexmlir/Dex/DebugInfo.h"
#include "dexmlir/Dex/Instruction.h"
#include "dexmlir/Dex/Semantics.h"
#include "dexmlir/Dialect/HGraph/IR/Builder.h"
#include "dexmlir/Import/Importer.h"
#include "dexmlir/Profile/Profile.h"

namespace dexmlir {

/// Imports the code in runs. A run starts at the entry or at a target, and goes
/// on, past branches and guarded ops, until control leaves or meets a target.
/// Each op of a run dominates the rest, which can reuse its value.
///
/// What is certain to throw ends the run. The function that finds this gives
/// null or false, and its callers emit nothing more.
class MethodImporter {
public:
  MethodImporter(MLIRContext &context, Verifier &verifier,
                 ImportOptions options);

  hgraph::MethodOp import(const Method *method);

private:
  using Instruction = dex::Instruction;
  using Semantics = dex::Semantics;
  using OpKind = hgraph::OpKind;
  using LinkageError = abi::LinkageError;

  // Importer.cpp
  hgraph::MethodOp createMethod();
  void importBody();
  void storeParameters();
  void startRun(Block *block, uint32_t startPc);
  void importRun();
  void enterLine();
  void addLoopSuspendChecks();
  /// The block of a target, which will be imported in its turn.
  Block *getTarget(uint32_t target);
  /// Gives `branch` the block for the next instruction, and goes on there.
  void fallThrough(uint32_t next, function_ref<void(Block *)> branch);
  Value getLocal(unsigned reg);
  Value load(unsigned reg, Kind kind);
  void store(unsigned reg, Value value);
  /// The current instruction's, which all its ops share.
  Value getEnv();

  // Instructions.cpp
  void importInstruction(const Instruction &instruction);
  void importMove(const Instruction &instruction);
  void importReturn(const Instruction &instruction);
  void importIf(const Instruction &instruction, const Semantics &semantics);
  void importSwitch(const Instruction &instruction);
  void importCompare(const Instruction &instruction,
                     const Semantics &semantics);
  void importBinary(const Instruction &instruction, const Semantics &semantics);

  // Objects.cpp
  /// The reference that the instruction works on, checked for null.
  Value loadObject(unsigned reg);
  void importCheckCast(const Instruction &instruction);
  bool importImpliedCasts(const Instruction &instruction);
  void importInstanceOf(const Instruction &instruction);
  void importNewInstance(const Instruction &instruction);
  void importFilledNewArray(const Instruction &instruction);
  void importFillArrayData(const Instruction &instruction);
  void importArrayAccess(const Instruction &instruction, bool isPut);
  void importFieldAccess(const Instruction &instruction, bool isStatic,
                         bool isPut);
  void importUnresolvedField(const Instruction &instruction,
                             const FieldRef *ref, bool isStatic, bool isPut);
  Value emitCast(Value object, const JavaType *type, bool isNonNull);
  Value emitNewArray(const JavaType *type, Value length);

  // Calls.cpp
  /// What a call reaches: `method`, or else the Method in `slot`.
  struct Callee {
    hgraph::InvokeKind kind;
    const Prototype *prototype;
    const MethodRef *method = nullptr;
    Value slot = {};
  };
  void importInvoke(const Instruction &instruction, dex::CallKind kind);
  void importPolymorphicCall(const Instruction &instruction);
  void loadArguments(const Instruction &instruction, unsigned position,
                     const Prototype *prototype,
                     SmallVectorImpl<Value> &values);
  std::optional<Callee> findCallee(dex::CallKind kind, const MethodRef *ref);
  std::optional<Callee> selectCallee(dex::CallKind kind, const MethodRef *ref,
                                     const Method *declared);
  Callee resolveCallee(dex::CallKind kind, const MethodRef *ref);
  Value emitCall(const Callee &callee, SmallVectorImpl<Value> &arguments);
  Value callLibrary(dex::CallKind kind, const Twine &name,
                    ArrayRef<Value> arguments);
  Value box(Value value, Kind kind);
  Value unbox(Value object, Kind kind);

  // Linkage.cpp
  /// Each fails unless the method may use what it names. Null is no member.
  bool checkClass(const JavaType *type);
  bool checkField(const FieldRef *ref, const Field *field, bool isStatic,
                  bool isPut);
  bool checkMethod(const MethodRef *ref, const Method *callee,
                   dex::CallKind kind);
  bool checkVerified(const Class *cls);
  void failCall(LinkageError error, const MethodRef *ref);
  Value getClass(const JavaType *type);
  Value getInitializedClass(const Class *cls);
  bool needsInitialization(const Class *cls) const;
  Value resolve(abi::SlotKind kind, hgraph::Symbol symbol);

  // Exceptions.cpp
  /// Creates an op that can throw, with the environment as its last operand.
  /// Within a try, what follows goes to a new block.
  Operation *emitThrowing(OpKind kind, Type type, ArrayRef<Value> inputs);
  /// The same for a check that forwards its first input.
  Value emitCheck(OpKind kind, ArrayRef<Value> inputs) {
    return emitThrowing(kind, inputs.front().getType(), inputs)->getResult(0);
  }
  void emitThrow(Value exception);
  void fail(LinkageError error, const Twine &message);
  void endUnreachable();
  Block *findDispatch();
  void importDispatch(const dex::TryItem &item, Block *block);
  void enterHandler(uint32_t handlerPc, Value exception);

  // Profiling.cpp
  void profileEntry();
  void profileBranch(Operation *branch);
  void profileCall(hgraph::InvokeOp call);
  const SiteProfile *findSite() const;
  void count(int32_t sitePc, unsigned edge, Value receiverClass = {});

  /// The verifier's, of the current instruction.
  InstructionFacts getFacts() const { return facts[pc]; }
  Type getType(Kind kind) const { return builder->getType(kind); }

  mlir::Location location;
  ClassTable &table;
  Verifier &verifier;
  ImportOptions options;

  const Method *method = nullptr;
  const DexCache *cache = nullptr;
  std::optional<dex::CodeItem> code;
  ArrayRef<InstructionFacts> facts;
  ArrayRef<ImpliedCast> casts;
  SmallVector<dex::LineEntry, 0> lines;
  std::optional<hgraph::Builder> builder;
  const MethodProfile *profile = nullptr;
  uint32_t checksum = 0;

  /// By pc; null until something leads there.
  SmallVector<Block *, 0> targets;
  /// A heap of the targets still to import, the lowest pc first.
  SmallVector<uint32_t, 0> pendingTargets;
  /// The block that picks a handler, by the offset of the list of handlers.
  struct Dispatch {
    Block *block = nullptr;
    uint32_t lowestHandlerPc = 0;
  };
  llvm::SmallDenseMap<unsigned, Dispatch, 8> dispatches;
  SmallVector<std::pair<const dex::TryItem *, Block *>, 0> pendingDispatches;
  /// The blocks that several edges may reach, and so could head a loop.
  SmallVector<std::pair<Block *, uint32_t>, 0> merges;
  /// Whether any edge leads back in the code.
  bool mayLoop = false;

  struct Register {
    Value local;
    /// What it holds, and that after a null check, if `run` is this one.
    Value value, checked;
    unsigned run = 0;
  };
  SmallVector<Register, 0> registers;
  unsigned run = 0;
  bool runEnded = false;
  /// The results of this run's class-initialization checks.
  llvm::SmallDenseMap<const Class *, Value, 8> initializedClasses;

  uint32_t pc = 0;
  Value env;
  /// Whether the handlers around `pc` take what is thrown here.
  bool isGuarded = false;
  /// For a `move-result`.
  Value result;
};

} // namespace dexmlir

#endif // DEXMLIR_LIB_IMPORT_METHODIMPORTER_H
