//===- Depfile.h - Tells a build system what was read -----------*- C++ -*-===//

#ifndef DEXMLIR_DRIVER_DEPFILE_H
#define DEXMLIR_DRIVER_DEPFILE_H

#include "dexmlir/Support/LLVM.h"

namespace dexmlir {

class Program;

/// The rule, in the syntax of Make and Ninja, that `output` depends on `inputs`
/// and on the program's class path and core library.
Expected<std::string> describeDependencies(const Program &program,
                                           ArrayRef<std::string> inputs,
                                           StringRef output);

} // namespace dexmlir

#endif // DEXMLIR_DRIVER_DEPFILE_H
