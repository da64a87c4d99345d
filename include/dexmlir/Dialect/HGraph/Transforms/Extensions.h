//===- Extensions.h - Where a plugin's passes join in -----------*- C++ -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_EXTENSIONS_H
#define DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_EXTENSIONS_H

#include <functional>

namespace mlir {
class OpPassManager;
} // namespace mlir

namespace dexmlir::hgraph {

enum class ExtensionPoint {
  /// At every level, before any optimization. Also on each copy of a callee
  /// that the inliner makes.
  AfterSSA,
  /// At -O1 and -O2, after the last optimization that is not a target's.
  AfterOptimizer,
};

/// Adds passes to a pipeline on methods. Threads call it at the same time.
using Extension = std::function<void(mlir::OpPassManager &)>;

/// Call it before any pipeline is built, as a plugin does when it is loaded.
void registerExtension(ExtensionPoint point, Extension extension);

/// Calls the extensions of `point`, in the order of their registration.
void addExtensions(ExtensionPoint point, mlir::OpPassManager &pipeline);

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_TRANSFORMS_EXTENSIONS_H
