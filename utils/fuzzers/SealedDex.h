//===- SealedDex.h - Gets a fuzzer's input past the checksum ----*- C++ -*-===//

#ifndef DEXMLIR_UTILS_FUZZERS_SEALEDDEX_H
#define DEXMLIR_UTILS_FUZZERS_SEALEDDEX_H

#include "dexmlir/Dex/Container.h"
#include "llvm/Support/MemoryBuffer.h"

#include <zlib.h>

namespace dexmlir {

/// Opens the bytes, after making a dex header's size and checksum fit them.
inline std::optional<dex::Container> openSealed(const uint8_t *data,
                                                size_t size) {
  auto buffer = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(size, "fuzz");
  auto *bytes = reinterpret_cast<uint8_t *>(buffer->getBufferStart());
  std::copy_n(data, size, bytes);
  if (size >= sizeof(dex::Header) && bytes[0] == 'd') {
    auto &header = *reinterpret_cast<dex::Header *>(bytes);
    constexpr size_t skipped = offsetof(dex::Header, signature);
    header.fileSize = size;
    header.checksum = adler32_z(1, bytes + skipped, size - skipped);
  }
  return llvm::expectedToOptional(
      dex::openContainer(std::move(buffer), {.readResources = true}));
}

} // namespace dexmlir

#endif // DEXMLIR_UTILS_FUZZERS_SEALEDDEX_H
