//===- ConstantFolding.cpp - Evaluate ops whose result is known -----------===//
//
// One walk in reverse post order carries constants through any chain of ops.
// Branches on them are left to hgraph-dce.
//
//   %a = shl %three, %thirty_three : i32
//   %b = mul %x, %zero : i32               =>    %c = constant 6 : i32
//   %c = add %a, %b : i32
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Dialect/HGraph/Transforms/Folding.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"
#include "dexmlir/Support/Counter.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_CONSTANTFOLDINGPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numFolded("constant-folding", "ops folded");

namespace {
struct ConstantFoldingPass
    : impl::ConstantFoldingPassBase<ConstantFoldingPass> {
  bool dependsOnMethodAlone() const override { return true; }
  Changed run(MethodOp method) override {
    Builder builder(method);
    Changed changed = Changed::Nothing;
    for (Block *block : getControlFlow().getBlocks()) {
      // Stops short of the terminator, which replaceOp() may erase.
      for (Operation *op = &block->front(); op != &block->back();) {
        Operation *current = std::exchange(op, op->getNextNode());
        Value folded = foldOp(builder, current);
        if (!folded)
          continue;
        ++numFolded;
        bool isLast = op == &block->back();
        changed |= replaceOp(current, folded);
        if (isLast)
          break;
      }
    }
    return changed;
  }
};
} // namespace
