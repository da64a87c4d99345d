//===- ReadIR.h - Readies a file for MLIR's parser --------------*- C++ -*-===//

#ifndef DEXMLIR_DRIVER_READIR_H
#define DEXMLIR_DRIVER_READIR_H

#include "dexmlir/Support/LLVM.h"
#include "llvm/Support/MemoryBuffer.h"

namespace dexmlir {

/// Gives MLIR's bytecode as it is, and text as UTF-8 with no byte order mark.
/// Refuses text that would overflow the parser's stack. "-" is standard input.
Expected<std::unique_ptr<llvm::MemoryBuffer>> readIR(StringRef path);

} // namespace dexmlir

#endif // DEXMLIR_DRIVER_READIR_H
