//===- SourceLines.cpp - Java's source lines as MLIR locations ------------===//

#include "dexmlir/Dialect/HGraph/IR/SourceLines.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using mlir::CallSiteLoc;
using mlir::FileLineColLoc;
using mlir::Location;
using mlir::LocationAttr;
using mlir::OpaqueLoc;

std::optional<SourceLine> SourceLine::read(Location location) {
  LocationAttr caller;
  if (auto site = dyn_cast<CallSiteLoc>(location)) {
    caller = site.getCaller();
    location = site.getCallee();
  }
  auto *method =
      OpaqueLoc::getUnderlyingLocationOrNull<const MethodRef *>(location);
  if (!method)
    return std::nullopt;
  Location inFile = cast<OpaqueLoc>(location).getFallbackLocation();
  return SourceLine{method, cast<FileLineColLoc>(inFile).getLine(), caller};
}

Location SourceLine::toLocation(MLIRContext *context) const {
  const Class *owner = method->owner->getDefinition();
  Location own = OpaqueLoc::get(
      method,
      FileLineColLoc::get(context, owner ? owner->sourceFile : "", line, 0));
  return caller ? Location(CallSiteLoc::get(own, caller)) : own;
}

LocationAttr hgraph::findSourceLine(Operation *op) {
  SmallVector<EnvOp, 8> chain;
  for (EnvOp env = getEnv(op); env; env = env.getCaller())
    chain.push_back(env);
  if (chain.empty() && SourceLine::read(op->getLoc()))
    return op->getLoc();

  LocationAttr location;
  for (EnvOp env : llvm::reverse(chain)) {
    const MethodRef *method = env.getInlinee();
    if (!method)
      method = op->getParentOfType<MethodOp>().getMethod();
    location = SourceLine{method, uint32_t(env.getLine()), location}.toLocation(
        op->getContext());
  }
  return location;
}

void hgraph::copySourceLine(Operation *original, Operation *copy,
                            InvokeOp call) {
  if (isa<OpaqueLoc>(original->getLoc()))
    copy->setLoc(CallSiteLoc::get(original->getLoc(), findSourceLine(call)));
}
