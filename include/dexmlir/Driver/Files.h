//===- Files.h - Outputs that appear whole or not at all --------*- C++ -*-===//

#ifndef DEXMLIR_DRIVER_FILES_H
#define DEXMLIR_DRIVER_FILES_H

#include "dexmlir/Support/LLVM.h"
#include "llvm/Support/FileSystem.h"

namespace dexmlir {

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

/// The same, but it does nothing if `path` is empty.
Error writeText(StringRef path, StringRef text);

/// Fails if an output would replace an input or another output. An empty name
/// is no file.
Error checkNothingIsLost(ArrayRef<StringRef> outputs,
                         ArrayRef<StringRef> inputs);

} // namespace dexmlir

#endif // DEXMLIR_DRIVER_FILES_H
