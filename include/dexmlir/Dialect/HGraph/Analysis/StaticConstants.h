//===- StaticConstants.h - Static fields that never change ------*- C++ -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_ANALYSIS_STATICCONSTANTS_H
#define DEXMLIR_DIALECT_HGRAPH_ANALYSIS_STATICCONSTANTS_H

#include "dexmlir/Classes/Class.h"
#include "llvm/ADT/DenseSet.h"

namespace dexmlir::hgraph {

/// Caches what it has read of each class, so each thread keeps one.
class StaticConstants {
public:
  /// Whether the field is static, final, and keeps its initial value. In dex,
  /// any method of its class may assign it; in text, only `<clinit>`.
  bool isConstant(const Field *field);

private:
  void findAssignments(const Class *cls);

  llvm::DenseSet<const Class *> searched;
  llvm::DenseSet<const Field *> assigned;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_ANALYSIS_STATICCONSTANTS_H
