//===- DwarfEntries.h - Encodes .debug_info and .debug_abbrev ---*- C++ -*-===//
//
// LLVM's own DIE classes keep the whole tree, and need an AsmPrinter.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_LIB_OBJECT_DWARFENTRIES_H
#define DEXMLIR_LIB_OBJECT_DWARFENTRIES_H

#include "Blob.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/BinaryFormat/Dwarf.h"

namespace dexmlir::object {

/// UTF-8 that stops short of any NUL.
std::string toDwarfString(StringRef mutf8);

/// An attribute of an entry, with its value.
struct DwarfValue {
  using Name = llvm::dwarf::Attribute;

  static DwarfValue number(Name name, uint64_t number) {
    return {name, llvm::dwarf::DW_FORM_udata, number};
  }
  static DwarfValue flag(Name name) {
    return {name, llvm::dwarf::DW_FORM_flag_present};
  }
  static DwarfValue text(Name name, StringRef mutf8) {
    return {name, llvm::dwarf::DW_FORM_string, 0, toDwarfString(mutf8)};
  }
  static DwarfValue entry(Name name, uint32_t offset) {
    return {name, llvm::dwarf::DW_FORM_ref4, offset};
  }
  static DwarfValue expression(Name name, ArrayRef<uint8_t> operations) {
    return {name,
            llvm::dwarf::DW_FORM_exprloc,
            0,
            {operations.begin(), operations.end()}};
  }
  /// The expression for what lies at an address.
  static DwarfValue memory(Name name, Address address) {
    return {name, llvm::dwarf::DW_FORM_exprloc, 0, {}, address};
  }
  static DwarfValue code(Name name, Address address) {
    return {name, llvm::dwarf::DW_FORM_addr, 0, {}, address};
  }
  /// A place in another of DWARF's sections.
  static DwarfValue link(Name name, Address place) {
    return {name, llvm::dwarf::DW_FORM_sec_offset, 0, {}, place};
  }

  Name name;
  llvm::dwarf::Form form;
  uint64_t bits = 0;
  std::string bytes = {};
  Address address = {};
};

/// Appends DW_OP_addr.
void appendAddressOperation(Blob &blob, Address address);

/// The entries of one unit, in the order of its tree.
class DwarfEntries {
public:
  /// Each gives the entry's offset. The children of an open entry follow it.
  uint32_t add(llvm::dwarf::Tag tag, ArrayRef<DwarfValue> values,
               bool isOpen = false);
  uint32_t open(llvm::dwarf::Tag tag, ArrayRef<DwarfValue> values) {
    return add(tag, values, /*isOpen=*/true);
  }
  void close() { info.bytes.push_back(0); }

  /// Where the last value so far lies, if it has four bytes.
  uint32_t locateLastWord() const {
    return info.bytes.size() - sizeof(uint32_t);
  }

  Blob info, abbreviations;

private:
  void append(const DwarfValue &value);

  llvm::StringMap<unsigned> abbreviationNumbers;
};

} // namespace dexmlir::object

#endif // DEXMLIR_LIB_OBJECT_DWARFENTRIES_H
