//===- Files.cpp - Outputs that appear whole or not at all ----------------===//

#include "dexmlir/Driver/Files.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

#include <csignal>
#include <set>

using namespace dexmlir;
namespace fs = llvm::sys::fs;

/// A device or a pipe is not, and must be copied to.
static bool isReplaceable(StringRef output) {
  return output != "-" && output != "/dev/stdout" &&
         (!fs::exists(output) || fs::is_regular_file(output));
}

ScratchFile::ScratchFile(StringRef path, StringRef output)
    : path(path), output(output) {
  llvm::sys::RemoveFileOnSignal(path);
}

ScratchFile::~ScratchFile() {
  if (path.empty())
    return;
  (void)fs::remove(path);
  llvm::sys::DontRemoveFileOnSignal(path);
}

Expected<ScratchFile> ScratchFile::create(StringRef suffix) {
  llvm::SmallString<128> path;
  if (std::error_code code = fs::createTemporaryFile("dexmlir", suffix, path))
    return llvm::createStringError("cannot create a temporary file: " +
                                   code.message());
  return ScratchFile(path, "");
}

Expected<ScratchFile> ScratchFile::createFor(StringRef output) {
  if (fs::is_directory(output))
    return llvm::createFileError(
        output, std::make_error_code(std::errc::is_a_directory));
  if (!isReplaceable(output)) {
    Expected<ScratchFile> file = create("tmp");
    if (file)
      file->output = output == "-" ? "/dev/stdout" : output;
    return file;
  }
  // The model's '%' signs are wildcards, so it must not hold the output's name.
  llvm::SmallString<128> name;
  fs::createUniquePath(".dexmlir-%%%%%%%%%%%%.tmp", name, false);
  llvm::SmallString<128> path = llvm::sys::path::parent_path(output);
  llvm::sys::path::append(path, name);
  int descriptor;
  if (std::error_code code =
          fs::openFileForWrite(path, descriptor, fs::CD_CreateNew))
    return llvm::createFileError(output, code);
  (void)fs::closeFile(descriptor);
  return ScratchFile(path, output);
}

Error ScratchFile::write(
    function_ref<Error(llvm::raw_pwrite_stream &)> fill) const {
  StringRef name = output.empty() ? path : output;
  std::error_code code;
  llvm::raw_fd_ostream stream(path, code);
  if (code)
    return llvm::createFileError(name, code);
  stream.SetBufferSize(1 << 16);
  // A limit on the size of files should fail the write, as a full disk does.
  auto *handler = std::signal(SIGXFSZ, SIG_IGN);
  Error error = fill(stream);
  stream.close();
  std::signal(SIGXFSZ, handler);
  code = stream.error();
  stream.clear_error();
  return error || !code ? std::move(error) : llvm::createFileError(name, code);
}

Error ScratchFile::keep() {
  std::error_code code = isReplaceable(output) ? fs::rename(path, output)
                         : output == "/dev/stdout"
                             ? fs::copy_file(path, fs::getStdoutHandle())
                             : fs::copy_file(path, output);
  return code ? llvm::createFileError(output, code) : Error::success();
}

Error dexmlir::writeOutput(
    StringRef path, function_ref<Error(llvm::raw_pwrite_stream &)> fill) {
  Expected<ScratchFile> file = ScratchFile::createFor(path);
  if (!file)
    return file.takeError();
  if (Error error = file->write(fill))
    return error;
  return file->keep();
}

Error dexmlir::writeText(StringRef path, StringRef text) {
  if (path.empty())
    return Error::success();
  return writeOutput(path, [&](raw_ostream &stream) {
    stream << text;
    return Error::success();
  });
}

Error dexmlir::checkNothingIsLost(ArrayRef<StringRef> outputs,
                                  ArrayRef<StringRef> inputs) {
  // An output may not exist yet, but its folder does.
  std::set<std::pair<fs::UniqueID, StringRef>> entries;
  for (StringRef output : outputs) {
    if (output.empty() || !isReplaceable(output))
      continue;
    for (StringRef input : inputs)
      if (fs::equivalent(input, output))
        return llvm::createStringError("the output would replace the input " +
                                       input);
    StringRef folder = llvm::sys::path::parent_path(output);
    if (fs::UniqueID id;
        !fs::getUniqueID(folder.empty() ? "." : folder, id) &&
        !entries.emplace(id, llvm::sys::path::filename(output)).second)
      return llvm::createStringError("two outputs would be written to " +
                                     output);
  }
  return Error::success();
}
