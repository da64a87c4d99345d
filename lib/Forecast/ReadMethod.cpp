//===- ReadMethod.cpp - How objects flow through one method ---------------===//

#include "TypeFlow.h"
#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Dialect/HGraph/Analysis/BlockFrequency.h"
#include "dexmlir/Dialect/HGraph/Analysis/ReferenceTypes.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::typeflow;

namespace {

class MethodReader {
public:
  MethodReader(TypeFlow &flow, Routine &routine, MethodOp method)
      : flow(flow), routine(routine), types(method),
        known(method.getClassTable().getKnownTypes()) {
    for (auto [parameter, node] :
         llvm::zip(method.getEntryBlock().getArguments(), routine.parameters))
      nodes[parameter] = node;
  }

  void read(Operation *op);

  /// Of the block that is being read.
  float frequency = 1;

private:
  /// Null for what is no object, or is not followed.
  Node *getNode(Value value);
  Node *hold(const Class *cls, bool isCone);
  Node *getField(const FieldRef *name);
  void readCall(InvokeOp op);
  void initialize(const Class *cls) {
    if (initialized.insert(cls).second)
      flow.initialize(routine, cls, frequency);
  }

  TypeFlow &flow;
  Routine &routine;
  ReferenceTypes types;
  const KnownTypes &known;
  llvm::DenseMap<Value, Node *> nodes;
  llvm::SmallPtrSet<const Class *, 4> initialized;
};

} // namespace

Node *MethodReader::getNode(Value value) {
  if (!isReference(value))
    return nullptr;
  auto [entry, isNew] = nodes.try_emplace(value);
  if (isNew && isa<BlockArgument>(value))
    entry->second = flow.createNode(known.object);
  return entry->second;
}

Node *MethodReader::hold(const Class *cls, bool isCone) {
  Node *node = cls ? flow.createNode(cls->type) : nullptr;
  flow.add(node, {cls, isCone});
  return node;
}

Node *MethodReader::getField(const FieldRef *name) {
  const Field *field = name->resolve();
  if (field && field->isStatic() && field->getKind() == Kind::Reference)
    initialize(field->parent);
  return field ? flow.getField(*field) : nullptr;
}

void MethodReader::readCall(InvokeOp op) {
  const Method *callee = op.getMethod()->resolve();
  if (!callee || !callee->parent->linked)
    return;
  Call call{.pc = uint32_t(getEnv(op).getPc()),
            .frequency = frequency,
            .result = flow.createNode(callee->prototype->result)};
  for (Value argument : op.getArguments())
    call.arguments.push_back(getNode(argument));
  if (op.getResult())
    nodes[op.getResult()] = call.result;

  bool isDispatched = op.getKind() >= InvokeKind::Virtual &&
                      callee->isVirtual() && !callee->isFinal() &&
                      !callee->parent->isFinal();
  if (isDispatched) {
    Node *receiver = flow.createNode(op.getMethod()->owner);
    if (!receiver)
      return;
    flow.connect(std::exchange(call.arguments.front(), receiver), receiver);
  }
  flow.addCall(routine, std::move(call), *callee, isDispatched);
}

void MethodReader::read(Operation *op) {
  auto input = [&](unsigned index) { return getNode(op->getOperand(index)); };
  auto define = [&](Node *node) { nodes[op->getResult(0)] = node; };
  switch (getOpKind(op)) {
  case OpKind::LoadString:
    routine.allocations.emplace_back(known.string->resolve(), frequency);
    return define(hold(known.string->resolve(), /*isCone=*/true));
  case OpKind::NewInstance:
    if (const Class *cls = getKnownClass(op->getOperand(0))) {
      flow.instantiate(cls);
      routine.allocations.emplace_back(cls, frequency);
      define(hold(cls, /*isCone=*/false));
    }
    return;
  case OpKind::ArrayGet:
    if (isReference(op->getResult(0))) {
      const Class *bound = types.get(op->getResult(0)).bound;
      define(hold(bound ? bound : known.object->resolve(), /*isCone=*/true));
    }
    return;
  case OpKind::NullCheck:
    return define(input(0));
  case OpKind::CheckCast:
    if (const Class *target = getKnownClass(op->getOperand(1))) {
      Node *narrowed = flow.createNode(target->type);
      flow.connect(input(0), narrowed);
      define(narrowed);
    }
    return;
  case OpKind::ClinitCheck:
    if (const Class *cls = getKnownClass(op->getOperand(0));
        cls && cls->origin == Origin::Input)
      initialize(cls);
    return;
  case OpKind::FieldGet:
    // A singleton, such as a lambda, is as likely as its use.
    if (const FieldRef *field = FieldGetOp(op).getField();
        field->type == field->owner && getKnownClass(op->getOperand(0)))
      routine.allocations.emplace_back(getKnownClass(op->getOperand(0)),
                                       frequency);
    return define(getField(FieldGetOp(op).getField()));
  case OpKind::FieldSet:
    return flow.connect(input(1), getField(FieldSetOp(op).getField()));
  case OpKind::Invoke:
    return readCall(InvokeOp(op));
  case OpKind::Goto:
    for (auto [value, phi] :
         llvm::zip(op->getOperands(), op->getSuccessor(0)->getArguments())) {
      Node *from = getNode(value);
      flow.connect(from, getNode(phi));
    }
    return;
  case OpKind::Return:
    if (op->getNumOperands())
      flow.connect(input(0), routine.result);
    return;
  default:
    return;
  }
}

void typeflow::readMethod(TypeFlow &flow, Routine &routine, MethodOp method) {
  ControlFlow blocks(method);
  BlockFrequency frequency;
  frequency.compute(blocks, BlockFrequency::Calls::Ordinary);
  MethodReader reader(flow, routine, method);
  // What only serves exceptions would bring in much of the library.
  for (auto [index, block] : llvm::enumerate(blocks.getBlocks())) {
    reader.frequency = frequency.get(index);
    if (!frequency.isCold(index))
      for (Operation &op : *block)
        reader.read(&op);
  }
}
