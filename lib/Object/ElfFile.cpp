//===- ElfFile.cpp - Lays out a relocatable ELF file ----------------------===//

#include "ElfFile.h"

#include "llvm/MC/MCExpr.h"

using namespace dexmlir;
using namespace dexmlir::object;
using namespace llvm::ELF;

ElfFile::ElfFile(llvm::raw_pwrite_stream &stream, uint16_t machine)
    : stream(stream), start(stream.tell()), machine(machine) {
  write(Elf64_Ehdr());
}

ElfFile::Section &ElfFile::getSection(llvm::MCSection &description) {
  if (!description.getOrdinal()) {
    sections.push_back({static_cast<llvm::MCSectionELF &>(description)});
    description.setOrdinal(sections.size());
  }
  return sections[description.getOrdinal() - 1];
}

void ElfFile::append(Section &section, StringRef bytes) {
  section.size += bytes.size();
  if (&section == &sections.front())
    stream << bytes;
  else
    section.bytes.append(bytes.begin(), bytes.end());
}

ElfFile::Header &ElfFile::begin(const Twine &name, uint32_t type,
                                uint64_t alignment) {
  stream.write_zeros(llvm::offsetToAlignment(tell(), llvm::Align(alignment)));
  Header &header = headers.emplace_back();
  header.sh_name = sectionNames.size();
  header.sh_type = type;
  header.sh_offset = tell();
  header.sh_addralign = alignment;
  sectionNames += name.str() + '\0';
  return header;
}

void ElfFile::writeContents(Section &section) {
  const llvm::MCSectionELF &description = section.description;
  Header &header = begin(description.getName(), description.getType(),
                         description.getAlign().value());
  header.sh_flags = description.getFlags();
  header.sh_entsize = description.getEntrySize();
  header.sh_size = section.size;
  if (&section == &sections.front())
    header.sh_offset = sizeof(Elf64_Ehdr);
  stream << std::exchange(section.bytes, {});
}

/// That of a section is in the section's header.
static StringRef getName(const llvm::MCSymbolELF &symbol) {
  return symbol.getType() == STT_SECTION ? "" : symbol.getName();
}

std::vector<uint32_t> ElfFile::writeSymbols() {
  // ELF wants the local ones first.
  std::vector<const llvm::MCSymbolELF *> globals;
  llvm::erase_if(symbols, [&](const llvm::MCSymbolELF *symbol) {
    return symbol->getBinding() != STB_LOCAL && globals.emplace_back(symbol);
  });
  llvm::append_range(symbols, globals);
  Header &table = begin(".symtab", SHT_SYMTAB, alignof(Elf64_Sym));
  table.sh_entsize = sizeof(Elf64_Sym);
  table.sh_info = 1 + symbols.size() - globals.size();
  table.sh_link = headers.size();

  std::vector<uint32_t> indexes(symbols.size());
  uint32_t nameOffset = 1;
  write(Elf64_Sym());
  for (auto [index, symbol] : llvm::enumerate(symbols)) {
    indexes[symbol->getIndex()] = index + 1;
    Elf64_Sym entry = {};
    if (size_t length = getName(*symbol).size())
      entry.st_name = std::exchange(nameOffset, nameOffset + length + 1);
    entry.setBindingAndType(symbol->getBinding(), symbol->getType());
    entry.st_other = symbol->getVisibility();
    if (symbol->isInSection()) {
      entry.st_shndx = symbol->getSection().getOrdinal();
      entry.st_value = symbol->getOffset();
    }
    if (const llvm::MCExpr *size = symbol->getSize())
      entry.st_size = cast<llvm::MCConstantExpr>(size)->getValue();
    write(entry);
  }
  end(table);

  Header &names = begin(".strtab", SHT_STRTAB, 1);
  stream << '\0';
  for (const llvm::MCSymbolELF *symbol : symbols)
    if (StringRef name = getName(*symbol); !name.empty())
      stream << name << '\0';
  end(names);
  return indexes;
}

void ElfFile::writeRelocations(const Section &section, uint32_t symbolTable,
                               ArrayRef<uint32_t> symbolIndexes) {
  Header &header = begin(".rela" + section.description.getName(), SHT_RELA,
                         alignof(Elf64_Rela));
  header.sh_flags = SHF_INFO_LINK;
  header.sh_entsize = sizeof(Elf64_Rela);
  header.sh_link = symbolTable;
  header.sh_info = section.description.getOrdinal();
  for (const Relocation &relocation : section.relocations) {
    Elf64_Rela entry = {relocation.offset, 0, relocation.addend};
    entry.setSymbolAndType(symbolIndexes[relocation.symbol], relocation.type);
    write(entry);
  }
  end(header);
}

void ElfFile::writeHeaders() {
  Header &names = begin(".shstrtab", SHT_STRTAB, 1);
  stream << sectionNames;
  end(names);
  stream.write_zeros(
      llvm::offsetToAlignment(tell(), llvm::Align::Of<Header>()));

  Elf64_Ehdr file = {};
  llvm::copy(StringRef(ElfMagic), file.e_ident);
  file.e_ident[EI_CLASS] = ELFCLASS64;
  file.e_ident[EI_DATA] = ELFDATA2LSB;
  file.e_ident[EI_VERSION] = EV_CURRENT;
  // For SHF_GNU_RETAIN.
  file.e_ident[EI_OSABI] = ELFOSABI_GNU;
  file.e_type = ET_REL;
  file.e_machine = machine;
  file.e_version = EV_CURRENT;
  file.e_shoff = tell();
  file.e_ehsize = sizeof(file);
  file.e_shentsize = sizeof(Header);
  file.e_shnum = headers.size();
  file.e_shstrndx = headers.size() - 1;
  for (const Header &header : headers)
    write(header);
  stream.pwrite(reinterpret_cast<const char *>(&file), sizeof(file), start);
}

void ElfFile::finish() {
  for (Section &section : sections)
    writeContents(section);
  uint32_t symbolTable = headers.size();
  std::vector<uint32_t> symbolIndexes = writeSymbols();
  for (const Section &section : sections)
    if (!section.relocations.empty())
      writeRelocations(section, symbolTable, symbolIndexes);
  writeHeaders();
}
