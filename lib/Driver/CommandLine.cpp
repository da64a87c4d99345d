//===- CommandLine.cpp - A tool's arguments, plugins and help -------------===//

#include "dexmlir/Driver/CommandLine.h"

#include "dexmlir/Driver/Messages.h"
#include "dexmlir/Driver/Pipelines.h"
#include "dexmlir/Support/Version.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Support/PrettyStackTrace.h"

using namespace dexmlir;
namespace cl = llvm::cl;

/// Those of MLIR's options that `--help` shows, if the tool has them.
static constexpr StringRef kShownOptions[] = {
    "dump-pass-pipeline",      "emit-bytecode",
    "load-pass-plugin",        "mlir-print-ir-after",
    "mlir-print-ir-after-all", "mlir-print-ir-after-change",
    "mlir-print-ir-before",    "mlir-timing",
    "pass-pipeline",           "remarks-filter",
    "run-reproducer",          "split-input-file",
    "verify-diagnostics",
};

CommandLine::CommandLine(ArrayRef<const char *> arguments) : words(arguments) {
  exitWhenOutOfMemory();
  llvm::setBugReportMsg("This is a bug in dexmlir. Please report it with the "
                        "input and the lines below.\n");
  registerVersionPrinter();
  registerPasses();
  cl::ExpansionContext expansion(storage, cl::TokenizeGNUCommandLine);
  if (reportOutcome(expansion.expandResponseFiles(words)) ||
      reportOutcome(loadPlugins()))
    std::exit(EXIT_FAILURE);
}

/// Takes the options away, or MLIR would load each plugin again.
Error CommandLine::loadPlugins() {
  for (auto *word = words.begin() + 1; word != words.end();) {
    auto [name, path] = StringRef(*word).split('=');
    if (name != "--load-pass-plugin" && name != "-load-pass-plugin") {
      ++word;
      continue;
    }
    bool isSeparate = name == *word;
    word = words.erase(word);
    if (isSeparate && word != words.end()) {
      path = *word;
      word = words.erase(word);
    }
    if (path.empty())
      return llvm::createStringError("--load-pass-plugin needs a file");
    // Without a slash, the loader would look among the system's libraries.
    auto plugin =
        mlir::PassPlugin::load((path.contains('/') ? "" : "./") + path.str());
    if (!plugin)
      return plugin.takeError();
    plugin->registerPassRegistryCallbacks();
    plugins.emplace_back(path);
  }
  return Error::success();
}

void CommandLine::parse(Options &options, StringRef overview) {
  auto &registered = cl::getRegisteredOptions();
  for (StringRef name : kShownOptions)
    if (cl::Option *option = registered.lookup(name))
      option->Categories = {&getOptionCategory()};
  cl::HideUnrelatedOptions(getOptionCategory());
  for (cl::Option *option : llvm::make_second_range(registered)) {
    // Only dex-opt's list of passes has no name.
    if (option->getOptionHiddenFlag() == cl::ReallyHidden)
      option->setHiddenFlag(option->hasArgStr() ? cl::Hidden : cl::NotHidden);
  }

  cl::ParseCommandLineOptions(int(words.size()), words.data(), overview);
  options.plugins = plugins;
  options.inspection.usesMlirOptions =
      llvm::any_of(registered, [](const auto &entry) {
        return entry.first.starts_with("mlir-") &&
               entry.second->getNumOccurrences();
      });
}
