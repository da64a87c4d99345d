//===- InitialStates.h - Which classes start out initialized ----*- C++ -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_INITIALSTATES_H
#define DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_INITIALSTATES_H

#include "dexmlir/Classes/InitialState.h"
#include "mlir/IR/DialectInterface.h"

namespace dexmlir::hgraph {

/// A tool adds this to the hgraph dialect, and writes to the object what it has
/// told the passes. Thread-safe.
class InitialStates : public mlir::DialectInterface::Base<InitialStates> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(InitialStates)

  explicit InitialStates(mlir::Dialect *dialect) : Base(dialect) {}

  /// Null unless the class has an initializer that never has to run.
  virtual const InitialState *get(const Class *cls) const = 0;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_INITIALSTATES_H
