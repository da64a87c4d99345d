//===- Toolchain.cpp - Our support files, and other programs --------------===//

#include "dexmlir/Driver/Toolchain.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace dexmlir;
namespace fs = llvm::sys::fs;

StringRef dexmlir::getToolPath() {
  static const std::string path = fs::getMainExecutable("", nullptr);
  return path;
}

std::string dexmlir::getSupportPath(const Twine &name) {
  using llvm::sys::path::parent_path;
  return (parent_path(parent_path(getToolPath())) + "/lib/dexmlir/" + name)
      .str();
}

Expected<int> dexmlir::runProgram(ArrayRef<StringRef> command) {
  std::string message;
  int status = llvm::sys::ExecuteAndWait(command.front(), command, std::nullopt,
                                         {}, 0, 0, &message);
  if (status < 0)
    return llvm::createStringError(command.front() + ": " + message);
  return status;
}
