//===- Remarks.cpp - Say why a pass did not act ---------------------------===//

#include "dexmlir/Dialect/HGraph/Transforms/Remarks.h"

#include "dexmlir/Dialect/HGraph/IR/Ops.h"
#include "mlir/IR/Remarks.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

void hgraph::remarkMissed(StringRef pass, Operation *op, const Twine &reason) {
  if (!areRemarksEnabled(op))
    return;
  // A remark does not own this name, and may be kept until the end.
  StringRef method = mlir::StringAttr::get(
      op->getContext(), op->getParentOfType<MethodOp>().getMethod()->str());
  std::string text = reason.str();
  // Imported ops share their method's location, so the line must be spelled
  // out.
  if (EnvOp env = getEnv(op); env && env.getLine())
    text += " (line " + std::to_string(env.getLine()) + ")";
  mlir::remark::missed(
      op->getLoc(), mlir::remark::RemarkOpts::name(op->getName().stripDialect())
                        .category(pass)
                        .function(method))
      << mlir::remark::reason("{0}", text);
}
