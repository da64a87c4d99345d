//===- Inspector.cpp - Shows the work on chosen methods -------------------===//

#include "dexmlir/Driver/Inspector.h"

#include "dexmlir/Dex/Names.h"
#include "dexmlir/Dialect/HGraph/IR/Syntax.h"
#include "dexmlir/Driver/Files.h"
#include "dexmlir/Driver/Messages.h"
#include "dexmlir/Pictures/Pictures.h"
#include "dexmlir/RegAlloc/Machine.h"
#include "dexmlir/Support/Counter.h"
#include "mlir/IR/Remarks.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Remarks/YAMLRemarkSerializer.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
namespace remark = mlir::remark;

class Inspector::RemarkStreamer final
    : public remark::detail::MLIRRemarkStreamerBase {
public:
  explicit RemarkStreamer(Inspector &inspector)
      : inspector(inspector), stream(inspector.remarks), yaml(stream) {}

  void streamOptimizationRemark(const remark::detail::Remark &remark) override {
    if (!inspector.isFocused)
      return;
    if (inspector.options.remarksFile.empty())
      mlir::emitRemark(remark.getLocation(), remark.getMsg());
    else
      yaml.emit(remark.generateRemark());
  }

private:
  Inspector &inspector;
  llvm::raw_string_ostream stream;
  llvm::remarks::YAMLRemarkSerializer yaml;
};

class Inspector::Drawer final : public mlir::PassInstrumentation {
public:
  explicit Drawer(Inspector &inspector) : inspector(inspector) {}

  void runAfterPass(mlir::Pass *pass, Operation *op) override {
    auto method = dyn_cast<MethodOp>(op);
    StringRef name = pass->getArgument();
    llvm::raw_string_ostream stream(inspector.graphs);
    if (method && llvm::is_contained(inspector.options.drawAfter, name))
      pictures::drawControlFlow(method, ("after " + name).str(), stream);
  }

private:
  Inspector &inspector;
};

static Error checkPattern(StringRef option, StringRef pattern) {
  if (std::string cause;
      !pattern.empty() && !llvm::Regex(pattern).isValid(cause))
    return llvm::createStringError(option + ": " + cause);
  return Error::success();
}

Expected<Inspector> Inspector::create(const InspectionOptions &options) {
  if (Error error = checkPattern("--method", options.methods))
    return error;
  if (Error error = checkPattern("--remarks-filter", options.remarksFilter))
    return error;
  if (!options.remarksFile.empty() && options.remarksFilter.empty())
    return llvm::createStringError(
        "--remarks-output-file goes with --remarks-filter");
  if (!options.drawAfter.empty() && options.graphsFile.empty())
    return llvm::createStringError("--draw-after goes with --draw-cfg");
  for (StringRef name : options.drawAfter)
    if (!mlir::PassInfo::lookup(name))
      return llvm::createStringError("--draw-after: no pass is called " + name);

  Inspector inspector(options);
  if (!options.methods.empty())
    inspector.pattern.emplace(options.methods);
  inspector.setFocused(!inspector.isSelective());
  return inspector;
}

bool Inspector::isChosen(const MethodRef &method) {
  if (!pattern)
    return true;
  bool matches = pattern->match(dex::toUTF8(method.str()));
  hasMatched |= matches;
  return matches;
}

void Inspector::setFocused(bool focused) {
  isFocused = focused;
  Counter::enable(focused && options.printCounters);
}

void Inspector::listenForRemarks(MLIRContext &context) {
  // MLIR takes a kind's filter, even an empty one, as the wish to see that
  // kind.
  if (!options.remarksFilter.empty())
    (void)remark::enableOptimizationRemarks(
        context, std::make_unique<RemarkStreamer>(*this),
        std::make_unique<remark::RemarkEmittingPolicyAll>(),
        {options.remarksFilter, "", "", "", ""});
}

void Inspector::watch(mlir::PassManager &pipeline) {
  if (!options.drawAfter.empty())
    pipeline.addInstrumentation(std::make_unique<Drawer>(*this));
}

LogicalResult Inspector::drawResult(MethodOp method) {
  if (!options.graphsFile.empty() && options.drawAfter.empty()) {
    llvm::raw_string_ostream stream(graphs);
    pictures::drawControlFlow(method, toText(method.getStage()), stream);
  }
  if (options.intervalsFile.empty())
    return success();
  if (method.getStage() != Stage::Allocated)
    return mlir::emitError(method.getLoc())
           << "--draw-intervals: " << method.getMethod()->str()
           << " has no registers yet";
  llvm::raw_string_ostream stream(intervals);
  pictures::drawIntervals(method, *regalloc::Machine::find(method), stream);
  return success();
}

Error Inspector::finish() {
  if (pattern && !hasMatched)
    reportWarning("no method with code matches --method");
  if (options.printCounters)
    Counter::printAll(llvm::errs());
  if (Error error = writeText(options.graphsFile, graphs))
    return error;
  if (Error error = writeText(options.intervalsFile, intervals))
    return error;
  return writeText(options.remarksFile, remarks);
}
