//===- Options.h - What a compilation is asked to do ------------*- C++ -*-===//

#ifndef DEXMLIR_DRIVER_OPTIONS_H
#define DEXMLIR_DRIVER_OPTIONS_H

#include "dexmlir/Support/LLVM.h"
#include "llvm/Support/CommandLine.h"

#include <vector>

namespace dexmlir {

enum class OptLevel : uint8_t { O0, O1, O2 };

struct PipelineOptions {
  OptLevel level = OptLevel::O2;
  bool checkAllocation = false;
  /// If not zero, the allocator uses only so many registers of each class.
  unsigned registers = 0;
  /// If not empty, these run in place of the level's optimizations.
  std::string passes = {};
};

/// What to show of the work. An empty string turns its part off.
struct InspectionOptions {
  /// A regular expression. Empty chooses all methods.
  std::string methods;
  bool printCounters = false;
  /// A regular expression for the categories.
  std::string remarksFilter;
  std::string remarksFile, graphsFile, intervalsFile;
  /// The passes to draw graphs after. Empty means only at the end.
  std::vector<std::string> drawAfter;
  /// Whether one was given, such as to print IR or to time passes.
  bool usesMlirOptions = false;

  /// Whether methods must take turns, on one thread.
  bool needsOrder() const {
    return usesMlirOptions || !methods.empty() || !remarksFilter.empty() ||
           !graphsFile.empty() || !intervalsFile.empty();
  }
};

struct Options {
  /// Empty means that of the input module, or else the host's.
  std::string target;
  std::string cpu;
  std::vector<std::string> classPath;
  /// The files of those that have been loaded.
  std::vector<std::string> plugins;
  bool noCoreLibrary = false;
  bool wholeProgram = false;
  bool debuggable = false;
  InspectionOptions inspection;

  PipelineOptions pipeline;
  /// Zero means one for each core.
  unsigned threads = 0;
  bool debugInfo = false;
  bool verifyEach = false;
  bool generatesProfile = false;
  std::vector<std::string> profiles;
  /// How many optimizations run in all. See PassLimit.
  std::optional<unsigned> passLimit;
  /// As in Java source; empty means that the inputs tell.
  std::string mainClass;
};

/// Where our options are listed in `--help`.
llvm::cl::OptionCategory &getOptionCategory();

/// Each makes command-line options that fill `options`, which must outlive
/// them. The first is for every tool, and says what the program is.
void registerProgramOptions(Options &options);
/// These are for the tools that generate code. MLIR's options come with them.
void registerCompilerOptions(Options &options);

/// Fails if a file to be written, one of `outputs` or one that the options
/// name, is also read or is written twice.
Error checkOutputs(const Options &options, ArrayRef<StringRef> outputs,
                   ArrayRef<std::string> inputs);

} // namespace dexmlir

#endif // DEXMLIR_DRIVER_OPTIONS_H
