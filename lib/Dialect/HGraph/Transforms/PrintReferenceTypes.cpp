//===- PrintReferenceTypes.cpp - Show what is known of references ---------===//
//
// Each reference's own type, and then wherever a use knows more:
//
//   reference types of LMain;->f(Ljava/lang/Object;)V
//   %arg0: Ljava/lang/Object;
//   %arg0 at hgraph.return in ^bb1: non-null exact Ljava/lang/String;
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Dialect/HGraph/Analysis/DominatingFacts.h"
#include "dexmlir/Dialect/HGraph/Transforms/MethodPass.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "mlir/IR/AsmState.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_PRINTREFERENCETYPESPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

namespace {
struct PrintReferenceTypesPass
    : impl::PrintReferenceTypesPassBase<PrintReferenceTypesPass> {
  Changed run(MethodOp method) override {
    const ControlFlow &flow = getControlFlow();
    auto &types = getAnalysis<ReferenceTypes>();
    DominatingFacts facts;
    facts.reset(method, flow);
    mlir::AsmState names(method);
    raw_ostream &stream = llvm::outs();

    auto printDefinitions = [&](ValueRange values) {
      for (Value value : llvm::make_filter_range(values, isReference)) {
        value.printAsOperand(stream, names);
        stream << ": " << types.get(value) << '\n';
      }
    };
    auto printUses = [&](Operation &op, unsigned block) {
      for (Value value :
           llvm::make_filter_range(op.getOperands(), isReference)) {
        ReferenceType type = facts.getType(value, block);
        if (type == types.get(value))
          continue;
        value.printAsOperand(stream, names);
        stream << " at " << op.getName() << " in ";
        op.getBlock()->printAsOperand(stream, names);
        stream << ": " << type << '\n';
      }
    };

    stream << "reference types of " << method.getMethod()->str() << '\n';
    for (auto [index, block] : llvm::enumerate(flow.getBlocks())) {
      facts.learnOnEntry(index);
      printDefinitions(block->getArguments());
      for (Operation &op : *block) {
        if (!isa<EnvOp>(op))
          printUses(op, index);
        printDefinitions(op.getResults());
        facts.learnFrom(&op, index);
      }
    }
    return Changed::Nothing;
  }
};
} // namespace
