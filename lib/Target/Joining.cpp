//===- Joining.cpp - Making one instruction of several ops ----------------===//

#include "dexmlir/Target/Joining.h"
#include "dexmlir/Support/Counter.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numJoined("target-simplify", "ops joined with their users");

void target::join(Builder &builder, Operation *op, Intrinsic intrinsic,
                  ArrayRef<Value> inputs, ArrayRef<Operation *> parts) {
  auto joined =
      builder.before(op).create<IntrinsicOp>(inputs[0].getType(), inputs);
  joined.setIntrinsic(intrinsic);
  replaceOp(op, joined.getResult());
  for (Operation *part : parts)
    part->erase();
  numJoined += parts.size();
}

bool target::joinComplement(Builder &builder, Operation *op,
                            Intrinsic intrinsic) {
  for (unsigned index : {0, 1}) {
    Operation *part = getOwnOperand(op, index);
    Value other = op->getOperand(1 - index);
    if (is(part, OpKind::Not) && !getConstant(other)) {
      join(builder, op, intrinsic, {other, part->getOperand(0)}, part);
      return true;
    }
  }
  return false;
}
