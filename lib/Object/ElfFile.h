//===- ElfFile.h - Lays out a relocatable ELF file --------------*- C++ -*-===//
//
// The first section goes to the stream as it comes. The others, the relocations
// and the symbols follow it at the end.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_LIB_OBJECT_ELFFILE_H
#define DEXMLIR_LIB_OBJECT_ELFFILE_H

#include "Blob.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCSymbolELF.h"
#include "llvm/Support/raw_ostream.h"

#include <deque>

namespace dexmlir::object {

class ElfFile {
public:
  struct Relocation {
    uint32_t offset;
    /// In the order of addSymbol().
    uint32_t symbol;
    int32_t addend;
    uint32_t type;
  };
  struct Section {
    const llvm::MCSectionELF &description;
    uint64_t size = 0;
    /// Empty in the first section.
    SmallVector<char, 0> bytes = {};
    std::deque<Relocation> relocations = {};
  };

  ElfFile(llvm::raw_pwrite_stream &stream, uint16_t machine);

  /// Adds it if it is new.
  Section &getSection(llvm::MCSection &description);
  void append(Section &section, StringRef bytes);
  /// Lists the symbol, once. Its properties are read at the end.
  void addSymbol(const llvm::MCSymbol &symbol) {
    if (symbol.isRegistered())
      return;
    symbol.setIsRegistered(true);
    symbol.setIndex(symbols.size());
    symbols.push_back(static_cast<const llvm::MCSymbolELF *>(&symbol));
  }
  void relocate(Section &section, uint32_t offset, unsigned type, Address to) {
    addSymbol(*to.symbol);
    section.relocations.push_back(
        {offset, to.symbol->getIndex(), to.addend, type});
  }

  void finish();

private:
  using Header = llvm::ELF::Elf64_Shdr;

  /// Pads the file, and starts the header of a section there.
  Header &begin(const Twine &name, uint32_t type, uint64_t alignment);
  void end(Header &header) { header.sh_size = tell() - header.sh_offset; }
  uint64_t tell() const { return stream.tell() - start; }
  template <typename T> void write(const T &record) {
    stream << StringRef(reinterpret_cast<const char *>(&record), sizeof(T));
  }
  void writeContents(Section &section);
  /// Returns the final index of each symbol.
  std::vector<uint32_t> writeSymbols();
  void writeRelocations(const Section &section, uint32_t symbolTable,
                        ArrayRef<uint32_t> symbolIndexes);
  void writeHeaders();

  llvm::raw_pwrite_stream &stream;
  const uint64_t start;
  const uint16_t machine;
  /// A section's ordinal is one more than its place here, like its index in the
  /// file.
  std::deque<Section> sections;
  std::vector<const llvm::MCSymbolELF *> symbols;
  std::deque<Header> headers = {Header()};
  std::string sectionNames = {'\0'};
};

} // namespace dexmlir::object

#endif // DEXMLIR_LIB_OBJECT_ELFFILE_H
