//===- MethodVerifier.h - Type inference for one method ---------*- C++ -*-===//

#ifndef DEXMLIR_LIB_CLASSES_VERIFIER_METHODVERIFIER_H
#define DEXMLIR_LIB_CLASSES_VERIFIER_METHODVERIFIER_H

#include "RegisterType.h"
#include "Structure.h"
#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Classes/DexCache.h"
#include "dexmlir/Dex/Instruction.h"
#include "dexmlir/Dex/Semantics.h"
#include "llvm/ADT/BitVector.h"

namespace dexmlir {

/// Finds the type of every register at every reachable instruction, and checks
/// each use. It keeps its buffers from one method to the next.
class MethodVerifier {
public:
  /// `facts` has an entry, still untouched, for each code unit.
  std::optional<Rejection> verify(const Method *method,
                                  const dex::CodeItem &code,
                                  MutableArrayRef<InstructionFacts> facts);
  /// Those of the last method.
  ArrayRef<ImpliedCast> getCasts() const { return casts; }

private:
  using Instruction = dex::Instruction;
  using Semantics = dex::Semantics;

  // DataFlow.cpp
  void findHeads();
  void setParameters();
  void runFrom(unsigned headIndex);
  void followBranches(const Instruction &instruction);
  void followTest(const Instruction &test);
  void followHandlers();
  void flowTo(uint32_t target);
  void mergeInto(unsigned headIndex, unsigned slot);

  // TypeRules.cpp
  void apply(const Instruction &instruction);
  void applyMove(const Instruction &instruction, Kind kind);
  void applyMoveResult(const Instruction &instruction, Kind kind);
  void applyReturn(const Instruction &instruction, Kind kind);
  void applyTest(const Instruction &instruction, const Semantics &semantics);
  void applyNewInstance(const Instruction &instruction);
  void applyFilledNewArray(const Instruction &instruction);
  void applyFillArrayData(const Instruction &instruction);
  void applyArrayAccess(const Instruction &instruction,
                        const Semantics &semantics);
  void applyFieldAccess(const Instruction &instruction,
                        const Semantics &semantics);
  void applyInvoke(const Instruction &instruction, dex::CallKind kind);
  void applyConstructorCall(unsigned receiver, const MethodRef *callee);
  void applyPolymorphicCall(const Instruction &instruction);
  void applyArguments(const Instruction &instruction, unsigned position,
                      const Prototype *prototype);
  void applyArithmetic(const Instruction &instruction,
                       const Semantics &semantics);

  void expect(unsigned reg, Kind kind);
  void expect(unsigned reg, const JavaType *type);
  void noteUseAs(unsigned reg, const JavaType *type);
  /// Also takes Float for Int, and Double for Long.
  void expectWidth(unsigned reg, Kind kind);
  /// Notes whether the register, which the instruction works on, can be null.
  RegisterType expectObject(unsigned reg);
  /// The type of the elements; null if the array is always null, or not one.
  const JavaType *expectArray(unsigned reg);
  template <typename Member>
  void expectReceiver(unsigned reg, const Member *member);
  const JavaType *getReferenceType(const Instruction &instruction);
  const JavaType *getArrayType(const Instruction &instruction);
  const JavaType *getUninitializedType(RegisterType type) const;

  void set(unsigned slot, RegisterType type) {
    line[slot] = type;
    if (mergedHandlers)
      changedSlots.push_back(slot);
  }
  /// Sets both halves of a wide value.
  void define(unsigned reg, RegisterType type) {
    set(reg, type);
    if (type.isWide())
      set(reg + 1, RegisterType::High);
  }

  /// The first reason counts. Rules go on after it, but the flow stops.
  void reject(const Twine &reason);
  void rejectUse(unsigned reg, const Twine &wanted);

  /// Two slots follow the registers, and merge as they do. The first holds Int
  /// once a constructor has called another on `this`.
  unsigned getThisSlot() const { return code->numRegisters; }
  /// Holds the exception on the way into a handler, and is otherwise Conflict.
  unsigned getExceptionSlot() const { return code->numRegisters + 1; }

  const Method *method = nullptr;
  const DexCache *cache = nullptr;
  const KnownTypes *known = nullptr;
  const dex::CodeItem *code = nullptr;
  MutableArrayRef<InstructionFacts> facts;
  std::optional<Rejection> rejection;
  SmallVector<ImpliedCast, 0> casts;

  /// The entry or a target. Only there are the registers' types kept.
  struct Head {
    static constexpr size_t kUnreached = ~size_t(0);
    uint32_t pc;
    /// Where its line starts in `savedLines`.
    size_t start = kUnreached;
  };
  SmallVector<Head, 0> heads;
  /// By pc, where there is a head.
  SmallVector<uint32_t, 0> headIndexes;
  SmallVector<RegisterType, 0> savedLines;
  llvm::BitVector pending;

  /// The state before the instruction at `pc`.
  uint32_t pc = 0;
  SmallVector<RegisterType, 0> line;
  /// What a `move-result` or a `move-exception` here would take.
  RegisterType result, exception;
  /// The two instructions that always run just before, or null.
  const uint16_t *previous = nullptr, *beforePrevious = nullptr;

  /// The try whose `handlers` have seen all of `line` but `changedSlots`.
  const dex::TryItem *mergedHandlers = nullptr;
  SmallVector<dex::Handler> handlers;
  SmallVector<uint32_t, 0> changedSlots;
};

} // namespace dexmlir

#endif // DEXMLIR_LIB_CLASSES_VERIFIER_METHODVERIFIER_H
