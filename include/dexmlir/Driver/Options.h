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

struct Options {
  /// Empty means that of the input module, or else the host's.
  std::string target;
  std::string cpu;
  std::vector<std::string> classPath;
  bool noCoreLibrary = false;
  bool wholeProgram = false;
  bool printCounters = false;

  PipelineOptions pipeline;
  /// Zero means one for each core.
  unsigned threads = 0;
  bool debuggable = false;
  bool lineTables = false;
  bool verifyEach = false;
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

/// Hides all options but ours from `--help`. Exits if the arguments are wrong.
void parseCommandLine(ArrayRef<const char *> arguments, StringRef overview);

} // namespace dexmlir

#endif // DEXMLIR_DRIVER_OPTIONS_H
