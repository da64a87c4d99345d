//===- Link.h - From objects and C libraries to a program -------*- C++ -*-===//

#ifndef DEXMLIR_DRIVER_LINK_H
#define DEXMLIR_DRIVER_LINK_H

#include "dexmlir/Support/LLVM.h"

#include <optional>
#include <string>

namespace dexmlir {

/// A file that goes to the linker as it is.
struct LinkInput {
  enum Kind : uint8_t { DexObject, CObject, Archive, SharedLibrary };

  /// Gives nothing for any other kind of file.
  static std::optional<LinkInput> identify(StringRef path);

  /// As System.loadLibrary takes it: `sum` for `libsum.so.1` and for `sum.o`.
  StringRef getLibraryName() const;

  /// Absolute, so that it cannot be taken for an option.
  std::string path;
  Kind kind;
  /// Whether it has classes with native methods.
  bool callsC = false;
  bool mayHaveDebugInfo = true;
};

/// A static program starts soonest, but cannot find C functions by name.
/// Automatic is static unless the inputs need that.
enum class Linkage : uint8_t { Automatic, Static, Dynamic };

/// Links `inputs` with the core library and the runtime of `architecture`.
Error linkProgram(ArrayRef<LinkInput> inputs, StringRef architecture,
                  Linkage linkage, StringRef output);

} // namespace dexmlir

#endif // DEXMLIR_DRIVER_LINK_H
