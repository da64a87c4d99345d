//===- CodeItem.h - A method's instructions and try table -------*- C++ -*-===//

#ifndef DEXMLIR_DEX_CODEITEM_H
#define DEXMLIR_DEX_CODEITEM_H

#include "dexmlir/Dex/DexFile.h"

namespace dexmlir::dex {

/// The longest method. A class file allows about a hundredth of this.
inline constexpr uint32_t kMaxCodeUnits = 1 << 22;

struct Handler {
  /// kNoIndex catches everything, and comes last.
  uint32_t typeIndex;
  uint32_t pc;

  bool isCatchAll() const { return typeIndex == kNoIndex; }
};

/// Opening the file has checked that there is code, that the arguments fit the
/// registers, that the tries are sorted and disjoint, and that they and their
/// handlers lie within the code. Whether they lie on instructions, it has not.
struct CodeItem : CodeHeader {
  CodeItem(const DexFile &file, uint32_t offset)
      : CodeHeader(*file.at<CodeHeader>(offset)), file(&file),
        units(file.at<uint16_t>(offset + sizeof(CodeHeader)), numUnits),
        tries(reinterpret_cast<const TryItem *>(units.end() + numUnits % 2),
              numTries) {}

  /// The try that covers `pc`, or null.
  const TryItem *findTry(uint32_t pc) const;
  /// Replaces `handlers` with those of `item`, in the order to try them.
  /// Succeeds in a checked file.
  bool readHandlers(const TryItem &item,
                    SmallVectorImpl<Handler> &handlers) const;

  const DexFile *file;
  ArrayRef<uint16_t> units;
  ArrayRef<TryItem> tries;
};

} // namespace dexmlir::dex

#endif // DEXMLIR_DEX_CODEITEM_H
