//===- ByteReader.h - A cursor that stays in bounds -------------*- C++ -*-===//

#ifndef DEXMLIR_DEX_BYTEREADER_H
#define DEXMLIR_DEX_BYTEREADER_H

#include "dexmlir/Support/LLVM.h"
#include "llvm/Support/Compiler.h"
#include "llvm/Support/MathExtras.h"

namespace dexmlir::dex {

/// Reads dex's variable-length data. Past the end it gives zeros and remembers
/// the failure, so that a caller need ask only once.
class ByteReader {
public:
  explicit ByteReader(ArrayRef<uint8_t> bytes)
      : position(bytes.begin()), end(bytes.end()) {}

  bool hasFailed() const { return failed; }
  void fail() {
    failed = true;
    position = end;
  }
  const uint8_t *getPosition() const { return position; }

  uint8_t readByte() {
    if (LLVM_LIKELY(position != end))
      return *position++;
    fail();
    return 0;
  }
  uint32_t readUleb() {
    unsigned numBits;
    return readLeb(numBits);
  }
  int32_t readSleb() {
    unsigned numBits;
    uint32_t value = readLeb(numBits);
    return llvm::SignExtend32(value, std::min(numBits, 32U));
  }
  /// An index stored plus one, so that zero stands for kNoIndex.
  uint32_t readOptionalIndex() { return readUleb() - 1; }

private:
  /// Dex limits these numbers to five bytes, and ignores the excess bits.
  uint32_t readLeb(unsigned &numBits) {
    uint32_t value = 0;
    uint8_t byte;
    numBits = 0;
    do {
      byte = readByte();
      value |= uint32_t(byte & 0x7f) << numBits;
      numBits += 7;
    } while (byte & 0x80 && numBits < 32);
    return value;
  }

  const uint8_t *position, *end;
  bool failed = false;
};

} // namespace dexmlir::dex

#endif // DEXMLIR_DEX_BYTEREADER_H
