//===- Simplifier.h - The rules of hgraph-simplify --------------*- C++ -*-===//

#ifndef DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_SIMPLIFY_SIMPLIFIER_H
#define DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_SIMPLIFY_SIMPLIFIER_H

#include "dexmlir/Dialect/HGraph/Analysis/DominatingFacts.h"
#include "dexmlir/Dialect/HGraph/Analysis/FieldSurvey.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"

namespace dexmlir::hgraph {

/// The operands of an op, if a value comes from one of the expected kind.
struct Match {
  Value lhs = {}, rhs = {};
  /// Of `rhs`.
  std::optional<int64_t> constant = {};

  explicit operator bool() const { return bool(lhs); }
};

inline Match match(Value value, OpKind kind) {
  Operation *op = value.getDefiningOp();
  if (!op || getOpKind(op) != kind)
    return {};
  if (op->getNumOperands() == 1)
    return {op->getOperand(0)};
  return {op->getOperand(0), op->getOperand(1), getConstant(op->getOperand(1))};
}

/// Environments do not count.
bool hasOneUser(Value value);

inline unsigned getWidth(Kind kind) { return 8 * getSize(kind); }
inline unsigned getWidth(Value value) { return getWidth(getKind(value)); }

/// Walks a method once. A rule that gives a Value gives the op's replacement,
/// or null. Whatever a rule creates or changes is visited again, so each takes
/// one small step, and no two undo each other.
class Simplifier {
public:
  Simplifier(MethodOp method, const ControlFlow &flow, DominatingFacts &facts,
             FieldSurvey &survey)
      : method(method), flow(flow), facts(facts), survey(survey),
        builder(method) {}

  Changed run();

private:
  // Simplify.cpp
  bool visit(Operation *op);
  bool visitSuspendCheck(Operation *op);
  bool replace(Operation *op, Value value);
  bool erase(Operation *op);
  bool setOperand(Operation *op, unsigned index, Value value);
  void release(Value value);
  void eraseOrphans();

  // Arithmetic.cpp
  bool visitBinary(Operation *op);
  Value simplifyInteger(OpKind kind, Value lhs, Value rhs);
  Value simplifyAdd(Value lhs, Value rhs);
  Value simplifySub(Value lhs, Value rhs);
  Value simplifyMul(Value lhs, int64_t factor);
  Value simplifyDivision(OpKind kind, Value lhs, int64_t divisor);
  Value simplifyAnd(Value lhs, int64_t mask);
  Value simplifyBitwise(OpKind kind, Value lhs, Value rhs);
  Value simplifyShift(OpKind kind, Value lhs, Value rhs);
  Value findRotation(OpKind kind, Value lhs, Value rhs);
  Value simplifyReal(OpKind kind, Value lhs, Value rhs);
  Value simplifyUnary(OpKind kind, Value input);
  Value simplifyConversion(Value input, Kind to);
  bool visitStore(Operation *op, Kind kind);

  // Conditions.cpp
  bool visitIf(IfOp op);
  bool visitSwitch(SwitchOp op);
  bool visitSelect(SelectOp op);
  bool simplifyComparison(Operation *op);
  std::optional<Comparison> simplifyAgainstConstant(const Comparison &test);
  Value simplifySelect(const Comparison &test, Value onTrue, Value onFalse);

  // References.cpp
  bool visitNullCheck(NullCheckOp op);
  bool visitCheckCast(CheckCastOp op);
  bool visitInstanceOf(InstanceOfOp op);
  bool visitStoreCheck(StoreCheckOp op);
  bool dropCheck(Operation *check);
  Value simplifyClassOf(Value object);
  Value simplifyArrayLength(Value array);
  Value simplifyFieldGet(FieldGetOp op);

  Value make(OpKind kind, Value input) { return builder.compute(kind, input); }
  Value make(OpKind kind, Value lhs, Value rhs) {
    return builder.compute(kind, {lhs, rhs});
  }
  /// A constant of the same type as `like`.
  Value constant(Value like, int64_t bits) {
    return builder.getConstant(getKind(like), bits);
  }
  Bounds getBounds(Value integer) { return facts.getBounds(integer, block); }
  ReferenceType getType(Value value) { return facts.getType(value, block); }

  MethodOp method;
  const ControlFlow &flow;
  DominatingFacts &facts;
  FieldSurvey &survey;
  Builder builder;

  /// The index of the block being visited.
  unsigned block = 0;
  Changed changed = Changed::Nothing;
  bool hasCalls = false;
  /// The first suspend check outside any loop, and that of each loop's header.
  Operation *entryCheck = nullptr;
  llvm::SmallDenseSet<const Loop *, 4> checkedLoops;
  /// Ops whose last use a rule has taken away.
  SmallVector<Operation *, 8> orphans;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_SIMPLIFY_SIMPLIFIER_H
