//===- Convert.cpp - From sources and class files to dex ------------------===//
//
// The work is done in Java, by tools/dexc/converter.
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Driver/Convert.h"

#include "dexmlir/Driver/Files.h"
#include "dexmlir/Driver/Messages.h"
#include "dexmlir/Driver/Progress.h"
#include "dexmlir/Driver/Toolchain.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

#include <unistd.h>

using namespace dexmlir;
namespace fs = llvm::sys::fs;

static Error checkReadable(StringRef path) {
  fs::file_status status;
  if (std::error_code code = fs::status(path, status))
    return llvm::createFileError(path, code);
  if (fs::is_directory(status))
    return llvm::createFileError(
        path, std::make_error_code(std::errc::is_a_directory));
  return Error::success();
}

/// The JVM encodes file names as the locale says, and ours are UTF-8. A malloc
/// arena for each of its threads would exceed a limit on address space.
static std::vector<StringRef> getEnvironment() {
  std::vector<StringRef> variables = {"LC_ALL=C.UTF-8", "MALLOC_ARENA_MAX=2"};
  for (char **variable = environ; *variable; ++variable)
    if (!StringRef(*variable).starts_with("LC_ALL="))
      variables.push_back(*variable);
  return variables;
}

/// Holds its messages back while the line of progress is there.
static Error runConverter(StringRef java, StringRef requests) {
  Expected<ScratchFile> messages = ScratchFile::create("log");
  if (!messages)
    return messages.takeError();
  std::string base = getSupportPath("converter");
  std::string cause;
  Progress progress("Converting to dex");
  int status = llvm::sys::ExecuteAndWait(
      java,
      {java, "@" + base + ".options", "-XX:SharedArchiveFile=" + base + ".jsa",
       "-jar", base + ".jar", requests},
      getEnvironment(), {std::nullopt, std::nullopt, messages->getPath()}, 0, 0,
      &cause);
  Progress::erase();
  auto text = llvm::MemoryBuffer::getFile(messages->getPath());
  if (!text)
    return llvm::createFileError(messages->getPath(), text.getError());
  llvm::errs() << (*text)->getBuffer();
  if (status < 0)
    return llvm::createStringError(java + ": " + cause);
  return status ? llvm::make_error<ReportedError>() : Error::success();
}

Error dexmlir::convertToDex(ArrayRef<std::string> inputs, StringRef outputJar,
                            const ConversionOptions &options) {
  std::string java = getSupportPath("jdk/bin/java");
  if (!fs::can_execute(java))
    return llvm::createStringError(
        "converting to dex needs JDK 25 and D8, and this build has neither");
  for (StringRef path :
       llvm::concat<const std::string>(inputs, options.classPath))
    if (Error error = checkReadable(path))
      return error;

  Expected<ScratchFile> requests = ScratchFile::create("txt");
  if (!requests)
    return requests.takeError();
  if (Error error = requests->write([&](raw_ostream &stream) -> Error {
        for (StringRef path : inputs)
          stream << "input=" << path << '\0';
        for (StringRef path : options.classPath)
          stream << "classpath=" << path << '\0';
        if (!options.mainClass.empty())
          stream << "main=" << options.mainClass << '\0';
        if (options.debuggable)
          stream << "debug=true" << '\0';
        stream << "output=" << outputJar << '\0';
        return Error::success();
      }))
    return error;

  return runConverter(java, requests->getPath());
}
