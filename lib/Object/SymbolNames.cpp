//===- SymbolNames.cpp - The names by which objects are linked ------------===//
//
// Dex allows none of . : # ( @ " \ in a name. So these cannot collide with one
// another or with a C function, and mean nothing to a linker or an assembler.
//
//===----------------------------------------------------------------------===//

#include "SymbolNames.h"

#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Classes/DexCache.h"
#include "dexmlir/Dex/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"

using namespace dexmlir;
using namespace dexmlir::object;

static SymbolName toUTF8(SymbolName name) {
  // Only surrogates, which start with this byte, are encoded otherwise.
  if (name.str().contains('\xed'))
    name = dex::toUTF8(name);
  return name;
}

SymbolName object::getCodeName(const Method &method) {
  SymbolName name = method.owner->getDescriptor().drop_front().drop_back();
  std::ranges::replace(name, '/', '.');
  name.append({".", method.name, method.prototype->descriptor});
  return toUTF8(std::move(name));
}

SymbolName object::getShimName(const target::symbols::Shim &shim) {
  return toUTF8({abi::getSymbol(shim.entry), shim.isSecond ? "::" : ":",
                 shim.method ? getCodeName(*shim.method).str()
                             : shim.definition->getDescriptor()});
}

SymbolName object::getClassName(const Class &definition) {
  return toUTF8({"class:", definition.getDescriptor()});
}

SymbolName object::getMethodTableName(const Class &definition) {
  return toUTF8({"methods:", definition.getDescriptor()});
}

SymbolName object::getObjectsName(const Class &definition) {
  return toUTF8({"objects:", definition.getDescriptor()});
}

static void appendHash(SymbolName &name, ArrayRef<uint8_t> hash) {
  for (uint8_t byte : hash)
    name.append(
        {llvm::hexdigit(byte >> 4, true), llvm::hexdigit(byte & 15, true)});
}

SymbolName object::getStringName(StringRef mutf8) {
  constexpr size_t kLongestWhole = 64, kStartLength = 16, kHashBytes = 16;
  StringRef plain = mutf8.take_while([](char letter) {
    return llvm::isPrint(letter) && letter != '@' && letter != '"' &&
           letter != '\\';
  });
  if (plain.size() == mutf8.size() && plain.size() <= kLongestWhole)
    return {"string:", plain};
  SymbolName name = {"string#", plain.take_front(kStartLength), "#"};
  appendHash(
      name, llvm::BLAKE3::hash<kHashBytes>(llvm::arrayRefFromStringRef(mutf8)));
  return name;
}

SymbolName object::getCoreLibraryName(const ClassTable &table) {
  // The order of the files does not matter.
  uint8_t hash[8] = {};
  for (const DexCache *cache : table.getDexFiles())
    if (cache->getOrigin() == Origin::Core)
      for (auto [index, byte] : llvm::enumerate(hash))
        byte += cache->getFile().getHeader().signature[index];
  SymbolName name = StringRef("dexrt_core_library_");
  appendHash(name, hash);
  return name;
}
