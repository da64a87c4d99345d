//===- Messages.cpp - What a tool says on standard error ------------------===//

#include "dexmlir/Driver/Messages.h"

#include "dexmlir/Driver/Progress.h"
#include "dexmlir/Driver/Toolchain.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"

#include <mutex>

using namespace dexmlir;

char ReportedError::ID;

static StringRef getToolName() {
  return llvm::sys::path::filename(getToolPath());
}

void dexmlir::reportWarning(const Twine &message) {
  Progress::erase();
  llvm::WithColor::warning(llvm::errs(), getToolName()) << message << '\n';
}

void dexmlir::reportError(const Twine &message) {
  Progress::erase();
  llvm::WithColor::error(llvm::errs(), getToolName()) << message << '\n';
}

void dexmlir::exitWhenOutOfMemory() {
  // The handler must not allocate.
  static const std::string message =
      getToolName().str() + ": error: out of memory\n";
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) {
    static std::mutex firstThreadOnly;
    firstThreadOnly.lock();
    llvm::errs() << message;
    llvm::sys::RunInterruptHandlers();
    std::_Exit(EXIT_FAILURE);
  });
}

int dexmlir::reportOutcome(Error error) {
  if (!error)
    return EXIT_SUCCESS;
  llvm::handleAllErrors(
      std::move(error), [](const ReportedError &) {},
      [](const llvm::ErrorInfoBase &info) { reportError(info.message()); });
  return EXIT_FAILURE;
}
