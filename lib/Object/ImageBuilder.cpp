//===- ImageBuilder.cpp - Literals, slots and the image's tables ----------===//

#include "ImageBuilder.h"

#include "SymbolNames.h"
#include "dexmlir/ABI/Linking.h"
#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Dex/Names.h"
#include "dexmlir/Object/CodeInfoEncoder.h"
#include "dexmlir/Support/Counter.h"
#include "llvm/ADT/STLForwardCompat.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace dexmlir;
using namespace dexmlir::object;
using namespace dexmlir::target;
using llvm::MCSymbol;

static Counter numCodeInfoBytes("object", "bytes of stack maps");
static Counter numMetadataBytes("object", "bytes of data, stack maps included");
static Counter numNameBytes("object", "bytes of names");
static Counter numSlots("object", "slots");

ImageBuilder::ImageBuilder(ClassTable &table, const Contents &contents,
                           llvm::MCStreamer &streamer)
    : table(table), contents(contents), streamer(streamer),
      imageSymbol(getSymbol("dexmlir:image")) {
  Record<abi::Image>::allocate(blob);
  blob.labels.push_back({imageSymbol, 0, sizeof(abi::Image)});

  size_t numMethods = 0;
  classes.reserve(contents.classes.size());
  for (const Class *definition : contents.classes) {
    placeClass(*definition);
    numMethods += definition->methods.size();
  }
  blob.bytes.reserve(blob.bytes.size() + numMethods * kAmpleBytesPerMethod);
  blob.references.reserve(numMethods * kAmpleReferencesPerMethod);
  names.reserve(numMethods);
  codeSymbols.reserve(numMethods);
  codeTable.reserve(numMethods);
  for (const Class *definition : contents.classes) {
    if (definition->methods.empty())
      continue;
    ClassPlace &place = classes[definition];
    place.methodsSymbol = getSymbol(getMethodTableName(*definition));
    place.methodsOffset =
        define(place.methodsSymbol,
               definition->methods.size() * sizeof(abi::Method), false);
  }

  // The runtime needs these even if no code names them.
  if (contents.isCore)
    for (unsigned kind = 0; kind <= unsigned(Kind::Void); ++kind)
      getClass(*table.getType(Kind(kind))->getDefinition());
}

MCSymbol *ImageBuilder::getSymbol(StringRef name) {
  return streamer.getContext().getOrCreateSymbol(name);
}

uint32_t ImageBuilder::define(MCSymbol *symbol, size_t size, bool isWeak) {
  streamer.emitSymbolAttribute(symbol,
                               isWeak ? llvm::MCSA_Weak : llvm::MCSA_Global);
  uint32_t offset = blob.allocate(size, abi::kObjectAlignment);
  blob.labels.push_back({symbol, offset, uint32_t(size)});
  return offset;
}

uint32_t ImageBuilder::addName(StringRef mutf8) {
  if (mutf8.empty())
    return 0;
  uint32_t &offset = names[llvm::CachedHashStringRef(mutf8)];
  if (!offset) {
    offset = blob.append(mutf8);
    blob.bytes.push_back('\0');
    numNameBytes += mutf8.size() + 1;
  }
  return offset;
}

Address ImageBuilder::getAddress(const Symbol &symbol, Address self) {
  return std::visit(
      llvm::makeVisitor(
          [&](symbols::Self) { return self; },
          [&](symbols::Code code) { return getCode(*code.method); },
          [&](symbols::MethodData data) { return getMethodData(*data.method); },
          [&](symbols::ClassData data) { return getClass(*data.definition); },
          [&](symbols::String string) { return getString(string.mutf8); },
          [&](const symbols::Slot &slot) { return getSlot(slot); },
          [&](const symbols::Counter &counter) { return getCounter(counter); },
          [&](const symbols::Shim &) -> Address {
            llvm_unreachable("shims are in the code section");
          },
          [&](symbols::DispatchTables) {
            return Address{getSymbol(abi::kDispatchTablesSymbol)};
          },
          [&](symbols::CardTable) {
            return Address{getSymbol(abi::kCardTableSymbol)};
          },
          [&](abi::EntryPoint entry) { return getEntryPoint(entry); }),
      symbol);
}

Address ImageBuilder::getCode(const Method &method) {
  MCSymbol *&symbol = codeSymbols[&method];
  if (!symbol)
    symbol = getSymbol(getCodeName(method));
  return {symbol};
}

MCSymbol *ImageBuilder::defineCode(const Method &method) {
  MCSymbol *symbol = getCode(method).symbol;
  // A program may bring its own version of a method of the core library.
  streamer.emitSymbolAttribute(symbol, contents.isCore ? llvm::MCSA_Weak
                                                       : llvm::MCSA_Global);
  return symbol;
}

