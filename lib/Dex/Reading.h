//===- Reading.h - The steps of opening a container -------------*- C++ -*-===//

#ifndef DEXMLIR_LIB_DEX_READING_H
#define DEXMLIR_LIB_DEX_READING_H

#include "dexmlir/Dex/CodeItem.h"
#include "dexmlir/Dex/Container.h"

namespace dexmlir::dex {

inline Error makeError(StringRef fileName, const Twine &cause) {
  return llvm::createStringError(fileName + ": " + cause);
}

/// The version in a header whose magic is well-formed.
inline unsigned readVersion(const Header &header) {
  const char *digits = header.magic + 4;
  return (digits[0] - '0') * 100 + (digits[1] - '0') * 10 + (digits[2] - '0');
}

/// Checks what the DexFile constructor relies on. `offset` is within `bytes`.
Error checkHeader(StringRef bytes, uint32_t offset, StringRef name,
                  bool checkChecksum);
/// Checks what the readers of a DexFile rely on.
Error checkStructure(const DexFile &file);
/// The limit that an otherwise checked method exceeds, or null.
const char *checkCodeSize(const CodeItem &code);

/// Each adds what `buffer` holds to `container`.
Error readDex(std::shared_ptr<llvm::MemoryBuffer> buffer, OpenOptions options,
              Container &container);
Error readArchive(const llvm::MemoryBuffer &buffer, OpenOptions options,
                  Container &container);

} // namespace dexmlir::dex

#endif // DEXMLIR_LIB_DEX_READING_H
