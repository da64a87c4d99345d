//===- CodeItem.cpp - A method's instructions and try table ---------------===//

#include "dexmlir/Dex/CodeItem.h"

using namespace dexmlir;
using namespace dexmlir::dex;

const TryItem *CodeItem::findTry(uint32_t pc) const {
  const TryItem *found = llvm::partition_point(
      tries, [&](const TryItem &item) { return item.getEndPc() <= pc; });
  return found != tries.end() && found->startPc <= pc ? found : nullptr;
}

bool CodeItem::readHandlers(const TryItem &item,
                            SmallVectorImpl<Handler> &handlers) const {
  handlers.clear();
  size_t listOffset =
      reinterpret_cast<const uint8_t *>(tries.end()) - file->getBytes().data();
  ByteReader reader = file->readAt(listOffset + item.handlersOffset);
  // Unless the count is positive, a catch-all follows the typed handlers.
  int64_t count = reader.readSleb();
  if (std::abs(count) > UINT16_MAX)
    return false;
  for (unsigned left = std::abs(count); left; --left) {
    uint32_t typeIndex = reader.readUleb();
    if (typeIndex >= file->getCount(IndexKind::Type))
      return false;
    handlers.push_back({typeIndex, reader.readUleb()});
  }
  if (count <= 0)
    handlers.push_back({kNoIndex, reader.readUleb()});
  return !reader.hasFailed();
}
