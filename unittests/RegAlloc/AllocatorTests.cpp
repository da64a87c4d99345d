//===- AllocatorTests.cpp - Liveness and allocation of random methods -----===//

#include "RandomMethod.h"
#include "TestMachine.h"
#include "dexmlir/RegAlloc/Liveness.h"
#include "dexmlir/RegAlloc/Passes.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"

#include <gtest/gtest.h>
#include <set>

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::regalloc;

namespace {
/// The seeds go on from one repetition to the next, so --gtest_repeat fuzzes
/// for longer.
class AllocatorTest : public testing::Test {
protected:
  AllocatorTest() : context(MLIRContext::Threading::DISABLED) {
    context.getOrLoadDialect<HGraphDialect>()
        ->addInterface<TestMachineInterface>();
    context.printOpOnDiagnostic(false);
  }

  void allocateAndCheck(unsigned count, unsigned registers) {
    auto passes = mlir::PassManager::on<MethodOp>(&context);
    passes.enableVerifier(false);
    passes.addPass(createPrepareForAllocationPass());
    passes.addPass(createLinearScanPass({.registers = registers}));
    passes.addPass(createCheckAllocationPass());
    while (count--) {
      auto method = createRandomMethod(context, ++seed);
      ASSERT_TRUE(succeeded(passes.run(*method)) &&
                  succeeded(mlir::verify(*method)))
          << "seed " << seed << '\n'
          << toString(*method);
    }
  }

  static std::string toString(MethodOp method) {
    std::string text;
    llvm::raw_string_ostream(text) << method;
    return text;
  }

  MLIRContext context;
  static inline unsigned seed = 0;
};

using ValueSet = std::set<ValueId>;

/// The textbook's fixed point: the values that are live after each instruction.
std::vector<ValueSet> solveLiveness(const Liveness &liveness) {
  const BlockOrder &order = liveness.getOrder();
  std::vector<ValueSet> after(liveness.getNumInstructions()), in(order.size());
  for (bool changed = true; std::exchange(changed, false);) {
    for (unsigned block = order.size(); block--;) {
      ValueSet live;
      for (unsigned successor : order.getSuccessors(block))
        live.insert(in[successor].begin(), in[successor].end());
      unsigned label = liveness.getLabel(block);
      for (unsigned index = liveness.getTerminator(block); index > label;
           --index) {
        after[index] = live;
        live.erase(liveness.getInstruction(index).result);
        for (unsigned use : liveness.getUsesAt(index))
          if (ValueId value = liveness.getUse(use).value;
              !liveness.getInterval(value).isConstant)
            live.insert(value);
      }
      after[label] = live;
      for (ValueId phi : liveness.getPhis(block))
        live.erase(phi);
      changed |= std::exchange(in[block], live) != live;
    }
  }
  return after;
}
} // namespace

TEST_F(AllocatorTest, IntervalsAgreeWithDataflow) {
  Liveness liveness;
  for (unsigned count = 200; count--;) {
    auto method = createRandomMethod(context, ++seed);
    ASSERT_TRUE(succeeded(mlir::verify(*method))) << "seed " << seed;
    ControlFlow flow(*method);
    liveness.compute(*method, flow, /*listAllUses=*/true);

    std::vector<ValueSet> covered(liveness.getNumInstructions());
    for (ValueId value = 0; value < liveness.getNumValues(); ++value) {
      std::optional<Position> previousEnd;
      for (const LiveRange &range : liveness.getRanges(value)) {
        ASSERT_LT(range.start, range.end) << "seed " << seed;
        ASSERT_LT(std::exchange(previousEnd, range.end), range.start)
            << "seed " << seed;
        for (unsigned index = range.start / 2; index < range.end / 2; ++index)
          covered[index].insert(value);
      }
    }
    ASSERT_EQ(covered, solveLiveness(liveness)) << "seed " << seed;
  }
}

TEST_F(AllocatorTest, RandomMethodsPassTheChecker) {
  allocateAndCheck(1000, 0);
}

TEST_F(AllocatorTest, RandomMethodsPassTheCheckerWithFewRegisters) {
  allocateAndCheck(300, 3);
  allocateAndCheck(100, 1);
}
