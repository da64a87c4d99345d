//===- DexFile.cpp - A view of one dex file -------------------------------===//

#include "dexmlir/Dex/DexFile.h"

#include "Reading.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace dexmlir;
using namespace dexmlir::dex;

DexFile::DexFile(std::shared_ptr<llvm::MemoryBuffer> buffer,
                 uint32_t headerOffset, std::string name)
    : bytes(llvm::arrayRefFromStringRef(buffer->getBuffer())),
      header(at<Header>(headerOffset)), buffer(std::move(buffer)),
      name(std::move(name)) {
  for (const MapItem &item : getList<MapItem>(header->mapOffset)) {
    if (item.type == MapItem::CallSites)
      callSites = item.section;
    else if (item.type == MapItem::MethodHandles)
      methodHandles = item.section;
  }
  counts = {0,
            header->strings.size,
            header->types.size,
            header->protos.size,
            header->fields.size,
            header->methods.size,
            callSites.size,
            methodHandles.size};
}

unsigned DexFile::getVersion() const { return readVersion(*header); }

uint32_t DexFile::findType(StringRef descriptor) const {
  // MUTF-8 without NUL sorts by its bytes as it does by UTF-16 code units.
  ArrayRef<uint32_t> types = getTypes();
  const uint32_t *found = llvm::partition_point(
      types, [&](uint32_t string) { return getString(string) < descriptor; });
  if (found == types.end() || getString(*found) != descriptor)
    return kNoIndex;
  return found - types.begin();
}

void DexFile::appendProtoDescriptor(uint32_t protoIndex,
                                    SmallVectorImpl<char> &text) const {
  const ProtoId &proto = getProtos()[protoIndex];
  text.push_back('(');
  for (uint16_t parameter : getTypeList(proto.parametersOffset))
    llvm::append_range(text, getDescriptor(parameter));
  text.push_back(')');
  llvm::append_range(text, getDescriptor(proto.resultIndex));
}

bool DexFile::readClassData(const ClassDef &definition, ClassData &data) const {
  data.fields.clear();
  data.methods.clear();
  data.numStaticFields = data.numDirectMethods = 0;
  if (!definition.classDataOffset)
    return true;

  ByteReader reader = readAt(definition.classDataOffset);
  data.numStaticFields = reader.readUleb();
  uint32_t numInstanceFields = reader.readUleb();
  data.numDirectMethods = reader.readUleb();
  uint32_t numVirtualMethods = reader.readUleb();

  auto readList = [&](uint32_t count, IndexKind kind) {
    if (count > getCount(kind))
      return reader.fail();
    for (uint32_t index = 0; count; --count) {
      index += reader.readUleb();
      uint32_t accessFlags = reader.readUleb();
      if (kind == IndexKind::Field)
        data.fields.push_back({index, accessFlags, 0});
      else
        data.methods.push_back({index, accessFlags, reader.readUleb()});
    }
  };
  readList(data.numStaticFields, IndexKind::Field);
  readList(numInstanceFields, IndexKind::Field);
  readList(data.numDirectMethods, IndexKind::Method);
  readList(numVirtualMethods, IndexKind::Method);
  return !reader.hasFailed();
}
