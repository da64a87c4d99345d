//===- Toolchain.h - Our support files, and other programs ------*- C++ -*-===//

#ifndef DEXMLIR_DRIVER_TOOLCHAIN_H
#define DEXMLIR_DRIVER_TOOLCHAIN_H

#include "dexmlir/Support/LLVM.h"
#include "llvm/Support/FileSystem.h"

#include <vector>

namespace dexmlir {

/// The path of `name` in `../lib/dexmlir`, as seen from the running tool.
std::string getSupportPath(const Twine &name);

/// A file that is removed when it goes out of scope or a signal ends the tool,
/// unless it has been kept.
class ScratchFile {
public:
  /// In the system's folder for temporary files.
  static Expected<ScratchFile> create(StringRef suffix);
  /// Beside `output`, so that `keep` replaces that in one step.
  static Expected<ScratchFile> createFor(StringRef output);

  ScratchFile(ScratchFile &&other)
      : path(std::exchange(other.path, {})), output(std::move(other.output)) {}
  ~ScratchFile();

  const std::string &getPath() const { return path; }
  Error write(function_ref<Error(llvm::raw_pwrite_stream &)> fill) const;
  /// Moves the file to the output that it was created for.
  Error keep();

private:
  ScratchFile(StringRef path, StringRef output);

  std::string path, output;
};

/// Replaces the file at `path` if `fill` succeeds. "-" is standard output.
Error writeOutput(StringRef path,
                  function_ref<Error(llvm::raw_pwrite_stream &)> fill);

Error checkOutputIsNoInput(StringRef output, ArrayRef<std::string> inputs);

/// Runs `command`, whose first word is a path, and gives its exit status.
Expected<int> runProgram(ArrayRef<StringRef> command);

struct ConversionOptions {
  std::vector<std::string> classPath;
  /// For the manifest, in place of that of the inputs.
  std::string mainClass;
  /// Keep local variables and their names.
  bool debuggable = false;
};

/// Makes one jar of dex from Java, smali, class files, dex and archives. If
/// several define a class, they count in that order: smali first.
Error convertToDex(ArrayRef<std::string> inputs, StringRef outputJar,
                   const ConversionOptions &options);

/// Each prints a line that starts with the name of the running tool.
void reportWarning(const Twine &message);
void reportError(const Twine &message);

/// An error that has been printed already, as by another program.
class ReportedError : public llvm::ErrorInfo<ReportedError> {
public:
  static char ID;
  void log(raw_ostream &stream) const override { stream << "failed"; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }
};

/// Makes a failed allocation end the tool as an error does, not as a crash.
void exitWhenOutOfMemory();

/// Prints `error` if there is one, and gives the tool's exit status.
int reportOutcome(Error error);

} // namespace dexmlir

#endif // DEXMLIR_DRIVER_TOOLCHAIN_H
