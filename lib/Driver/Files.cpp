//===- Files.cpp - Outputs that appear whole or not at all ----------------===//

#include "dexmlir/Driver/Files.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

#include <csignal>

using namespace dexmlir;
namespace fs = llvm::sys::fs;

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
  // A device or a pipe cannot be replaced, so `keep` copies to it.
  if (output == "-" || (fs::exists(output) && !fs::is_regular_file(output))) {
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
  bool isReplaceable = output != "/dev/stdout" &&
                       (!fs::exists(output) || fs::is_regular_file(output));
  std::error_code code = isReplaceable ? fs::rename(path, output)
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

Error dexmlir::checkOutputIsNoInput(StringRef output,
                                    ArrayRef<std::string> inputs) {
  if (fs::is_regular_file(output))
    for (StringRef input : inputs)
      if (fs::equivalent(input, output))
        return llvm::createStringError("the output would replace the input " +
                                       input);
  return Error::success();
}
