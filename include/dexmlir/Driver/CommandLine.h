//===- CommandLine.h - A tool's arguments, plugins and help -----*- C++ -*-===//

#ifndef DEXMLIR_DRIVER_COMMANDLINE_H
#define DEXMLIR_DRIVER_COMMANDLINE_H

#include "dexmlir/Driver/Options.h"
#include "llvm/Support/Allocator.h"

namespace dexmlir {

/// A tool makes one, then registers its options, and then parses. That way the
/// options that name passes know those of plugins.
class CommandLine {
public:
  /// Expands response files, registers our passes and loads the plugins. Exits
  /// if that fails.
  explicit CommandLine(ArrayRef<const char *> arguments);

  /// Exits if the arguments are wrong. `--help` shows our options and the most
  /// useful of MLIR's, and `--help-hidden` all.
  void parse(Options &options, StringRef overview);

private:
  Error loadPlugins();

  llvm::BumpPtrAllocator storage;
  SmallVector<const char *> words;
  std::vector<std::string> plugins;
};

} // namespace dexmlir

#endif // DEXMLIR_DRIVER_COMMANDLINE_H
