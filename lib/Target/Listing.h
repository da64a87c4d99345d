//===- Listing.h - A method's instructions, for assembly output -*- C++ -*-===//

#ifndef DEXMLIR_LIB_TARGET_LISTING_H
#define DEXMLIR_LIB_TARGET_LISTING_H

#include "dexmlir/Support/LLVM.h"
#include "llvm/MC/MCInst.h"

#include <vector>

namespace dexmlir::target {

struct Listing {
  /// What an expression operand stands for: a symbol, or an offset in the code.
  struct Reference {
    unsigned operand = 0;
    std::optional<uint32_t> symbol;
    uint32_t offset = 0;
    int32_t addend = 0;
    std::optional<uint16_t> specifier;
  };
  struct Line {
    uint32_t offset = 0;
    /// If it is not zero, the line is padding.
    uint32_t alignment = 0;
    llvm::MCInst instruction;
    SmallVector<Reference, 1> references;
    StringRef comment;
  };

  /// Ascending.
  std::vector<Line> lines;
  /// For each safepoint, in the innermost method.
  std::vector<uint32_t> dexPcs;
};

} // namespace dexmlir::target

#endif // DEXMLIR_LIB_TARGET_LISTING_H
