//===- Exceptions.cpp - Throwing ops and their handlers -------------------===//
//
// All the sites with one list of handlers lead to one dispatch block:
//
//   .catch LBad; {…} :bad        ^dispatch:
//                                  %e = hgraph.caught
//                                  %fits = hgraph.instance_of non_null %e, %Bad
//                                  hgraph.if ne %fits, %zero : i32
//                                      then ^enter else ^rethrow
//   :bad                   =>    ^enter:
//   move-exception v0              hgraph.local_store %v0, %e : !hgraph.ref
//                                  hgraph.goto ^bad
//
// So the code of a handler is an ordinary block, which anything may lead to.
//
//===----------------------------------------------------------------------===//

#include "MethodImporter.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

Operation *MethodImporter::emitThrowing(OpKind kind, Type type,
                                        ArrayRef<Value> inputs) {
  SmallVector<Value, 10> operands(inputs);
  operands.push_back(getEnv());
  Operation *op = builder->create(kind, type, operands);
  if (Block *dispatch = isGuarded ? findDispatch() : nullptr) {
    Block *normal = builder->createBlock();
    builder->guard(normal, dispatch);
    builder->atEnd(normal);
  }
  return op;
}

void MethodImporter::endUnreachable() {
  builder->create(OpKind::Unreachable, nullptr, {});
  runEnded = true;
}

void MethodImporter::emitThrow(Value exception) {
  emitThrowing(OpKind::Throw, nullptr, exception);
  endUnreachable();
}

void MethodImporter::fail(LinkageError error, const Twine &message) {
  FailOp op(emitThrowing(OpKind::Fail, nullptr, {}));
  op.setError(error);
  op.setMessage(table.saveString(message.str()));
  endUnreachable();
}

/// Null if no try covers the instruction.
Block *MethodImporter::findDispatch() {
  const dex::TryItem *item = code->findTry(pc);
  if (!item)
    return nullptr;
  Dispatch &dispatch = dispatches[item->handlersOffset];
  if (!dispatch.block) {
    SmallVector<dex::Handler> handlers;
    code->readHandlers(*item, handlers);
    dispatch = {new Block(), ~0U};
    for (const dex::Handler &handler : handlers)
      dispatch.lowestHandlerPc = std::min(dispatch.lowestHandlerPc, handler.pc);
    pendingDispatches.emplace_back(item, dispatch.block);
  }
  mayLoop |= dispatch.lowestHandlerPc <= pc;
  return dispatch.block;
}

void MethodImporter::importDispatch(const dex::TryItem &item, Block *block) {
  startRun(block, item.startPc);
  // The list already ends with the handlers of the tries around this one.
  isGuarded = false;
  Value exception = builder->create<CaughtOp>(getType(Kind::Reference), {});

  SmallVector<dex::Handler> handlers;
  code->readHandlers(item, handlers);
  for (const dex::Handler &handler : handlers) {
    const JavaType *type =
        handler.isCatchAll() ? nullptr : cache->getType(handler.typeIndex);
    if (!type || type == table.getKnownTypes().throwable)
      return enterHandler(handler.pc, exception);

    Value cls = type->resolve()
                    ? builder->loadClass(type)
                    : resolve(abi::SlotKind::CatchClass, {.type = type});
    auto fits =
        builder->create<InstanceOfOp>(getType(Kind::Int), {exception, cls});
    fits.setNonNull(true);
    Block *enter = builder->createBlock(), *next = builder->createBlock();
    builder->branch(Condition::NE, fits, builder->getInt(0), enter, next);
    builder->atEnd(enter);
    enterHandler(handler.pc, exception);
    builder->atEnd(next);
  }
  emitThrow(exception);
}

void MethodImporter::enterHandler(uint32_t handlerPc, Value exception) {
  Instruction first = dex::decode(&code->units[handlerPc]);
  if (first.opcode == dex::Opcode::MoveException)
    store(first.a, exception);
  builder->jump(getTarget(handlerPc));
}
