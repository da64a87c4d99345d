//===- Inspector.h - Shows the work on chosen methods -----------*- C++ -*-===//

#ifndef DEXMLIR_DRIVER_INSPECTOR_H
#define DEXMLIR_DRIVER_INSPECTOR_H

#include "dexmlir/Dialect/HGraph/IR/Ops.h"
#include "dexmlir/Driver/Options.h"
#include "llvm/Support/Regex.h"

namespace mlir {
class PassManager;
} // namespace mlir

namespace dexmlir {

/// Decides which methods the user wants to see, and gathers their counters,
/// remarks and pictures. Threads may share it unless its options need an order.
class Inspector {
public:
  static Expected<Inspector> create(const InspectionOptions &options);

  /// Whether any method is not chosen.
  bool isSelective() const { return pattern.has_value(); }
  bool isChosen(const MethodRef &method);

  /// If it is selective, counters and remarks count only while it is focused.
  void setFocused(bool focused);
  /// The inspector must outlive what it listens to or watches.
  void listenForRemarks(MLIRContext &context);
  void watch(mlir::PassManager &pipeline);
  /// Draws a chosen method that has been through all of its passes.
  LogicalResult drawResult(hgraph::MethodOp method);

  /// Prints the counters, and writes the files.
  Error finish();

private:
  class RemarkStreamer;
  class Drawer;

  explicit Inspector(const InspectionOptions &options) : options(options) {}

  const InspectionOptions &options;
  std::optional<llvm::Regex> pattern;
  bool isFocused = false, hasMatched = false;
  /// What the files will hold.
  std::string graphs, intervals, remarks;
};

} // namespace dexmlir

#endif // DEXMLIR_DRIVER_INSPECTOR_H
