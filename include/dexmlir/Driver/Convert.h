//===- Convert.h - From sources and class files to dex ----------*- C++ -*-===//

#ifndef DEXMLIR_DRIVER_CONVERT_H
#define DEXMLIR_DRIVER_CONVERT_H

#include "dexmlir/Support/LLVM.h"

#include <string>
#include <vector>

namespace dexmlir {

struct ConversionOptions {
  std::vector<std::string> classPath;
  /// For the manifest, in place of that of the inputs.
  std::string mainClass;
  /// Keep local variables and their names.
  bool debuggable = false;
};

/// Makes one jar of dex from Java, smali, class files, dex and archives. If
/// several define a class, they count in that order: smali first.
Error convertToDex(ArrayRef<std::string> inputs, StringRef outputJar,
                   const ConversionOptions &options);

} // namespace dexmlir

#endif // DEXMLIR_DRIVER_CONVERT_H
