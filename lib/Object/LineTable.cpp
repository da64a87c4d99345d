//===- LineTable.cpp - DWARF source lines, for -g -------------------------===//

#include "LineTable.h"

#include "dexmlir/Dex/DebugInfo.h"
#include "dexmlir/Dex/Names.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCStreamer.h"

using namespace dexmlir;
using namespace dexmlir::object;
using namespace llvm::dwarf;

static uint32_t getFirstLine(const Method &method) {
  SmallVector<dex::LineEntry> lines;
  if (method.codeOffset)
    dex::readLines({*method.parent->dexFile, method.codeOffset}, lines);
  return lines.empty() ? 0 : lines.front().line;
}

void LineTable::beginMethod(const Method &method,
                            const target::CompiledMethod &code) {
  rows.clear();
  uint32_t offset = 0;
  for (const target::Safepoint &safepoint : code.safepoints) {
    const target::Position &position = code.positions[safepoint.position];
    const Class *source =
        (position.inlinee ? position.inlinee : &method)->parent;
    if (position.line && (rows.empty() || rows.back().line != position.line ||
                          rows.back().source != source))
      rows.push_back({offset, source, position.line});
    offset = safepoint.end;
  }
  if (rows.empty())
    rows.push_back({0, method.parent, getFirstLine(method)});
  rows.front().offset = 0;
  pendingRows = rows;
  methodSize = code.code.size();
}

unsigned LineTable::getFile(const Class &source) {
  unsigned &number = files[&source];
  if (!number) {
    StringRef package = source.getPackage();
    StringRef name = source.sourceFile.empty() ? "unknown" : source.sourceFile;
    number = streamer.emitDwarfFileDirective(0, dex::toUTF8(package),
                                             dex::toUTF8(name));
  }
  return number;
}

uint32_t LineTable::reach(uint32_t offset) {
  while (!pendingRows.empty() && pendingRows.front().offset <= offset) {
    const Row &row = pendingRows.consume_front();
    // The name is for a comment in assembly, where it would not be quoted.
    streamer.emitDwarfLocDirective(getFile(*row.source), row.line, 0,
                                   DWARF2_FLAG_IS_STMT, 0, 0, /*FileName=*/"");
  }
  return pendingRows.empty() ? methodSize : pendingRows.front().offset;
}

void LineTable::finish(llvm::MCSymbol *codeBegin, uint32_t codeSize) {
  if (files.empty())
    return;
  llvm::MCContext &context = streamer.getContext();
  const llvm::MCObjectFileInfo &sections = *context.getObjectFileInfo();
  constexpr unsigned kAbbreviation = 1, kAddressSize = 8, kOffsetSize = 4;

  streamer.switchSection(sections.getDwarfAbbrevSection());
  llvm::MCSymbol *abbreviations = context.createTempSymbol();
  streamer.emitLabel(abbreviations);
  // clang-format off
  for (unsigned number : std::initializer_list<unsigned>{
           kAbbreviation, DW_TAG_compile_unit, DW_CHILDREN_no,
           DW_AT_name,      DW_FORM_string,
           DW_AT_stmt_list, DW_FORM_sec_offset,
           DW_AT_low_pc,    DW_FORM_addr,
           DW_AT_high_pc,   DW_FORM_data4,
           0, 0, 0})
    streamer.emitULEB128IntValue(number);
  // clang-format on

  streamer.switchSection(sections.getDwarfInfoSection());
  llvm::MCSymbol *end = streamer.emitDwarfUnitLength("unit", "Length of unit");
  streamer.emitInt16(context.getDwarfVersion());
  streamer.emitSymbolValue(abbreviations, kOffsetSize);
  streamer.emitInt8(kAddressSize);
  streamer.emitULEB128IntValue(kAbbreviation);
  streamer.emitBytes("dex");
  streamer.emitInt8(0);
  streamer.emitSymbolValue(streamer.getDwarfLineTableSymbol(0), kOffsetSize);
  streamer.emitSymbolValue(codeBegin, kAddressSize);
  streamer.emitInt32(codeSize);
  streamer.emitLabel(end);
}
