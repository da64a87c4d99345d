//===- MethodPass.h - The base of every pass on a method --------*- C++ -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_METHODPASS_H
#define DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_METHODPASS_H

#include "dexmlir/Dialect/HGraph/Analysis/ControlFlow.h"
#include "dexmlir/Dialect/HGraph/IR/Ops.h"
#include "mlir/Pass/Pass.h"

namespace dexmlir::hgraph {

/// What a transformation changed, and so which analyses it outdated.
enum class Changed : uint8_t {
  Nothing,
  /// Ops and phis, but no block or edge. ControlFlow still holds.
  Values,
  Blocks,
};

inline Changed &operator|=(Changed &total, Changed more) {
  return total = std::max(total, more);
}

/// Checks the method's stage, and preserves the analyses that run() left valid.
/// Each thread has its own instance, so members can be storage for reuse.
class MethodPass : public mlir::OperationPass<MethodOp> {
protected:
  using OperationPass::OperationPass;

  virtual Changed run(MethodOp method) = 0;
  /// Whether the pass can run at this stage; if not, it fails with an error.
  virtual bool accepts(Stage stage) const { return stage == Stage::SSA; }
  /// Whether what run() does depends on nothing but the method, and so on no
  /// option. If it changes nothing, it is then skipped until another pass does.
  virtual bool dependsOnMethodAlone() const { return false; }

  /// The cached analysis. If it finds unreachable blocks, they are erased, so
  /// that no pass has to think of them.
  const ControlFlow &getControlFlow();
  /// Drops the analyses that a change has outdated, in the middle of run().
  void invalidate(Changed changed);

private:
  void runOnOperation() final;

  bool erasedUnreachable = false;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_METHODPASS_H
