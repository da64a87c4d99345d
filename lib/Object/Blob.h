//===- Blob.h - A data section under construction ---------------*- C++ -*-===//

#ifndef DEXMLIR_LIB_OBJECT_BLOB_H
#define DEXMLIR_LIB_OBJECT_BLOB_H

#include "dexmlir/ABI/Basics.h"
#include "dexmlir/Support/LLVM.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/MathExtras.h"

#include <bit>

namespace llvm {
class MCSymbol;
} // namespace llvm

namespace dexmlir::object {

static_assert(std::endian::native == std::endian::little,
              "the ABI's structures are written as they lie in memory");

/// Room that is reserved costs nothing until it is used, while growing copies
/// the contents and leaves the old pages behind.
inline constexpr size_t kAmpleReferencesPerMethod = 32;
inline constexpr size_t kAmpleBytesPerMethod = 1024;

struct Address {
  llvm::MCSymbol *symbol = nullptr;
  int32_t addend = 0;
  /// Where a local symbol lies in the code section, if it does.
  std::optional<uint32_t> codeOffset = {};
};

inline void appendUleb(SmallVectorImpl<char> &bytes, uint64_t value) {
  uint8_t encoded[10];
  bytes.append(encoded, encoded + llvm::encodeULEB128(value, encoded));
}

inline void appendSleb(SmallVectorImpl<char> &bytes, int64_t value) {
  uint8_t encoded[10];
  bytes.append(encoded, encoded + llvm::encodeSLEB128(value, encoded));
}

/// Bytes, with the symbols that they define and refer to.
struct Blob {
  enum class Width : uint8_t { Absolute32, Absolute64, Relative32 };

  struct Reference {
    llvm::MCSymbol *symbol;
    int32_t addend;
    uint32_t offset : 30;
    Width width : 2;
  };
  static constexpr size_t kMaxSize = size_t(1) << 30;

  struct Label {
    llvm::MCSymbol *symbol;
    uint32_t offset;
    uint32_t size;
  };

  /// Each gives the offset of what it adds.
  uint32_t allocate(size_t size, unsigned align) {
    alignment = std::max(alignment, align);
    size_t offset = llvm::alignToPowerOf2(bytes.size(), align);
    bytes.resize(offset + size);
    return offset;
  }
  uint32_t append(StringRef data) {
    bytes.append(data.begin(), data.end());
    return bytes.size() - data.size();
  }
  template <typename T> uint32_t appendNumber(T value) {
    return append({reinterpret_cast<const char *>(&value), sizeof(value)});
  }

  template <typename T> void write(uint32_t offset, T value) {
    std::memcpy(&bytes[offset], &value, sizeof(value));
  }
  void refer(uint32_t offset, Address to, Width width = Width::Absolute32) {
    references.push_back({to.symbol, to.addend, offset, width});
  }

  SmallVector<char, 0> bytes;
  unsigned alignment = 1;
  /// In no order.
  SmallVector<Reference, 0> references;
  /// Ascending.
  SmallVector<Label, 0> labels;
};

/// A structure of the ABI within a blob, which may grow meanwhile.
template <typename T> class Record {
public:
  Record(Blob &blob, uint32_t offset) : blob(&blob), offset(offset) {}
  /// The first of `count` new ones, all zero.
  static Record allocate(Blob &blob, size_t count = 1) {
    return {blob, blob.allocate(count * sizeof(T), alignof(T))};
  }

  uint32_t getOffset() const { return offset; }
  T *operator->() const { return reinterpret_cast<T *>(&blob->bytes[offset]); }
  Record operator[](size_t index) const {
    return {*blob, uint32_t(offset + index * sizeof(T))};
  }

  /// `to` is an offset in the same blob, or zero for null.
  template <typename U, typename V>
  void link(abi::Rel<U> V::*field, uint32_t to) const {
    if (to)
      (operator->()->*field).distance = to - locate(field);
  }
  template <typename U, typename V>
  void point(abi::Ptr<U> V::*field, Address to) const {
    blob->refer(locate(field), to);
  }

private:
  uint32_t locate(auto field) const {
    return reinterpret_cast<char *>(&(operator->()->*field)) -
           blob->bytes.data();
  }

  Blob *blob;
  uint32_t offset;
};

} // namespace dexmlir::object

#endif // DEXMLIR_LIB_OBJECT_BLOB_H
