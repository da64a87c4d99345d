//===- Machine.cpp - What the allocator asks of a target ------------------===//

#include "dexmlir/RegAlloc/Machine.h"

using namespace dexmlir;
using namespace dexmlir::regalloc;

const Machine *Machine::find(hgraph::MethodOp method) {
  if (auto *source =
          method.getHGraph().getRegisteredInterface<MachineInterface>())
    return source->getMachine(method);
  mlir::emitError(method.getLoc(), "there is no target to allocate for");
  return nullptr;
}

RegisterSet Machine::getDestroyed(const Constraints &constraints) const {
  return constraints.clobbers | toSet(constraints.result.place) |
         (constraints.isCall ? ~calleeSaved : 0);
}
