//===- Version.cpp - What --version prints --------------------------------===//

#include "dexmlir/Support/Version.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"

void dexmlir::registerVersionPrinter() {
  llvm::cl::SetVersionPrinter([](llvm::raw_ostream &stream) {
    stream << "dexmlir " DEXMLIR_VERSION ", on MLIR " LLVM_VERSION_STRING "\n";
  });
}
