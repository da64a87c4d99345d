//===- OpPool.cpp - Erased ops, kept for reuse ----------------------------===//

#include "dexmlir/Dialect/HGraph/IR/OpPool.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

/// Past this, the ops of a huge method would stay for good.
static constexpr size_t kMostOps = 1 << 13;

static thread_local OpPool *current = nullptr;

OpPool::OpPool(MLIRContext *context)
    : noAttributes(mlir::DictionaryAttr::get(context)) {
  // A pool would hide the use of an erased op from the sanitizer.
  if (!LLVM_ADDRESS_SANITIZER_BUILD)
    current = this;
}

OpPool::~OpPool() {
  current = nullptr;
  clear();
}

void OpPool::clear() {
  for (auto &ofKind : ops)
    for (SmallVectorImpl<Operation *> &alike : ofKind)
      while (!alike.empty())
        alike.pop_back_val()->destroy();
  size = 0;
}

inline bool OpPool::keep(Operation *op) {
  for (OpOperand &operand : op->getOpOperands())
    operand.drop();
  for (mlir::BlockOperand &edge : op->getBlockOperands())
    edge.drop();
  // The number of a switch's successors cannot change, and only parsed ops have
  // attributes.
  if (getOpKind(op) == OpKind::Switch || op->getNumResults() > 1 ||
      op->getRawDictionaryAttrs() != noAttributes)
    return false;
  op->getBlock()->getOperations().remove(op);
  ops[unsigned(getOpKind(op))][op->getNumResults()].push_back(op);
  ++size;
  return true;
}

/// From its result, which lies before it, to its first operands.
static void prefetch(const Operation *op) {
  constexpr int kLineSize = 64;
  for (int line = 0; line < 4; ++line)
    __builtin_prefetch(reinterpret_cast<const char *>(op) -
                           sizeof(mlir::detail::InlineOpResult) +
                           line * kLineSize,
                       /*for writing*/ 1);
}

Operation *OpPool::reuse(OpKind kind, Type type, ArrayRef<Value> operands,
                         ArrayRef<Block *> successors) {
  if (!current)
    return nullptr;
  SmallVectorImpl<Operation *> &alike =
      current->ops[unsigned(kind)][bool(type)];
  if (alike.empty())
    return nullptr;
  Operation *op = alike.pop_back_val();
  --current->size;
  if (!alike.empty())
    prefetch(alike.back());

  if (type)
    op->getResult(0).setType(type);
  if (op->getNumOperands() == operands.size())
    for (auto [operand, value] : llvm::zip_first(op->getOpOperands(), operands))
      operand.set(value);
  else
    op->setOperands(operands);
  for (auto [target, edge] :
       llvm::zip_first(successors, op->getBlockOperands()))
    edge.set(target);
  return op;
}

void hgraph::discard(Operation *op) {
  if (!current || !current->keep(op))
    op->erase();
}

void hgraph::discard(mlir::OwningOpRef<MethodOp> method) {
  if (!current || !method)
    return;
  for (Block &block : method->getBody())
    for (Operation &op : llvm::make_early_inc_range(block))
      current->keep(&op);
  if (current->size > kMostOps)
    current->clear();
}
