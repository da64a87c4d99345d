//===- Names.h - MUTF-8, names and descriptors ------------------*- C++ -*-===//

#ifndef DEXMLIR_DEX_NAMES_H
#define DEXMLIR_DEX_NAMES_H

#include "dexmlir/Support/LLVM.h"

namespace dexmlir::dex {

inline constexpr unsigned kMaxArrayDimensions = 255;

/// The length in UTF-16 code units, or nothing if `text` is not MUTF-8.
std::optional<size_t> measureMUTF8(StringRef text);
/// Appends the UTF-16 code units of valid MUTF-8.
void decodeMUTF8(StringRef text, SmallVectorImpl<uint16_t> &units);
/// Joins surrogate pairs. NUL and lone surrogates stay as they are, so the
/// result suits symbols and messages, and `toMUTF8` undoes it.
std::string toUTF8(StringRef text);
/// Rewrites NUL and four-byte characters, and leaves all else.
std::string toMUTF8(StringRef text);

/// The syntax of version 040, which allows spaces. The text is valid MUTF-8.
bool isMemberName(StringRef name);
bool isDescriptor(StringRef descriptor);

} // namespace dexmlir::dex

#endif // DEXMLIR_DEX_NAMES_H
