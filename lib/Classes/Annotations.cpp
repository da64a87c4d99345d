//===- Annotations.cpp - Annotations as the runtime reads them ------------===//

#include "dexmlir/Classes/Annotations.h"

#include "dexmlir/Dex/Values.h"
#include "llvm/Support/LEB128.h"

using namespace dexmlir;
using abi::ValueTag;

namespace {
/// Copies annotations from dex, putting names in place of indexes.
class Converter {
public:
  Converter(const Class &owner, SmallVectorImpl<uint8_t> &bytes)
      : file(*owner.dexFile),
        directory(file, file.getClasses()[owner.dexIndex]), bytes(bytes),
        oldSize(bytes.size()) {}

  void writeSet(dex::AnnotationSet set);
  void writeCount(uint32_t count) {
    uint8_t buffer[5];
    bytes.append(buffer, buffer + llvm::encodeULEB128(count, buffer));
  }
  /// Takes it all back unless there was an annotation.
  bool finish() {
    if (!hasAnnotation)
      bytes.truncate(oldSize);
    return hasAnnotation;
  }

  const dex::DexFile &file;
  dex::AnnotationDirectory directory;

private:
  void writeString(StringRef text) {
    bytes.append(text.bytes_begin(), text.bytes_end());
    bytes.push_back(0);
  }
  void writePrototype(uint32_t index) {
    SmallVector<char, 128> text;
    file.appendProtoDescriptor(index, text);
    writeString({text.data(), text.size()});
  }
  void writePayload(dex::ByteReader &reader, const dex::Value &value);

  SmallVectorImpl<uint8_t> &bytes;
  size_t oldSize;
  bool hasAnnotation = false;
};
} // namespace

void Converter::writePayload(dex::ByteReader &reader, const dex::Value &value) {
  switch (value.tag) {
  case ValueTag::Null:
  case ValueTag::MethodHandle:
    return;
  case ValueTag::MethodType:
    return writePrototype(value.bits);
  case ValueTag::String:
    return writeString(file.getString(value.bits));
  case ValueTag::Type:
    return writeString(file.getDescriptor(value.bits));
  case ValueTag::Field:
  case ValueTag::Enum: {
    const dex::FieldId &id = file.getFields()[value.bits];
    writeString(file.getDescriptor(id.classIndex));
    writeString(file.getString(id.nameIndex));
    return writeString(file.getDescriptor(id.typeIndex));
  }
  case ValueTag::Method: {
    const dex::MethodId &id = file.getMethods()[value.bits];
    writeString(file.getDescriptor(id.classIndex));
    writeString(file.getString(id.nameIndex));
    return writePrototype(id.protoIndex);
  }
  case ValueTag::Annotation:
    writeString(file.getDescriptor(value.bits));
    [[fallthrough]];
  case ValueTag::Array:
    writeCount(value.count);
    for (uint32_t left = value.count; left; --left) {
      if (value.tag == ValueTag::Annotation)
        writeString(file.getString(reader.readUleb()));
      dex::Value element = dex::readValue(reader);
      bytes.push_back(uint8_t(element.tag));
      writePayload(reader, element);
    }
    return;
  default:
    uint8_t buffer[10];
    bytes.append(buffer, buffer + llvm::encodeSLEB128(value.bits, buffer));
  }
}

void Converter::writeSet(dex::AnnotationSet set) {
  SmallVector<dex::ByteReader, 8> visible;
  for (uint32_t offset : set) {
    dex::ByteReader reader = file.readAt(offset);
    if (dex::Visibility(reader.readByte()) != dex::Visibility::Build)
      visible.push_back(reader);
  }
  hasAnnotation |= !visible.empty();
  writeCount(visible.size());
  for (dex::ByteReader &reader : visible)
    writePayload(reader, dex::readAnnotationHead(reader));
}

/// `position` counts the class, then its fields, then its methods.
static bool appendDeclared(const Class &owner, size_t position,
                           SmallVectorImpl<uint8_t> &bytes) {
  if (owner.declaredAnnotations.empty())
    return false;
  llvm::append_range(bytes, owner.declaredAnnotations[position]);
  return !owner.declaredAnnotations[position].empty();
}

bool dexmlir::appendAnnotations(const Class &owner,
                                SmallVectorImpl<uint8_t> &bytes) {
  if (!owner.dexFile)
    return appendDeclared(owner, 0, bytes);
  Converter converter(owner, bytes);
  converter.writeSet(converter.directory.getOfClass());
  return converter.finish();
}

bool dexmlir::appendAnnotations(const Field &owner,
                                SmallVectorImpl<uint8_t> &bytes) {
  const Class &parent = *owner.parent;
  if (!parent.dexFile)
    return appendDeclared(parent, 1 + (&owner - parent.fields.data()), bytes);
  Converter converter(parent, bytes);
  converter.writeSet(converter.directory.getOfField(owner.dexIndex));
  return converter.finish();
}

bool dexmlir::appendAnnotations(const Method &owner,
                                SmallVectorImpl<uint8_t> &bytes) {
  const Class &parent = *owner.parent;
  if (!parent.dexFile)
    return appendDeclared(parent, 1 + parent.fields.size() + owner.getIndex(),
                          bytes);
  Converter converter(parent, bytes);
  const dex::AnnotationDirectory &directory = converter.directory;
  converter.writeSet(directory.getOfMethod(owner.dexIndex));
  ArrayRef<uint32_t> parameters = directory.getOfParameters(owner.dexIndex);
  converter.writeCount(parameters.size());
  for (uint32_t offset : parameters)
    converter.writeSet(directory.getSet(offset));
  return converter.finish();
}
