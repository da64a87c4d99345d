//===- Options.cpp - What a compilation is asked to do --------------------===//

#include "dexmlir/Driver/Options.h"

#include "dexmlir/Driver/Files.h"
#include "mlir/IR/AsmState.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Support/Timing.h"
#include "llvm/ADT/StringExtras.h"

using namespace dexmlir;
namespace cl = llvm::cl;

cl::OptionCategory &dexmlir::getOptionCategory() {
  static cl::OptionCategory category("dexmlir options");
  return category;
}

static void registerInspectionOptions(InspectionOptions &options) {
  cl::cat ours(getOptionCategory());
  static cl::opt<std::string, true> methods(
      "method", ours, cl::location(options.methods), cl::value_desc("regex"),
      cl::desc("Show only the methods whose 'LClass;->name(I)V' has a match"));
  static cl::opt<bool, true> printCounters(
      "hgraph-stats", ours, cl::location(options.printCounters),
      cl::desc("Print what each pass did, and the sizes of the output"));
  static cl::opt<std::string, true> graphs(
      "draw-cfg", ours, cl::location(options.graphsFile),
      cl::value_desc("file.dot"),
      cl::desc("Draw each method's control-flow graph, for Graphviz"));
  static cl::list<std::string, std::vector<std::string>> drawAfter(
      "draw-after", ours, cl::location(options.drawAfter), cl::CommaSeparated,
      cl::value_desc("pass"),
      cl::desc("Draw the graph after these passes, and not at the end"));
  static cl::opt<std::string, true> intervals(
      "draw-intervals", ours, cl::location(options.intervalsFile),
      cl::value_desc("file.dot"),
      cl::desc("Draw what each register and slot holds, for Graphviz"));
}

void dexmlir::registerProgramOptions(Options &options) {
  cl::cat ours(getOptionCategory());
  static cl::opt<std::string, true> target(
      "target", ours, cl::location(options.target), cl::value_desc("arch"),
      cl::desc("The architecture or triple to compile for"));
  static cl::opt<std::string, true> cpu(
      "mcpu", ours, cl::location(options.cpu), cl::value_desc("name"),
      cl::desc("The CPU whose instructions may be used, or 'native'"));
  static cl::list<std::string> classPath(
      "classpath", ours, cl::value_desc("a:b"),
      cl::desc("Dex to resolve against, but not to compile"),
      cl::callback([&options](const std::string &paths) {
        for (StringRef path : llvm::split(paths, ':'))
          if (!path.empty())
            options.classPath.emplace_back(path);
      }));
  static cl::opt<bool, true> noCoreLibrary(
      "no-core-library", ours, cl::location(options.noCoreLibrary),
      cl::desc("Know only the root classes and those of the inputs"));
  static cl::opt<bool, true> wholeProgram(
      "whole-program", ours, cl::location(options.wholeProgram),
      cl::desc("Assume that no other object adds subclasses"));
  static cl::opt<bool, true> debuggable(
      "debuggable", ours, cl::location(options.debuggable),
      cl::desc(
          "Let a debugger stop on each line and see variables; implies -g"),
      cl::callback(
          [&options](const bool &isOn) { options.debugInfo |= isOn; }));
  registerInspectionOptions(options.inspection);
}

void dexmlir::registerCompilerOptions(Options &options) {
  cl::cat ours(getOptionCategory());
  static cl::opt<OptLevel, true> level(
      ours, cl::location(options.pipeline.level),
      cl::desc("Optimization level:"),
      cl::values(
          clEnumValN(OptLevel::O0, "O0", "SSA and register allocation only"),
          clEnumValN(OptLevel::O1, "O1", "ART's pipeline"),
          clEnumValN(OptLevel::O2, "O2", "Every optimization (the default)")));
  static cl::opt<unsigned, true> threads(
      "j", ours, cl::Prefix, cl::location(options.threads), cl::value_desc("n"),
      cl::desc("How many threads compile (default: one for each core)"));
  static cl::opt<bool, true> debugInfo(
      "g", ours, cl::location(options.debugInfo),
      cl::desc("Emit DWARF, for debuggers and profilers"));
  static cl::opt<std::string, true> mainClass(
      "main", ours, cl::location(options.mainClass), cl::value_desc("class"),
      cl::desc("The class whose main method starts the program"));
  static cl::opt<bool, true> generatesProfile(
      "profile-generate", ours, cl::location(options.generatesProfile),
      cl::desc("Make the program write default.dexprof as it ends"));
  static cl::list<std::string> profiles(
      "profile-use", ours, cl::value_desc("file"),
      cl::desc("Optimize for the runs that these profiles record"),
      cl::callback([&options](const std::string &path) {
        options.profiles.push_back(path);
      }));
  static cl::opt<bool, true> verifyEach(
      "verify-each", ours, cl::location(options.verifyEach),
      cl::desc("Run the IR verifier after every pass"));
  static cl::opt<bool, true> checkAllocation(
      "check-allocation", ours, cl::location(options.pipeline.checkAllocation),
      cl::desc("Prove each register allocation and its stack maps"));
  static cl::opt<unsigned, true> registers(
      "registers", ours, cl::location(options.pipeline.registers),
      cl::value_desc("n"),
      cl::desc("Allocate only this many registers of each class"));
  static cl::opt<std::string, true> passes(
      "passes", ours, cl::location(options.pipeline.passes),
      cl::value_desc("pipeline"),
      cl::desc("Optimize with these passes, such as 'hgraph-gvn,hgraph-dce'"),
      cl::callback([](const std::string &text) {
        mlir::OpPassManager trial;
        if (failed(mlir::parsePassPipeline(text, trial)))
          std::exit(EXIT_FAILURE);
      }));
  static cl::opt<unsigned> passLimit(
      "pass-limit", ours, cl::value_desc("n"),
      cl::desc("Stop optimizing after so many runs of a pass on a method"),
      cl::callback(
          [&options](const unsigned &limit) { options.passLimit = limit; }));

  // dex-opt has these three from MLIR.
  static cl::opt<std::string, true> remarksFilter(
      "remarks-filter", ours, cl::location(options.inspection.remarksFilter),
      cl::value_desc("regex"),
      cl::desc("Say why these passes did not act, such as 'inline|bce'"));
  static cl::opt<std::string, true> remarksFile(
      "remarks-output-file", ours, cl::location(options.inspection.remarksFile),
      cl::value_desc("file"), cl::desc("Write the remarks there, as YAML"));
  // CommandLine has acted on it already, so this is for the help.
  static cl::list<std::string> plugins("load-pass-plugin", ours,
                                       cl::value_desc("file"),
                                       cl::desc("Load passes from a plugin"));

  mlir::registerAsmPrinterCLOptions();
  mlir::registerPassManagerCLOptions();
  mlir::registerDefaultTimingManagerCLOptions();
}

Error dexmlir::checkOutputs(const Options &options, ArrayRef<StringRef> outputs,
                            ArrayRef<std::string> inputs) {
  const InspectionOptions &shown = options.inspection;
  SmallVector<StringRef> written(outputs), read(inputs);
  written.append({shown.graphsFile, shown.intervalsFile, shown.remarksFile});
  llvm::append_range(read, options.classPath);
  llvm::append_range(read, options.plugins);
  llvm::append_range(read, options.profiles);
  return checkNothingIsLost(written, read);
}
