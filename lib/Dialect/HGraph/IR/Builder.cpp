//===- Builder.cpp - Creates the ops of a method --------------------------===//

#include "dexmlir/Dialect/HGraph/IR/Builder.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

Block *Builder::createBlock(Block *next) {
  auto *created = new Block();
  mlir::Region &body = method.getBody();
  body.getBlocks().insert(next ? next->getIterator() : body.end(), created);
  return created;
}

Operation *Builder::createDetached(OpKind kind, Type type,
                                   ArrayRef<Value> operands,
                                   ArrayRef<Block *> successors,
                                   mlir::OpaqueProperties properties) {
  mlir::OperationName name = dialect.getOpName(kind);
  Operation *op = OpPool::reuse(kind, type, operands, successors);
  if (!op)
    return Operation::create(
        method.getLoc(), name, ArrayRef(&type, type ? 1 : 0), operands,
        dialect.getNoAttributes(), properties, successors, /*numRegions=*/0);

  op->setLoc(method.getLoc());
  mlir::OpaqueProperties storage = op->getPropertiesStorageUnsafe();
  name.destroyOpProperties(storage);
  name.initOpProperties(storage, properties);
  return op;
}

Operation *Builder::copy(Operation *original, ArrayRef<Value> operands,
                         ArrayRef<Block *> successors) {
  Operation *op = createDetached(
      getOpKind(original),
      original->getNumResults() ? original->getResult(0).getType() : Type(),
      operands, successors, original->getPropertiesStorageUnsafe());
  block->getOperations().insert(point, op);
  return op;
}

Operation *Builder::create(OpKind kind, Type type, ArrayRef<Value> operands,
                           ArrayRef<Block *> successors) {
  Operation *op = createDetached(kind, type, operands, successors);
  // A replacement keeps the source line of what it is put before.
  if (point != block->end())
    op->setLoc(point->getLoc());
  block->getOperations().insert(point, op);
  return op;
}

Value Builder::getConstant(Kind kind, int64_t bits) {
  Block &entry = method.getEntryBlock();
  if (!std::exchange(knowsConstants, true)) {
    for (Operation &op : entry) {
      auto constant = dyn_cast<ConstantOp>(op);
      if (!constant)
        break;
      constants.try_emplace(
          {unsigned(getKind(constant.getResult())), constant.getBits()},
          constant.getResult());
    }
  }

  if (!isWide(kind))
    bits = int32_t(bits);
  Value &known = constants[{unsigned(std::max(kind, Kind::Int)), bits}];
  if (!known) {
    ConstantOp constant(
        createDetached(OpKind::Constant, getType(kind), {}, {}));
    constant.setBits(bits);
    entry.push_front(constant);
    known = constant;
  }
  return known;
}

Value Builder::convert(Value input, Kind to) {
  auto op = create<ConvertOp>(getType(to), input);
  op.setKind(to);
  return op;
}

Value Builder::select(Condition condition, Value lhs, Value rhs,
                      Value trueValue, Value falseValue) {
  auto op =
      create<SelectOp>(trueValue.getType(), {lhs, rhs, trueValue, falseValue});
  op.setCondition(condition);
  return op;
}

Value Builder::loadClass(const JavaType *type) {
  auto op = create<LoadClassOp>(getType(Kind::Reference), {});
  op.setJavaType(type);
  return op;
}

Value Builder::loadString(StringRef mutf8) {
  auto op = create<LoadStringOp>(getType(Kind::Reference), {});
  op.setValue(mutf8);
  return op;
}

Value Builder::arrayLength(Value array) {
  return create<ArrayLengthOp>(getType(Kind::Int), array);
}

Value Builder::arrayGet(Kind kind, Value array, Value index) {
  auto op = create<ArrayGetOp>(getType(kind), {array, index});
  op.setKind(kind);
  return op;
}

ArraySetOp Builder::arraySet(Kind kind, Value array, Value index, Value value) {
  auto op = create<ArraySetOp>(nullptr, {array, index, value});
  op.setKind(kind);
  return op;
}

Value Builder::fieldGet(Value object, const FieldRef *field) {
  auto op = create<FieldGetOp>(getType(field->getKind()), object);
  op.setField(field);
  return op;
}

FieldSetOp Builder::fieldSet(Value object, const FieldRef *field, Value value) {
  auto op = create<FieldSetOp>(nullptr, {object, value});
  op.setField(field);
  return op;
}

InvokeOp Builder::invoke(InvokeKind kind, const MethodRef *callee,
                         ArrayRef<Value> arguments, Value env) {
  SmallVector<Value, 8> operands(arguments);
  operands.push_back(env);
  auto op =
      create<InvokeOp>(getType(callee->prototype->result->getKind()), operands);
  op.setKind(kind);
  op.setMethod(callee);
  return op;
}

Value Builder::local(unsigned dexRegister) {
  LocalOp op(createDetached(OpKind::Local, dialect.getLocalType(), {}, {}));
  op.setDexRegister(int32_t(dexRegister));
  Block &entry = method.getEntryBlock();
  // After the constants, which getConstant() expects to come first.
  auto position = lastLocal
                      ? std::next(lastLocal->getIterator())
                      : llvm::find_if_not(entry, llvm::IsaPred<ConstantOp>);
  entry.getOperations().insert(position, lastLocal = op);
  return op;
}

EnvOp Builder::env(uint32_t pc, uint32_t line) {
  auto op = create<EnvOp>(dialect.getEnvType(), {});
  op.setPc(int32_t(pc));
  op.setLine(int32_t(line));
  return op;
}

GotoOp Builder::jump(Block *target, ArrayRef<Value> values) {
  return create<GotoOp>(nullptr, values, target);
}

IfOp Builder::branch(Condition condition, Value lhs, Value rhs,
                     Block *trueTarget, Block *falseTarget) {
  auto op = create<IfOp>(nullptr, {lhs, rhs}, {trueTarget, falseTarget});
  op.setCondition(condition);
  return op;
}

TryOp Builder::guard(Block *normal, Block *handler, ArrayRef<Value> values) {
  return create<TryOp>(nullptr, values, {normal, handler});
}