Address ImageBuilder::getEntryPoint(abi::EntryPoint entry) {
  size_t index = size_t(entry);
  if (index >= entryPoints.size())
    entryPoints.resize(index + 1);
  if (!entryPoints[index])
    entryPoints[index] = getSymbol(abi::getSymbol(entry));
  return {entryPoints[index]};
}

/// A String and its bytes, which are Latin-1 if they can be.
Address ImageBuilder::getString(StringRef mutf8) {
  llvm::CachedHashStringRef key(mutf8);
  if (MCSymbol *known = strings.lookup(key))
    return {known};
  MCSymbol *symbol = strings[key] = getSymbol(getStringName(mutf8));

  const Class &stringClass = *table.getKnownTypes().string->getDefinition();
  Address stringType = getClass(stringClass);
  Address bytesType =
      getClass(*table.getArrayOf(table.getType(Kind::Byte))->getDefinition());

  units.clear();
  dex::decodeMUTF8(mutf8, units);
  uint32_t hash = 0;
  bool isUTF16 = false;
  for (uint16_t unit : units) {
    hash = abi::extendHash(hash, unit);
    isUTF16 |= unit > UINT8_MAX;
  }
  stringTable.emplace_back(hash, symbol);

  uint32_t string = define(
      symbol, std::max<size_t>(stringClass.instanceSize, sizeof(abi::Object)),
      /*isWeak=*/true);
  constexpr unsigned kDataOffset = abi::getArrayDataOffset(Kind::Byte);
  uint32_t length = units.size() << isUTF16;
  uint32_t array =
      blob.allocate(llvm::alignTo(kDataOffset + length, abi::kObjectAlignment),
                    abi::kObjectAlignment);
  blob.refer(string + offsetof(abi::Object, type), stringType);
  blob.refer(array + offsetof(abi::Object, type), bytesType);
  blob.write(array + offsetof(abi::Array, length), length);
  char *data = blob.bytes.data() + array + kDataOffset;
  if (isUTF16)
    std::memcpy(data, units.data(), length);
  else
    llvm::copy(units, data);

  for (const Field &field : stringClass.fields) {
    if (field.isStatic() || !stringClass.linked)
      continue;
    if (field.name == "value" && field.getKind() == Kind::Reference)
      blob.refer(string + field.offset, {imageSymbol, int32_t(array)});
    else if (field.name == "coder")
      blob.write<uint8_t>(string + field.offset, isUTF16);
    else if (field.name == "hash" && field.getKind() == Kind::Int)
      blob.write(string + field.offset, hash);
  }
  return {symbol};
}

Address ImageBuilder::getSlot(const symbols::Slot &slot) {
  const void *subject = slot.field    ? static_cast<const void *>(slot.field)
                        : slot.method ? static_cast<const void *>(slot.method)
                                      : slot.type;
  uint32_t &offset = slots[{uint8_t(slot.kind), slot.referrer, subject}];
  if (offset)
    return {imageSymbol, int32_t(offset)};

  ++numSlots;
  auto record = Record<abi::Slot>::allocate(blob);
  auto describe = [&](const JavaType *owner, StringRef name, StringRef type) {
    record.link(&abi::Slot::owner, addName(owner->getDescriptor()));
    record.link(&abi::Slot::name, addName(name));
    record.link(&abi::Slot::descriptor, addName(type));
  };
  record->kind = slot.kind;
  record.link(&abi::Slot::referrer, addName(slot.referrer->getDescriptor()));
  if (const FieldRef *field = slot.field)
    describe(field->owner, field->name, field->type->getDescriptor());
  else if (const MethodRef *method = slot.method)
    describe(method->owner, method->name, method->prototype->descriptor);
  else
    describe(slot.type, "", "");
  offset = record.getOffset();
  return {imageSymbol, int32_t(offset)};
}

void ImageBuilder::addCodeInfo(const Method &method,
                               const CompiledMethod &compiled,
                               uint32_t codeOffset) {
  uint32_t infoOffset = blob.bytes.size();
  encodeCodeInfo(compiled, blob.bytes,
                 [&](size_t offset, const Method *inlinee) {
                   blob.refer(offset, getMethodData(*inlinee));
                 });
  numCodeInfoBytes += blob.bytes.size() - infoOffset;
  codeTable.push_back({codeOffset, infoOffset, &method});
}

