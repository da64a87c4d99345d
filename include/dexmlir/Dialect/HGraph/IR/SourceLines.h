//===- SourceLines.h - Java's source lines as MLIR locations ----*- C++ -*-===//
//
// An op with an environment always knows its line. The others have one only
// with -g, since MLIR's locations are costly. Theirs is an OpaqueLoc of the
// method around the file and line, within a CallSiteLoc if it was inlined.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_DIALECT_HGRAPH_IR_SOURCELINES_H
#define DEXMLIR_DIALECT_HGRAPH_IR_SOURCELINES_H

#include "dexmlir/Dialect/HGraph/IR/Ops.h"

namespace dexmlir::hgraph {

struct SourceLine {
  /// Gives nothing for a location of any other form, such as one in IR text.
  static std::optional<SourceLine> read(mlir::Location location);
  mlir::Location toLocation(MLIRContext *context) const;

  const MethodRef *method;
  /// Zero if unknown.
  uint32_t line;
  /// Null unless the method was inlined.
  mlir::LocationAttr caller = {};
};

/// The location of the op's line; null if it has none.
mlir::LocationAttr findSourceLine(Operation *op);

/// Gives the inlined copy of an op the original's line, if that has one.
void copySourceLine(Operation *original, Operation *copy, InvokeOp call);

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_IR_SOURCELINES_H
