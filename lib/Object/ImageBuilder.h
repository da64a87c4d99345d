//===- ImageBuilder.h - The abi::Image and all it leads to ------*- C++ -*-===//
//
// All metadata is one blob, so that an abi::Rel needs no relocation. The
// classes lie together at its start, since every collection reads them.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_LIB_OBJECT_IMAGEBUILDER_H
#define DEXMLIR_LIB_OBJECT_IMAGEBUILDER_H

#include "Blob.h"
#include "dexmlir/Object/ObjectWriter.h"
#include "llvm/ADT/CachedHashString.h"
#include "llvm/ADT/DenseMap.h"

namespace llvm {
class MCStreamer;
} // namespace llvm

namespace dexmlir::object {

class ImageBuilder {
public:
  ImageBuilder(ClassTable &table, const Contents &contents,
               llvm::MCStreamer &streamer);

  /// Where the image itself will be.
  Address getImageAddress() const { return {imageSymbol}; }
  /// Literals, slots and array classes are added when first asked for. `self`
  /// is the code that holds the reference, which its symbol may not name. A
  /// shim is not in the image.
  Address getAddress(const target::Symbol &symbol, Address self);
  Address getClass(const Class &definition);
  Address getCode(const Method &method);
  /// Gives the symbol of code that is in this object.
  llvm::MCSymbol *defineCode(const Method &method);

  void addClass(const Class &definition, StringRef verifyError,
                const InitialState *state);
  void addCodeInfo(const Method &method, const target::CompiledMethod &compiled,
                   uint32_t codeOffset);
  /// Adds the tables, and gives the blob away.
  Blob finish(Address codeBegin, uint32_t codeSize, unsigned cpuLevel);

private:
  struct ClassPlace {
    llvm::MCSymbol *symbol = nullptr;
    llvm::MCSymbol *methodsSymbol = nullptr;
    /// Zero if another object defines the class.
    uint32_t offset = 0;
    uint32_t methodsOffset = 0;
  };
  struct CodePlace {
    uint32_t codeOffset, infoOffset;
    const Method *method;
  };
  using HashedSymbol = std::pair<uint32_t, llvm::MCSymbol *>;

  llvm::MCSymbol *getSymbol(StringRef name);
  /// Allocates room for an object that other objects can name.
  uint32_t define(llvm::MCSymbol *symbol, size_t size, bool isWeak);
  /// Each gives an offset, or zero for nothing.
  uint32_t addName(StringRef mutf8);
  template <typename Owner> uint32_t addAnnotations(const Owner &owner);
  uint32_t addTable(std::vector<HashedSymbol> &entries);

  void placeClass(const Class &definition);
  Address getMethodData(const Method &method);
  Address getEntryPoint(abi::EntryPoint entry);
  Address getString(StringRef mutf8);
  Address getSlot(const target::symbols::Slot &slot);
  Address getCounter(const target::symbols::Counter &counter);

  void addSupertypes(const Class &definition, Record<abi::Class> record);
  void addSupertypeNames(const Class &definition, Record<abi::Class> record);
  void addFields(const Class &definition, Record<abi::Class> record,
                 bool withInitialValues);
  void addInitialValue(const Field &field, uint32_t offset);
  void addMethods(const Class &definition, Record<abi::Class> record);
  Address getObject(const StaticObject &object);
  /// Copies a range of its bytes, and all its references.
  void addContents(const StaticObject &object, uint32_t offset, uint32_t from,
                   uint32_t to);
  void addInitialState(const Class &definition, uint32_t classOffset,
                       const InitialState &state);
  void addCodeTable(Record<abi::Image> image);
  void addCounters(Record<abi::Image> image);
  void addResources(Record<abi::Image> image);
  void addGuards();

  ClassTable &table;
  const Contents &contents;
  llvm::MCStreamer &streamer;
  llvm::MCSymbol *imageSymbol;
  Blob blob;

  llvm::DenseMap<const Class *, ClassPlace> classes;
  llvm::DenseMap<const Method *, llvm::MCSymbol *> codeSymbols;
  SmallVector<llvm::MCSymbol *, 0> entryPoints;
  llvm::DenseMap<llvm::CachedHashStringRef, llvm::MCSymbol *> strings;
  llvm::DenseMap<llvm::CachedHashStringRef, uint32_t> names;
  /// By 31 bits of a hash of their bytes.
  llvm::DenseMap<uint32_t, uint32_t> annotations;
  /// By kind, referrer, and the type or member.
  llvm::DenseMap<std::tuple<uint8_t, const void *, const void *>, uint32_t>
      slots;

  /// The index in `counters` of each method's events, by pc and edge.
  llvm::DenseMap<std::tuple<const Method *, uint32_t, uint32_t>, uint32_t>
      counterIndexes;
  std::vector<target::symbols::Counter> counters;
  std::vector<HashedSymbol> classTable, stringTable;
  std::vector<CodePlace> codeTable;
  std::vector<uint32_t> rootTable;
  SmallVector<uint8_t, 0> annotationBytes;
  SmallVector<uint16_t, 0> units;
};

} // namespace dexmlir::object

#endif // DEXMLIR_LIB_OBJECT_IMAGEBUILDER_H
