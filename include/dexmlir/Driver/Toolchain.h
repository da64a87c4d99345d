//===- Toolchain.h - Our support files, and other programs ------*- C++ -*-===//

#ifndef DEXMLIR_DRIVER_TOOLCHAIN_H
#define DEXMLIR_DRIVER_TOOLCHAIN_H

#include "dexmlir/Support/LLVM.h"

#include <string>

namespace dexmlir {

StringRef getToolPath();

/// The path of `name` in `../lib/dexmlir`, as seen from the running tool.
std::string getSupportPath(const Twine &name);

/// Runs `command`, whose first word is a path, and gives its exit status.
Expected<int> runProgram(ArrayRef<StringRef> command);

} // namespace dexmlir

#endif // DEXMLIR_DRIVER_TOOLCHAIN_H
