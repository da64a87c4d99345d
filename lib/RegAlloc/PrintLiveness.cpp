//===- PrintLiveness.cpp - Live intervals as text -------------------------===//
//
//   liveness of LMain;->twice(I)I
//   0 ^bb0: frequency 1
//   2   %0 = hgraph.add
//   4   hgraph.return
//   %arg0: [0, 2) uses 2:0 2:1
//   %0: [2, 4) uses 4:0
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Dialect/HGraph/Transforms/MethodPass.h"
#include "dexmlir/RegAlloc/Liveness.h"
#include "dexmlir/RegAlloc/Passes.h"
#include "mlir/IR/AsmState.h"
#include "llvm/Support/Format.h"

namespace dexmlir::regalloc {
#define GEN_PASS_DEF_PRINTLIVENESSPASS
#include "dexmlir/RegAlloc/Passes.h.inc"
} // namespace dexmlir::regalloc

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::regalloc;

static void printInstruction(const Liveness &liveness, unsigned index,
                             mlir::AsmState &names, raw_ostream &stream) {
  const Instruction &instruction = liveness.getInstruction(index);
  stream << toPosition(index) << ' ';
  if (Operation *op = instruction.op) {
    stream << "  ";
    for (Value result : op->getResults()) {
      result.printAsOperand(stream, names);
      stream << " = ";
    }
    stream << op->getName() << '\n';
    return;
  }
  const BlockOrder &order = liveness.getOrder();
  order[instruction.block].block->printAsOperand(stream, names);
  stream << (order.isCold(instruction.block) ? ": cold, " : ": ")
         << llvm::format("frequency %.3g\n", liveness.getFrequency(index));
}

static void printInterval(const Liveness &liveness, ValueId value,
                          mlir::AsmState &names, raw_ostream &stream) {
  const LiveInterval &interval = liveness.getInterval(value);
  interval.value.printAsOperand(stream, names);
  stream << (interval.isConstant ? ": constant" : ":");
  for (const LiveRange &range : liveness.getRanges(value))
    stream << " [" << range.start << ", " << range.end << ')';
  stream << (liveness.isUsed(value) ? " uses" : " unused");
  for (const Use &use : liveness.getUsesOf(value)) {
    unsigned firstUse = liveness.getInstruction(use.instruction).firstUse;
    stream << ' ' << toPosition(use.instruction) << ':';
    if (use.byEnvironment)
      stream << "env";
    else
      stream << &use - &liveness.getUse(firstUse);
  }
  stream << '\n';
}

namespace {
struct PrintLivenessPass
    : regalloc::impl::PrintLivenessPassBase<PrintLivenessPass> {
  bool accepts(Stage stage) const override {
    return stage == Stage::SSA || stage == Stage::Lowered;
  }

  Changed run(MethodOp method) override {
    getControlFlow();
    const Liveness &liveness = getAnalysis<Liveness>();
    mlir::AsmState names(method);
    raw_ostream &stream = llvm::outs();
    stream << "liveness of " << method.getMethod()->str() << '\n';
    for (unsigned index = 0; index < liveness.getNumInstructions(); ++index)
      printInstruction(liveness, index, names, stream);
    for (ValueId value = 0; value < liveness.getNumValues(); ++value)
      printInterval(liveness, value, names, stream);
    return Changed::Nothing;
  }
};
} // namespace
