//===- Builder.h - Creates the ops of a method ------------------*- C++ -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_IR_BUILDER_H
#define DEXMLIR_DIALECT_HGRAPH_IR_BUILDER_H

#include "dexmlir/Dialect/HGraph/IR/OpPool.h"

namespace dexmlir::hgraph {

/// Creates ops without mlir::OperationState, whose name lookup and boxed
/// properties would double the cost. Every op gets the method's location.
class Builder {
public:
  explicit Builder(MethodOp method)
      : method(method), dialect(method.getHGraph()) {}

  MethodOp getMethod() const { return method; }
  Type getType(Kind kind) const { return dialect.getType(kind); }

  Builder &before(Operation *op) {
    return at(op->getBlock(), op->getIterator());
  }
  Builder &after(Operation *op) {
    return at(op->getBlock(), std::next(op->getIterator()));
  }
  Builder &atStart(Block *target) { return at(target, target->begin()); }
  Builder &atEnd(Block *target) { return at(target, target->end()); }
  Block *getBlock() const { return block; }

  /// A new block before `next`, or last in the method.
  Block *createBlock(Block *next = nullptr);

  /// Any op, with default properties. A null type means no result.
  Operation *create(OpKind kind, Type type, ArrayRef<Value> operands,
                    ArrayRef<Block *> successors = {});
  template <typename OpT>
  OpT create(Type type, ArrayRef<Value> operands,
             ArrayRef<Block *> successors = {}) {
    return OpT(create(OpT::kKind, type, operands, successors));
  }
  /// An op with the kind, result type and properties of `original`.
  Operation *copy(Operation *original, ArrayRef<Value> operands,
                  ArrayRef<Block *> successors = {});

  /// The constant in the entry block, which this builder makes only once. Do
  /// not erase a constant while using the builder that found it.
  Value getConstant(Kind kind, int64_t bits);
  Value getInt(int32_t value) { return getConstant(Kind::Int, value); }
  Value getNull() { return getConstant(Kind::Reference, 0); }

  /// An op whose result has the type of its first operand: arithmetic, a shift
  /// or a check.
  Value compute(OpKind kind, ArrayRef<Value> operands) {
    return create(kind, operands.front().getType(), operands)->getResult(0);
  }
  Value convert(Value input, Kind to);
  Value select(Condition condition, Value lhs, Value rhs, Value trueValue,
               Value falseValue);
  Value loadClass(const JavaType *type);
  Value loadString(StringRef mutf8);
  Value arrayLength(Value array);
  Value arrayGet(Kind kind, Value array, Value index);
  ArraySetOp arraySet(Kind kind, Value array, Value index, Value value);
  Value fieldGet(Value object, const FieldRef *field);
  FieldSetOp fieldSet(Value object, const FieldRef *field, Value value);
  InvokeOp invoke(InvokeKind kind, const MethodRef *callee,
                  ArrayRef<Value> arguments, Value env);
  /// Declares the register in the entry block, wherever the builder is.
  Value local(unsigned dexRegister);
  /// An environment with no values yet.
  EnvOp env(uint32_t pc, uint32_t line);

  GotoOp jump(Block *target, ArrayRef<Value> values = {});
  IfOp branch(Condition condition, Value lhs, Value rhs, Block *trueTarget,
              Block *falseTarget);
  TryOp guard(Block *normal, Block *handler, ArrayRef<Value> values = {});

private:
  Builder &at(Block *target, Block::iterator position) {
    block = target;
    point = position;
    return *this;
  }
  Operation *createDetached(OpKind kind, Type type, ArrayRef<Value> operands,
                            ArrayRef<Block *> successors,
                            mlir::OpaqueProperties properties = nullptr);

  MethodOp method;
  HGraphDialect &dialect;
  Block *block = nullptr;
  Block::iterator point;
  Operation *lastLocal = nullptr;
  bool knowsConstants = false;
  llvm::SmallDenseMap<std::pair<unsigned, int64_t>, Value, 16> constants;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_IR_BUILDER_H
