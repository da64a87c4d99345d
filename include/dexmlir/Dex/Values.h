//===- Values.h - Constants, annotations and call sites ---------*- C++ -*-===//

#ifndef DEXMLIR_DEX_VALUES_H
#define DEXMLIR_DEX_VALUES_H

#include "dexmlir/ABI/Metadata.h"
#include "dexmlir/Dex/DexFile.h"

namespace dexmlir::dex {

using abi::ValueTag;

/// How deep arrays and annotations may lie within one another.
inline constexpr unsigned kMaxValueDepth = 64;

/// A constant, or the head of an array or annotation.
struct Value {
  ValueTag tag = ValueTag::Null;
  /// How many elements follow. An annotation's are each a uleb, the string
  /// index of a name, and then a value.
  uint32_t count = 0;
  /// An integer, extended as in Java; the bits of a float or double; or an
  /// index, for an annotation that of its type.
  uint64_t bits = 0;
};

/// The table that a value's `bits` point into.
IndexKind getIndexKind(ValueTag tag);

/// Whether a static field of that type may start with such a value. A number
/// may be of another width than its field.
bool canInitialize(ValueTag tag, StringRef fieldDescriptor);
/// The bits of such a number after a cast to the field's type.
uint64_t convertNumber(const Value &value, abi::Kind kind);

/// Makes the reader fail if the value is malformed.
Value readValue(ByteReader &reader);
/// The same, where the format implies the tag.
Value readArrayHead(ByteReader &reader);
Value readAnnotationHead(ByteReader &reader);

/// The values of a class's static fields or of a call site, with only the heads
/// of nested ones. There are none if `offset` is zero.
SmallVector<Value> readValues(const DexFile &file, uint32_t offset);

/// What an `invoke-custom` names.
struct CallSite {
  uint32_t bootstrapHandleIndex;
  uint32_t nameIndex;
  uint32_t protoIndex;
  SmallVector<Value> arguments;
};

CallSite readCallSite(const DexFile &file, uint32_t index);

/// The byte that precedes an annotation's head.
enum class Visibility : uint8_t { Build, Runtime, System };

/// The offsets of annotations.
using AnnotationSet = ArrayRef<uint32_t>;

/// The annotations of one class and its members.
class AnnotationDirectory {
public:
  AnnotationDirectory(const DexFile &file, const ClassDef &definition);

  AnnotationSet getOfClass() const { return getSet(classSetOffset); }
  AnnotationSet getOfField(uint32_t fieldIndex) const;
  AnnotationSet getOfMethod(uint32_t methodIndex) const;
  /// The offset of each parameter's set, for `getSet`.
  ArrayRef<uint32_t> getOfParameters(uint32_t methodIndex) const;
  AnnotationSet getSet(uint32_t offset) const {
    return file.getList<uint32_t>(offset);
  }

  /// Sorted by index.
  ArrayRef<MemberAnnotations> fields, methods, parameters;

private:
  const DexFile &file;
  uint32_t classSetOffset = 0;
};

} // namespace dexmlir::dex

#endif // DEXMLIR_DEX_VALUES_H
