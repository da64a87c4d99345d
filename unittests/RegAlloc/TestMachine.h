//===- TestMachine.h - A small and awkward target ---------------*- C++ -*-===//

#ifndef DEXMLIR_UNITTESTS_REGALLOC_TESTMACHINE_H
#define DEXMLIR_UNITTESTS_REGALLOC_TESTMACHINE_H

#include "dexmlir/RegAlloc/Machine.h"

namespace dexmlir::regalloc {

/// Has few registers, and every kind of constraint.
class TestMachine : public Machine {
public:
  TestMachine();

  void getParameterPlaces(hgraph::MethodOp method,
                          SmallVectorImpl<Place> &places) const override;
  void getConstraints(Operation *op, Constraints &constraints) const override;
};

class TestMachineInterface : public MachineInterface {
public:
  using MachineInterface::MachineInterface;

  const Machine *getMachine(hgraph::MethodOp) const override {
    return &machine;
  }

private:
  TestMachine machine;
};

} // namespace dexmlir::regalloc

#endif // DEXMLIR_UNITTESTS_REGALLOC_TESTMACHINE_H
