//===- StaticObjects.cpp - What initializers made ahead of time -----------===//

#include "ImageBuilder.h"
#include "SymbolNames.h"
#include "dexmlir/Classes/InitialState.h"

using namespace dexmlir;
using namespace dexmlir::object;

Address ImageBuilder::getObject(const StaticObject &object) {
  if (object.literal)
    return getString(*object.literal);
  if (object.mirrored)
    return getClass(*object.mirrored);
  return {getSymbol(getObjectsName(*object.owner)), int32_t(object.offset)};
}

void ImageBuilder::addContents(const StaticObject &object, uint32_t offset,
                               uint32_t from, uint32_t to) {
  std::copy(object.bytes.begin() + from, object.bytes.begin() + to,
            blob.bytes.begin() + offset + from);
  for (auto [index, referent] : llvm::enumerate(object.references))
    if (referent)
      blob.refer(offset + 4 * index, getObject(*referent));
}

void ImageBuilder::addInitialState(const Class &definition,
                                   uint32_t classOffset,
                                   const InitialState &state) {
  addContents(state.statics, classOffset,
              abi::getVtableOffset(definition.vtable.size()),
              definition.classSize);
  if (state.objects.empty())
    return;
  const StaticObject &last = *state.objects.back();
  uint32_t begin = define(getSymbol(getObjectsName(definition)),
                          last.offset + last.bytes.size(), /*isWeak=*/false);
  for (const auto &object : state.objects) {
    uint32_t offset = begin + object->offset;
    const Class &type = *object->type;
    addContents(*object, offset, 0, object->bytes.size());
    blob.refer(offset + offsetof(abi::Object, type), getClass(type));
    if (type.isArray())
      blob.write(offset + offsetof(abi::Array, length), object->length);
    if (type.isArray()
            ? !type.component->isPrimitive()
            : type.referenceMask || (type.flags & abi::HasFarReferences))
      rootTable.push_back(offset);
  }
}
