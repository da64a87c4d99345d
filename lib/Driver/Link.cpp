//===- Link.cpp - From objects to a program -------------------------------===//

#include "dexmlir/Driver/Toolchain.h"

using namespace dexmlir;

Error dexmlir::linkProgram(ArrayRef<std::string> objects,
                           StringRef architecture, StringRef output) {
  auto getPath = [&](StringRef name) {
    return getSupportPath(architecture + "/" + name);
  };
  std::string core = getPath("core.o"), runtime = getPath("libdexrt.a");
  for (StringRef path : {StringRef(core), StringRef(runtime)})
    if (!llvm::sys::fs::exists(path))
      return llvm::createStringError("cannot link without " + path +
                                     ", which has not been built");

  std::string driver = getSupportPath("c++");
  std::string options = "@" + getPath("link.options");
  SmallVector<StringRef> command = {driver, "-o", output};
  llvm::append_range(command, objects);
  std::string libraries = "-L" + getPath("");
  command.append({core, runtime, libraries, options});
  Expected<int> status = runProgram(command);
  if (!status)
    return status.takeError();
  return *status ? llvm::createStringError("linking failed") : Error::success();
}
