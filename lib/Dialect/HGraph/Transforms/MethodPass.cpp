//===- MethodPass.cpp - The base of every pass on a method ----------------===//

#include "dexmlir/Dialect/HGraph/Transforms/MethodPass.h"

#include "dexmlir/Dialect/HGraph/IR/Syntax.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

namespace {
/// The passes that found nothing to do. Like any analysis, it is dropped when
/// the method changes.
struct IdlePasses {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(IdlePasses)
  explicit IdlePasses(Operation *) {}
  SmallVector<mlir::TypeID, 8> passes;
};
} // namespace

const ControlFlow &MethodPass::getControlFlow() {
  if (auto cached = getCachedAnalysis<ControlFlow>())
    return *cached;
  const ControlFlow &flow = getAnalysis<ControlFlow>();
  erasedUnreachable |= eraseUnreachableBlocks(getOperation(), flow);
  return flow;
}

void MethodPass::invalidate(Changed changed) {
  if (changed == Changed::Nothing)
    return;
  mlir::AnalysisManager::PreservedAnalyses preserved;
  if (changed == Changed::Values)
    preserved.preserve<ControlFlow>();
  getAnalysisManager().invalidate(preserved);
}

void MethodPass::runOnOperation() {
  MethodOp method = getOperation();
  if (!accepts(method.getStage())) {
    mlir::emitError(method.getLoc())
        << getArgument() << " cannot run on " << method.getMethod()->str()
        << ", which is at the stage '" << toText(method.getStage()) << "'";
    return signalPassFailure();
  }

  bool maySkip = dependsOnMethodAlone();
  if (maySkip)
    if (auto idle = getCachedAnalysis<IdlePasses>();
        idle && llvm::is_contained(idle->get().passes, getTypeID()))
      return markAllAnalysesPreserved();

  erasedUnreachable = false;
  Changed changed = run(method);
  if (erasedUnreachable)
    changed |= Changed::Values;
  if (changed == Changed::Nothing && maySkip)
    getAnalysis<IdlePasses>().passes.push_back(getTypeID());
  if (changed == Changed::Nothing)
    markAllAnalysesPreserved();
  else if (changed == Changed::Values)
    markAnalysesPreserved<ControlFlow>();
}
