//===- CheckHeader.cpp - Checks of a dex file's header --------------------===//

#include "Reading.h"
#include "llvm/ADT/StringExtras.h"

#include <zlib.h>

using namespace dexmlir;
using namespace dexmlir::dex;

static constexpr uint32_t kLittleEndianTag = 0x12345678;

/// Says what a file is that does not start like dex.
static const char *describeMagic(StringRef bytes) {
  if (bytes.empty())
    return "the file is empty";
  if (bytes.starts_with("cdex"))
    return "compact dex is not supported; use the dex of the original APK";
  if (bytes.starts_with("dey\n") || bytes.starts_with("vdex"))
    return "dex that a device has optimized is not supported; use the dex of "
           "the original APK";
  if (bytes.starts_with("\xca\xfe\xba\xbe"))
    return "this is a Java class file, not dex; dexc converts it";
  return "not a dex file, an APK or a jar";
}

static bool fits(StringRef bytes, Section section, size_t itemSize) {
  return section.offset % 4 == 0 &&
         section.offset + uint64_t(section.size) * itemSize <= bytes.size();
}

static Error checkSections(StringRef bytes, const Header &header,
                           StringRef name) {
  // Instructions name all but strings in 16 bits.
  constexpr uint32_t shortLimit = 1 << 16;
  struct Table {
    const char *name;
    Section section;
    size_t itemSize;
    uint32_t limit = shortLimit;
  };
  SmallVector<Table, 8> tables = {
      {"string", header.strings, sizeof(uint32_t), kNoIndex},
      {"type", header.types, sizeof(uint32_t)},
      {"prototype", header.protos, sizeof(ProtoId)},
      {"field", header.fields, sizeof(FieldId), kNoIndex},
      {"method", header.methods, sizeof(MethodId), kNoIndex},
      {"class", header.classes, sizeof(ClassDef)}};

  const char *map = bytes.data() + header.mapOffset;
  auto getMapSize = [&] { return *reinterpret_cast<const uint32_t *>(map); };
  if (!fits(bytes, {1, header.mapOffset}, sizeof(uint32_t)) ||
      !fits(bytes, {getMapSize(), header.mapOffset + 4}, sizeof(MapItem)) ||
      !header.mapOffset)
    return makeError(name, "corrupt dex: the map is misplaced");
  for (const MapItem &item :
       ArrayRef(reinterpret_cast<const MapItem *>(map + 4), getMapSize())) {
    if (item.type == MapItem::CallSites)
      tables.push_back({"call site", item.section, sizeof(uint32_t)});
    else if (item.type == MapItem::MethodHandles)
      tables.push_back({"method handle", item.section, sizeof(MethodHandle)});
  }

  for (const Table &table : tables) {
    if (table.section.size > table.limit)
      return makeError(name, "corrupt dex: the " + Twine(table.name) +
                                 " table is too large");
    if (!fits(bytes, table.section, table.itemSize))
      return makeError(name, "corrupt dex: the " + Twine(table.name) +
                                 " table is misplaced");
  }
  return Error::success();
}

Error dex::checkHeader(StringRef bytes, uint32_t offset, StringRef name,
                       bool checkChecksum) {
  StringRef own = bytes.drop_front(offset);
  auto truncated = [&](uint64_t needed) {
    return makeError(name, "truncated dex: it has " + Twine(bytes.size()) +
                               " bytes, but needs " + Twine(needed));
  };
  if (!own.starts_with("dex\n"))
    return makeError(name, offset ? "corrupt dex: the header is misplaced"
                                  : describeMagic(own));
  if (own.size() < sizeof(Header))
    return truncated(offset + sizeof(Header));

  const auto &header = *reinterpret_cast<const Header *>(own.data());
  StringRef digits = own.substr(4, 3);
  if (!llvm::all_of(digits, llvm::isDigit) || header.magic[7])
    return makeError(name, "corrupt dex: the version is not a number");
  unsigned version = readVersion(header);
  if (version < kOldestVersion || version > kContainerVersion)
    return makeError(name, "dex version " + digits +
                               " is not supported; only 035 to 041 are");
  if (header.endianTag != kLittleEndianTag)
    return makeError(name, "corrupt dex: it is not little-endian");

  bool isContainer = version == kContainerVersion;
  size_t headerSize =
      sizeof(Header) + (isContainer ? sizeof(ContainerHeader) : 0);
  if (header.headerSize != headerSize || header.fileSize < headerSize)
    return makeError(name, "corrupt dex: the header has a wrong size");
  if (header.fileSize > own.size())
    return truncated(uint64_t(offset) + header.fileSize);
  if (isContainer) {
    const auto &place = *reinterpret_cast<const ContainerHeader *>(&header + 1);
    if (place.containerSize > bytes.size())
      return truncated(place.containerSize);
    bool isLast = header.fileSize == own.size();
    if (place.headerOffset != offset || place.containerSize != bytes.size() ||
        (!isLast && header.fileSize % 4))
      return makeError(name, "corrupt dex: it does not fit its container");
  } else if (header.fileSize != bytes.size()) {
    return makeError(name, "corrupt dex: the file has " + Twine(bytes.size()) +
                               " bytes, but its header says " +
                               Twine(header.fileSize));
  }

  if (checkChecksum) {
    StringRef covered = own.slice(offsetof(Header, signature), header.fileSize);
    uint32_t checksum = adler32_z(1, covered.bytes_begin(), covered.size());
    if (checksum != header.checksum)
      return makeError(name, "corrupt dex: the checksum is " +
                                 llvm::utohexstr(checksum, true, 8) +
                                 ", but the header says " +
                                 llvm::utohexstr(header.checksum, true, 8));
  }
  return checkSections(bytes, header, name);
}
