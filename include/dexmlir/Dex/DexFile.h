//===- DexFile.h - A view of one dex file -----------------------*- C++ -*-===//

#ifndef DEXMLIR_DEX_DEXFILE_H
#define DEXMLIR_DEX_DEXFILE_H

#include "dexmlir/Dex/ByteReader.h"
#include "dexmlir/Dex/Format.h"
#include "dexmlir/Dex/Opcodes.h"

#include <memory>

namespace llvm {
class MemoryBuffer;
} // namespace llvm

namespace dexmlir::dex {

/// A field or method in a class's definition.
struct Member {
  uint32_t index;
  uint32_t accessFlags;
  /// Zero for a field, and for a method without code.
  uint32_t codeOffset;
};

struct ClassData {
  /// The static fields come first, and the direct methods.
  SmallVector<Member, 16> fields;
  SmallVector<Member, 32> methods;
  uint32_t numStaticFields = 0;
  uint32_t numDirectMethods = 0;
};

/// Reads in place and never changes, so any thread may use it. Container.h
/// opens files and checks them: after that every index and offset in the file
/// is good, except those in instructions and debug information.
class DexFile {
public:
  /// The header at `headerOffset` and its sections must lie within `buffer`.
  DexFile(std::shared_ptr<llvm::MemoryBuffer> buffer, uint32_t headerOffset,
          std::string name);

  /// For messages: `app.apk!classes2.dex`.
  StringRef getName() const { return name; }
  /// 35 to 41.
  unsigned getVersion() const;
  const Header &getHeader() const { return *header; }
  /// The whole container.
  ArrayRef<uint8_t> getBytes() const { return bytes; }
  /// The number of entries in a table.
  uint32_t getCount(IndexKind kind) const { return counts[unsigned(kind)]; }

  /// MUTF-8, followed by a NUL.
  StringRef getString(uint32_t index) const {
    const uint8_t *text = bytes.data() + getStringOffsets()[index];
    while (*text++ & 0x80) {
    }
    return reinterpret_cast<const char *>(text);
  }
  StringRef getDescriptor(uint32_t typeIndex) const {
    return getString(getTypes()[typeIndex]);
  }
  /// The index of a type, by binary search; kNoIndex if the file lacks it.
  uint32_t findType(StringRef descriptor) const;
  /// Appends `(IJ)V`.
  void appendProtoDescriptor(uint32_t protoIndex,
                             SmallVectorImpl<char> &text) const;

  ArrayRef<uint32_t> getStringOffsets() const {
    return getSection<uint32_t>(header->strings);
  }
  /// The string index of each type's descriptor.
  ArrayRef<uint32_t> getTypes() const {
    return getSection<uint32_t>(header->types);
  }
  ArrayRef<ProtoId> getProtos() const {
    return getSection<ProtoId>(header->protos);
  }
  ArrayRef<FieldId> getFields() const {
    return getSection<FieldId>(header->fields);
  }
  ArrayRef<MethodId> getMethods() const {
    return getSection<MethodId>(header->methods);
  }
  ArrayRef<ClassDef> getClasses() const {
    return getSection<ClassDef>(header->classes);
  }
  /// See `readCallSite`.
  ArrayRef<uint32_t> getCallSiteOffsets() const {
    return getSection<uint32_t>(callSites);
  }
  ArrayRef<MethodHandle> getMethodHandles() const {
    return getSection<MethodHandle>(methodHandles);
  }

  /// The type indexes of a prototype's parameters or a class's interfaces.
  ArrayRef<uint16_t> getTypeList(uint32_t offset) const {
    return getList<uint16_t>(offset);
  }
  /// Replaces `data`, whose storage it reuses. Succeeds in a checked file.
  bool readClassData(const ClassDef &definition, ClassData &data) const;

  template <typename T> const T *at(uint32_t offset) const {
    return reinterpret_cast<const T *>(bytes.data() + offset);
  }
  /// A 32-bit count and then the elements; empty if `offset` is zero.
  template <typename T> ArrayRef<T> getList(uint32_t offset) const {
    return offset ? ArrayRef(at<T>(offset + 4), *at<uint32_t>(offset))
                  : ArrayRef<T>();
  }
  /// `offset` may be anything.
  ByteReader readAt(size_t offset) const {
    return ByteReader(bytes.drop_front(std::min(offset, bytes.size())));
  }

private:
  template <typename T> ArrayRef<T> getSection(Section section) const {
    return {at<T>(section.offset), section.size};
  }

  ArrayRef<uint8_t> bytes;
  const Header *header;
  Section callSites = {}, methodHandles = {};
  std::array<uint32_t, unsigned(IndexKind::MethodHandle) + 1> counts;
  std::shared_ptr<llvm::MemoryBuffer> buffer;
  std::string name;
};

} // namespace dexmlir::dex

#endif // DEXMLIR_DEX_DEXFILE_H
