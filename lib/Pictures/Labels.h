//===- Labels.h - IR as the text of Graphviz's labels -----------*- C++ -*-===//

#ifndef DEXMLIR_LIB_PICTURES_LABELS_H
#define DEXMLIR_LIB_PICTURES_LABELS_H

#include "dexmlir/Dialect/HGraph/IR/Ops.h"
#include "mlir/IR/AsmState.h"

namespace dexmlir::pictures {

/// Gives text for an HTML-like label, with the names that printed IR has.
class Labels {
public:
  explicit Labels(hgraph::MethodOp method)
      : method(method),
        names(method, mlir::OpPrintingFlags().assumeVerified()) {}

  std::string get(Operation *op);
  std::string get(Value value);
  /// With its phis: `^bb1(%v0, %v1)`.
  std::string get(Block *block);

  /// Opens a `digraph` whose title is the method's name and `caption`.
  void beginGraph(StringRef caption, raw_ostream &stream);

private:
  hgraph::MethodOp method;
  mlir::AsmState names;
};

} // namespace dexmlir::pictures

#endif // DEXMLIR_LIB_PICTURES_LABELS_H
