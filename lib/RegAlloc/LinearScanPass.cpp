//===- LinearScanPass.cpp - Give every value its registers and slots ------===//
//
// Runs the phases that Plan.h lists. Here %b must outlive a call:
//
//                                  parallel_move %b <s0 = r6>
//   %0 = invoke "f"(%a)            %0 = invoke "f"(%a) <r0 = r7>
//   %1 = add %0, %b          =>    %1 = add %0, %b <r0 = r0, s0>
//   return %1                      return %1 <r0>
//
//===----------------------------------------------------------------------===//

#include "LinearScan.h"
#include "dexmlir/Dialect/HGraph/Transforms/MethodPass.h"
#include "dexmlir/RegAlloc/Passes.h"

namespace dexmlir::regalloc {
#define GEN_PASS_DEF_LINEARSCANPASS
#include "dexmlir/RegAlloc/Passes.h.inc"
} // namespace dexmlir::regalloc

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::regalloc;

static RegisterSet takeLowest(RegisterSet set, unsigned count) {
  RegisterSet rest = set;
  for (; rest && count; --count)
    rest &= rest - 1;
  return set & ~rest;
}

/// `count` registers of each class, up to a third of them callee-saved.
static RegisterSet limitRegisters(const Machine &machine, unsigned count) {
  RegisterSet usable = 0;
  for (bool isFloat : {false, true}) {
    RegisterSet all = machine.allocatable & getClass(isFloat);
    RegisterSet saved = takeLowest(all & machine.calleeSaved, count / 3);
    usable |= saved | takeLowest(all & ~machine.calleeSaved,
                                 count - llvm::popcount(saved));
  }
  return usable;
}

namespace {
struct LinearScanPass : regalloc::impl::LinearScanPassBase<LinearScanPass> {
  using Base::Base;

  bool accepts(Stage stage) const override { return stage == Stage::Lowered; }

  Changed run(MethodOp method) override {
    const Machine *machine = Machine::find(method);
    if (!machine) {
      signalPassFailure();
      return Changed::Nothing;
    }
    liveness.compute(method, getControlFlow(),
                     /*listAllUses=*/method.getDebuggable());
    demands.compute(method, *machine, liveness);
    plan.reset(liveness);
    RegisterSet usable =
        registers ? limitRegisters(*machine, registers) : machine->allocatable;
    if (failed(scan.run(method, *machine, usable, demands, plan))) {
      signalPassFailure();
      return Changed::Values;
    }
    edges.run(plan);
    slots.run(plan);
    applyPlan(method, plan);
    return Changed::Blocks;
  }

  Liveness liveness;
  Demands demands;
  Plan plan;
  LinearScan scan;
  EdgeResolver edges;
  SlotAllocator slots;
};
} // namespace