void ImageBuilder::addCodeTable(Record<abi::Image> image) {
  auto entries = Record<abi::CodeEntry>::allocate(blob, codeTable.size());
  for (auto [index, place] : llvm::enumerate(codeTable)) {
    Record<abi::CodeEntry> entry = entries[index];
    entry->offset = place.codeOffset;
    entry.link(&abi::CodeEntry::info, place.infoOffset);
    if (uint32_t methods = classes[place.method->parent].methodsOffset)
      entry.link(&abi::CodeEntry::method,
                 methods + place.method->getIndex() * sizeof(abi::Method));
    else
      blob.refer(entry.getOffset() + offsetof(abi::CodeEntry, method),
                 getMethodData(*place.method), Blob::Width::Relative32);
  }
  image->codeCount = codeTable.size();
  image.link(&abi::Image::code, entries.getOffset());
}

static constexpr StringRef kCountersSymbol = "dexmlir:counters";

Address ImageBuilder::getCounter(const symbols::Counter &counter) {
  auto [entry, isNew] = counterIndexes.try_emplace(
      {counter.method, counter.pc, counter.edge + counter.isCall * INT32_MAX},
      counters.size());
  if (isNew)
    counters.insert(counters.end(),
                    counter.isCall ? abi::Counter::kRowsOfCall : 1, counter);
  return {getSymbol(kCountersSymbol),
          int32_t(entry->second * sizeof(abi::Counter))};
}

void ImageBuilder::addCounters(Record<abi::Image> image) {
  if (counters.empty())
    return;
  auto records = Record<abi::Counter>::allocate(blob, counters.size());
  blob.labels.push_back({getSymbol(kCountersSymbol), records.getOffset(),
                         uint32_t(counters.size() * sizeof(abi::Counter))});
  for (auto [index, counter] : llvm::enumerate(counters)) {
    Record<abi::Counter> record = records[index];
    record.point(&abi::Counter::method, getMethodData(*counter.method));
    record->checksum = counter.checksum;
    record->pc = counter.pc;
    record->subject = counter.isCall ? 0 : counter.edge;
    record->isCall = counter.isCall;
  }
  image->counterCount = counters.size();
  image.link(&abi::Image::counters, records.getOffset());
}

uint32_t ImageBuilder::addTable(std::vector<HashedSymbol> &entries) {
  using Entry = abi::Hashed<abi::Object>;
  llvm::sort(entries, [](const HashedSymbol &left, const HashedSymbol &right) {
    return left.first != right.first
               ? left.first < right.first
               : left.second->getName() < right.second->getName();
  });
  auto records = Record<Entry>::allocate(blob, entries.size());
  for (auto [index, entry] : llvm::enumerate(entries)) {
    records[index]->hash = entry.first;
    records[index].point(&Entry::value, {entry.second});
  }
  return records.getOffset();
}

void ImageBuilder::addResources(Record<abi::Image> image) {
  image->resourceCount = contents.resources.size();
  auto records = Record<abi::Resource>::allocate(blob, image->resourceCount);
  image.link(&abi::Image::resources, records.getOffset());
  for (auto [index, resource] : llvm::enumerate(contents.resources)) {
    StringRef bytes = resource.contents->getBuffer();
    records[index].link(&abi::Resource::name,
                        blob.append(dex::toMUTF8(resource.name) + '\0'));
    records[index].link(&abi::Resource::bytes, blob.append(bytes));
    records[index]->size = bytes.size();
  }
}

/// Makes the link fail with any runtime or core library but the right one.
void ImageBuilder::addGuards() {
  MCSymbol *core = getSymbol(getCoreLibraryName(table));
  if (contents.isCore)
    define(core, 0, /*isWeak=*/false);
  for (MCSymbol *guard : {getSymbol(DEXMLIR_SPELL(DEXMLIR_ABI_SYMBOL)), core})
    blob.refer(Record<uint32_t>::allocate(blob).getOffset(), {guard});
}

Blob ImageBuilder::finish(Address codeBegin, uint32_t codeSize,
                          unsigned cpuLevel) {
  using abi::Image;
  Record<Image> image(blob, 0);
  image.point(&Image::codeBegin, codeBegin);
  image->codeSize = codeSize;
  image->isCore = contents.isCore;
  image->cpuLevel = cpuLevel;
  image.link(&Image::mainClass, addName(contents.mainClass));

  addCodeTable(image);
  addCounters(image);

  auto roots = Record<abi::Rel<abi::Object>>::allocate(blob, rootTable.size());
  for (auto [index, offset] : llvm::enumerate(rootTable))
    roots[index]->distance = offset - roots[index].getOffset();
  image->rootCount = rootTable.size();
  image.link(&Image::roots, roots.getOffset());
  image->classCount = classTable.size();
  image.link(&Image::classes, addTable(classTable));
  image->stringCount = stringTable.size();
  image.link(&Image::strings, addTable(stringTable));
  numMetadataBytes += blob.bytes.size();

  addResources(image);
  addGuards();
  return std::move(blob);
}
