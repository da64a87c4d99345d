//===- PrintInduction.cpp - Show the InductionAnalysis --------------------===//
//
//   loop ^bb1: stays while %i lt %n, 10 times
//     %i: linear from 0 by 1, within [0, 10]
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Dialect/HGraph/Analysis/Induction.h"
#include "dexmlir/Dialect/HGraph/IR/Syntax.h"
#include "dexmlir/Dialect/HGraph/Transforms/MethodPass.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "mlir/IR/AsmState.h"
#include "llvm/ADT/StringExtras.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_PRINTINDUCTIONPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

namespace {
struct InductionPrinter {
  void print(Value value) { value.printAsOperand(stream, names); }

  void print(const Sum &sum, Kind kind) {
    llvm::ListSeparator plus(" + ");
    for (const Sum::Term &term : sum.terms) {
      stream << plus;
      if (term.coefficient != 1)
        stream << *Sum{term.coefficient}.getConstant(kind) << " * ";
      print(term.value);
      if (term.factor) {
        stream << " * ";
        print(term.factor);
      }
    }
    if (sum.constant || sum.terms.empty())
      stream << plus << *Sum{sum.constant}.getConstant(kind);
  }

  void printClass(Value value, LoopInduction &loop) {
    std::optional<Induction> induction =
        isInteger(value) ? loop.classify(value) : std::nullopt;
    if (!induction || induction->type == Induction::Invariant)
      return;
    Kind kind = getKind(value);
    constexpr StringRef classes[] = {"", "linear", "wrap-around", "periodic"};
    stream << "  ";
    print(value);
    stream << ": " << classes[induction->type];
    for (const Sum &sum : induction->prefix) {
      stream << ' ';
      print(sum, kind);
      stream << ',';
    }
    if (induction->type == Induction::Periodic) {
      stream << " and again";
    } else {
      stream << " from ";
      print(induction->initial, kind);
      stream << " by ";
      print(induction->step, kind);
    }
    if (auto bounds = kind == Kind::Int ? loop.getBounds(value) : std::nullopt)
      stream << ", within [" << bounds->min << ", " << bounds->max << ']';
    stream << '\n';
  }

  void printExitTest(const ExitTest &test) {
    stream << " stays while ";
    print(test.counter);
    stream << ' ' << toText(test.condition) << ' ';
    print(test.limit);
    if (test.tripCount)
      stream << ", " << *test.tripCount << " times";
  }

  mlir::AsmState &names;
  raw_ostream &stream = llvm::outs();
};

struct PrintInductionPass : impl::PrintInductionPassBase<PrintInductionPass> {
  Changed run(MethodOp method) override {
    const ControlFlow &flow = getControlFlow();
    mlir::AsmState names(method);
    InductionPrinter printer{names};
    printer.stream << "induction in " << method.getMethod()->str() << '\n';
    for (const Loop &loop : flow.getLoops()) {
      printer.stream << "loop ";
      flow.getBlock(loop.header)->printAsOperand(printer.stream, names);
      LoopInduction *induction = getAnalysis<InductionAnalysis>().get(loop);
      printer.stream << (induction ? ":" : ": irreducible\n");
      if (!induction)
        continue;
      if (const std::optional<ExitTest> &test = induction->getExitTest())
        printer.printExitTest(*test);
      printer.stream << '\n';
      for (unsigned index = loop.header; index < loop.end; ++index) {
        for (Value phi : flow.getBlock(index)->getArguments())
          printer.printClass(phi, *induction);
        for (Operation &op : *flow.getBlock(index))
          for (Value result : op.getResults())
            printer.printClass(result, *induction);
      }
    }
    return Changed::Nothing;
  }
};
} // namespace
