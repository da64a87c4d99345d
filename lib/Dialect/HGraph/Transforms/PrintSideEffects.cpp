//===- PrintSideEffects.cpp - Show the SideEffects analysis ---------------===//
//
//   block 1: reads int[]; writes int;
//     array_get: reads int[];
//     field_set: writes int;
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Dialect/HGraph/Analysis/SideEffects.h"
#include "dexmlir/Dialect/HGraph/Transforms/MethodPass.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_PRINTSIDEEFFECTSPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

namespace {
struct PrintSideEffectsPass
    : impl::PrintSideEffectsPassBase<PrintSideEffectsPass> {
  Changed run(MethodOp method) override {
    const ControlFlow &flow = getControlFlow();
    const SideEffects &effects = getAnalysis<SideEffects>();
    raw_ostream &stream = llvm::outs();
    stream << "side effects of " << method.getMethod()->str() << '\n';
    for (auto [index, block] : llvm::enumerate(flow.getBlocks())) {
      if (flow.isLoopHeader(index))
        stream << "loop " << index << ':' << effects.get(*flow.getLoop(index))
               << '\n';
      stream << "block " << index << ':' << SideEffects::get(block) << '\n';
      for (Operation &op : block->without_terminator())
        stream << "  " << op.getName().stripDialect() << ':' << Effects::of(&op)
               << '\n';
    }
    return Changed::Nothing;
  }
};
} // namespace
