//===- CalleeSource.h - Where the inliner gets its callees ------*- C++ -*-===//
//
// A pass on one method may not read another, which some other thread may be
// changing, and most callees are not in the module at all. So a tool adds this
// interface to the hgraph dialect. Without it nothing is inlined.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_CALLEESOURCE_H
#define DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_CALLEESOURCE_H

#include "dexmlir/Dialect/HGraph/IR/Ops.h"
#include "mlir/IR/DialectInterface.h"
#include "mlir/IR/OwningOpRef.h"

#include <functional>

namespace dexmlir::hgraph {

/// Thread-safe. Its answers do not depend on what has been compiled so far.
class CalleeSource : public mlir::DialectInterface::Base<CalleeSource> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CalleeSource)

  explicit CalleeSource(mlir::Dialect *dialect) : Base(dialect) {}

  /// The method's length in dex code units, or an estimate of it. Nothing if
  /// the code that will run is not known, as for a class on the class path.
  virtual std::optional<unsigned> getCodeSize(const Method *method) const = 0;

  /// Gives a new, detached copy of a method that has a size, with locals or in
  /// SSA form.
  using Loader = std::function<mlir::OwningOpRef<MethodOp>(const Method *)>;
  /// A loader is used by one thread at a time, so it may keep buffers.
  virtual Loader createLoader() const = 0;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_CALLEESOURCE_H
