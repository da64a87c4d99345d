//===- Values.cpp - Constants, annotations and call sites -----------------===//

#include "dexmlir/Dex/Values.h"

using namespace dexmlir;
using namespace dexmlir::dex;

IndexKind dex::getIndexKind(ValueTag tag) {
  switch (tag) {
  case ValueTag::MethodType:
    return IndexKind::Proto;
  case ValueTag::MethodHandle:
    return IndexKind::MethodHandle;
  case ValueTag::String:
    return IndexKind::String;
  case ValueTag::Type:
  case ValueTag::Annotation:
    return IndexKind::Type;
  case ValueTag::Field:
  case ValueTag::Enum:
    return IndexKind::Field;
  case ValueTag::Method:
    return IndexKind::Method;
  default:
    return IndexKind::None;
  }
}

bool dex::canInitialize(ValueTag tag, StringRef fieldDescriptor) {
  auto isOneOf = [&](std::initializer_list<StringRef> descriptors) {
    return llvm::is_contained(descriptors, fieldDescriptor);
  };
  switch (tag) {
  case ValueTag::Boolean:
  case ValueTag::Byte:
  case ValueTag::Short:
  case ValueTag::Char:
  case ValueTag::Int:
  case ValueTag::Long:
    return fieldDescriptor.size() == 1;
  case ValueTag::Float:
  case ValueTag::Double:
    return isOneOf({"F", "D"});
  case ValueTag::String:
    return isOneOf({"Ljava/lang/String;", "Ljava/lang/Object;",
                    "Ljava/lang/CharSequence;", "Ljava/lang/Comparable;",
                    "Ljava/io/Serializable;"});
  case ValueTag::Type:
    return isOneOf({"Ljava/lang/Class;", "Ljava/lang/Object;",
                    "Ljava/lang/reflect/Type;", "Ljava/io/Serializable;"});
  default:
    return tag == ValueTag::Null;
  }
}

uint64_t dex::convertNumber(const Value &value, abi::Kind kind) {
  using abi::Kind;
  auto as = [&]<typename T>(T) {
    if (value.tag == ValueTag::Float)
      return T(std::bit_cast<float>(uint32_t(value.bits)));
    if (value.tag == ValueTag::Double)
      return T(std::bit_cast<double>(value.bits));
    return T(int64_t(value.bits));
  };
  switch (kind) {
  case Kind::Boolean:
    return value.bits != 0;
  case Kind::Char:
    return uint16_t(value.bits);
  case Kind::Float:
    return std::bit_cast<uint32_t>(as(float()));
  case Kind::Double:
    return std::bit_cast<uint64_t>(as(double()));
  default:
    return llvm::SignExtend64(value.bits, 8 * abi::getSize(kind));
  }
}

/// The most bytes that a number or an index takes; zero for another tag.
static unsigned getFullSize(ValueTag tag) {
  switch (tag) {
  case ValueTag::Byte:
    return 1;
  case ValueTag::Short:
  case ValueTag::Char:
    return 2;
  case ValueTag::Int:
  case ValueTag::Float:
    return 4;
  case ValueTag::Long:
  case ValueTag::Double:
    return 8;
  default:
    return getIndexKind(tag) == IndexKind::None ? 0 : 4;
  }
}

Value dex::readArrayHead(ByteReader &reader) {
  return {ValueTag::Array, reader.readUleb()};
}

Value dex::readAnnotationHead(ByteReader &reader) {
  uint32_t typeIndex = reader.readUleb();
  return {ValueTag::Annotation, reader.readUleb(), typeIndex};
}

Value dex::readValue(ByteReader &reader) {
  uint8_t head = reader.readByte();
  auto tag = ValueTag(head & 0x1f);
  unsigned argument = head >> 5;
  switch (tag) {
  case ValueTag::Array:
    return readArrayHead(reader);
  case ValueTag::Annotation:
    return readAnnotationHead(reader);
  case ValueTag::Null:
    return {};
  case ValueTag::Boolean:
    return {tag, 0, argument != 0};
  default:
    break;
  }

  unsigned size = argument + 1, fullSize = getFullSize(tag);
  if (size > fullSize) {
    reader.fail();
    return {};
  }
  uint64_t bits = 0;
  for (unsigned index = 0; index < size; ++index)
    bits |= uint64_t(reader.readByte()) << 8 * index;
  if (tag == ValueTag::Float || tag == ValueTag::Double)
    bits <<= 8 * (fullSize - size);
  else if (tag <= ValueTag::Long && tag != ValueTag::Char)
    bits = llvm::SignExtend64(bits, 8 * size);
  return {tag, 0, bits};
}

static void skipElements(ByteReader &reader, const Value &head) {
  for (uint32_t left = head.count; left; --left) {
    if (head.tag == ValueTag::Annotation)
      reader.readUleb();
    skipElements(reader, readValue(reader));
  }
}

SmallVector<Value> dex::readValues(const DexFile &file, uint32_t offset) {
  SmallVector<Value> values;
  if (!offset)
    return values;
  ByteReader reader = file.readAt(offset);
  values.resize(readArrayHead(reader).count);
  for (Value &value : values) {
    value = readValue(reader);
    skipElements(reader, value);
  }
  return values;
}

CallSite dex::readCallSite(const DexFile &file, uint32_t index) {
  SmallVector<Value> values =
      readValues(file, file.getCallSiteOffsets()[index]);
  return {uint32_t(values[0].bits), uint32_t(values[1].bits),
          uint32_t(values[2].bits),
          SmallVector<Value>(llvm::drop_begin(values, 3))};
}

AnnotationDirectory::AnnotationDirectory(const DexFile &file,
                                         const ClassDef &definition)
    : file(file) {
  if (!definition.annotationsOffset)
    return;
  const auto *header = file.at<AnnotationsHeader>(definition.annotationsOffset);
  classSetOffset = header->classSetOffset;
  fields = {reinterpret_cast<const MemberAnnotations *>(header + 1),
            header->numFields};
  methods = {fields.end(), header->numMethods};
  parameters = {methods.end(), header->numParameterLists};
}

static uint32_t findOffset(ArrayRef<MemberAnnotations> list, uint32_t index) {
  const MemberAnnotations *found = llvm::partition_point(
      list, [&](MemberAnnotations item) { return item.memberIndex < index; });
  return found != list.end() && found->memberIndex == index ? found->offset : 0;
}

AnnotationSet AnnotationDirectory::getOfField(uint32_t fieldIndex) const {
  return getSet(findOffset(fields, fieldIndex));
}

AnnotationSet AnnotationDirectory::getOfMethod(uint32_t methodIndex) const {
  return getSet(findOffset(methods, methodIndex));
}

ArrayRef<uint32_t>
AnnotationDirectory::getOfParameters(uint32_t methodIndex) const {
  return file.getList<uint32_t>(findOffset(parameters, methodIndex));
}
