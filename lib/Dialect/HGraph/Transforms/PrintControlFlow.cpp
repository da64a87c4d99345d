//===- PrintControlFlow.cpp - Show the ControlFlow analysis ---------------===//
//
//   control flow of LMain;->count(I)V
//   0: ^bb0
//   1: ^bb1, dominator 0, heads loop [1, 3)
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Dialect/HGraph/Transforms/MethodPass.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "mlir/IR/AsmState.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_PRINTCONTROLFLOWPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

namespace {
struct PrintControlFlowPass
    : impl::PrintControlFlowPassBase<PrintControlFlowPass> {
  bool accepts(Stage) const override { return true; }

  Changed run(MethodOp method) override {
    const ControlFlow &flow = getControlFlow();
    mlir::AsmState names(method);
    raw_ostream &stream = llvm::outs();
    stream << "control flow of " << method.getMethod()->str() << '\n';
    for (auto [index, block] : llvm::enumerate(flow.getBlocks())) {
      stream << index << ": ";
      block->printAsOperand(stream, names);
      if (index)
        stream << ", dominator " << flow.getImmediateDominator(index);
      if (flow.isLoopHeader(index)) {
        const Loop &loop = *flow.getLoop(index);
        stream << ", heads " << (loop.irreducible ? "irreducible " : "")
               << "loop [" << loop.header << ", " << loop.end << ')';
      }
      stream << '\n';
    }
    return Changed::Nothing;
  }
};
} // namespace
