//===- LocalThrows.cpp - Jump to a handler in the same method -------------===//
//
// The runtime need not search for a handler that the method itself has. Every
// `finally` and `synchronized` within a try rethrows in this way.
//
//     throw %e at %env                   goto ^body(%x, %e)
//     try ^none catch ^handler(%x)     ^handler(%p):
//   ^handler(%p):                 =>     %c = caught
//     %c = caught                        goto ^body(%p, %c)
//     …                                ^body(%q, %d):
//
//===----------------------------------------------------------------------===//

#include "DCE.h"

#include "dexmlir/Dialect/HGraph/IR/Builder.h"
#include "dexmlir/Support/Counter.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numThrows("dce", "throws made jumps");

/// Moves all but `hgraph.caught` to a block that takes the exception last.
static Block *splitHandler(Builder &builder, Block *handler) {
  Operation *caught = &handler->front();
  SmallVector<Value> values(handler->getArguments());
  values.push_back(caught->getResult(0));
  Block *body = handler->splitBlock(caught->getNextNode());
  for (Value value : values)
    value.replaceAllUsesWith(
        body->addArgument(value.getType(), value.getLoc()));
  builder.atEnd(handler).jump(body, values);
  return body;
}

bool hgraph::shortenThrows(MethodOp method, const ControlFlow &flow) {
  ReferenceTypes types(method);
  SmallVector<TryOp> guards;
  for (Block *block : flow.getBlocks())
    if (auto guard = dyn_cast<TryOp>(block->back()))
      if (auto thrown = dyn_cast<ThrowOp>(guard->getPrevNode());
          thrown && types.get(thrown.getException()).nonNull)
        guards.push_back(guard);

  Builder builder(method);
  llvm::SmallDenseMap<Block *, Block *> bodies;
  for (TryOp guard : guards) {
    Block *&body = bodies[guard.getHandler()];
    if (!body)
      body = splitHandler(builder, guard.getHandler());
    ThrowOp thrown(guard->getPrevNode());
    SmallVector<Value> values(guard.getValues());
    values.push_back(thrown.getException());
    builder.before(guard).jump(body, values);
    guard.erase();
    thrown.erase();
  }
  numThrows += guards.size();
  return !guards.empty();
}
