//===- DwarfEntries.cpp - Encodes .debug_info and .debug_abbrev -----------===//

#include "DwarfEntries.h"

#include "dexmlir/Dex/Names.h"
#include "llvm/ADT/SmallString.h"

using namespace dexmlir;
using namespace dexmlir::object;
using namespace llvm::dwarf;

std::string object::toDwarfString(StringRef mutf8) {
  std::string text = dex::toUTF8(mutf8);
  return text.substr(0, text.find('\0'));
}

void object::appendAddressOperation(Blob &blob, Address address) {
  blob.bytes.push_back(DW_OP_addr);
  blob.refer(blob.appendNumber<uint64_t>(0), address, Blob::Width::Absolute64);
}

void DwarfEntries::append(const DwarfValue &value) {
  switch (value.form) {
  case DW_FORM_flag_present:
    break;
  case DW_FORM_udata:
    appendUleb(info.bytes, value.bits);
    break;
  case DW_FORM_data4:
  case DW_FORM_ref4:
    info.appendNumber<uint32_t>(value.bits);
    break;
  case DW_FORM_string:
    info.append(value.bytes + '\0');
    break;
  case DW_FORM_exprloc:
    appendUleb(info.bytes, value.address.symbol ? 1 + sizeof(uint64_t)
                                                : value.bytes.size());
    if (value.address.symbol)
      appendAddressOperation(info, value.address);
    info.append(value.bytes);
    break;
  case DW_FORM_addr:
    info.refer(info.appendNumber<uint64_t>(0), value.address,
               Blob::Width::Absolute64);
    break;
  case DW_FORM_sec_offset:
    info.refer(info.appendNumber<uint32_t>(0), value.address);
    break;
  default:
    llvm_unreachable("no DwarfValue has this form");
  }
}

uint32_t DwarfEntries::add(Tag tag, ArrayRef<DwarfValue> values, bool isOpen) {
  llvm::SmallString<32> shape;
  appendUleb(shape, tag);
  shape.push_back(isOpen ? DW_CHILDREN_yes : DW_CHILDREN_no);
  for (const DwarfValue &value : values) {
    appendUleb(shape, value.name);
    appendUleb(shape, value.form);
  }
  shape.append(2, 0);
  auto [known, isNew] =
      abbreviationNumbers.try_emplace(shape, abbreviationNumbers.size() + 1);
  if (isNew) {
    appendUleb(abbreviations.bytes, known->second);
    abbreviations.append(shape);
  }

  uint32_t offset = info.bytes.size();
  appendUleb(info.bytes, known->second);
  for (const DwarfValue &value : values)
    append(value);
  return offset;
}
