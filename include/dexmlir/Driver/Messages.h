//===- Messages.h - What a tool says on standard error ----------*- C++ -*-===//

#ifndef DEXMLIR_DRIVER_MESSAGES_H
#define DEXMLIR_DRIVER_MESSAGES_H

#include "dexmlir/Support/LLVM.h"

namespace dexmlir {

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

#endif // DEXMLIR_DRIVER_MESSAGES_H
