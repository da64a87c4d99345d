//===- LineTable.cpp - DWARF source lines, for -g -------------------------===//

#include "LineTable.h"

#include "DwarfEntries.h"
#include "dexmlir/Dex/DebugInfo.h"
#include "dexmlir/Target/SourceMap.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/MC/MCDwarf.h"
#include "llvm/MC/MCStreamer.h"

using namespace dexmlir;
using namespace dexmlir::object;

uint32_t object::getFirstLine(const Method &method) {
  SmallVector<dex::LineEntry> lines;
  if (method.codeOffset)
    dex::readLines({*method.parent->dexFile, method.codeOffset}, lines);
  return lines.empty() ? 0 : lines.front().line;
}

unsigned LineTable::getFile(const Class &source) {
  unsigned &number = files[&source];
  if (!number) {
    std::string name = toDwarfString(source.sourceFile);
    number = streamer.emitDwarfFileDirective(
        0, toDwarfString(source.getPackage()), name.empty() ? "unknown" : name);
  }
  return number;
}

void LineTable::beginMethod(const Method &method,
                            const target::CompiledMethod &code) {
  static const target::SourceMap ofThunk;
  const target::SourceMap &map = code.sourceMap ? *code.sourceMap : ofThunk;
  rows.clear();
  if (map.runs.empty() || map.runs.front().offset)
    rows.push_back({0, getFile(*method.parent), getFirstLine(method),
                    DWARF2_FLAG_IS_STMT});

  llvm::BitVector hasStatement(map.positions.size());
  for (const target::SourceMap::Run &run : map.runs) {
    // The line of an inlined call may have no code of its own. It still gets a
    // row for breakpoints, where the callee starts.
    size_t first = rows.size();
    for (uint32_t index = run.position;;) {
      const target::Position &position = map.positions[index];
      const Method &owner = position.inlinee ? *position.inlinee : method;
      rows.push_back({run.offset, getFile(*owner.parent), position.line,
                      run.isStatement ? DWARF2_FLAG_IS_STMT : 0U});
      if (!run.isStatement)
        break;
      hasStatement.set(index);
      if (!position.caller || hasStatement[position.caller - 1])
        break;
      index = position.caller - 1;
    }
    std::reverse(rows.begin() + first, rows.end());
    if (&run == map.runs.data())
      rows.back().flags |= DWARF2_FLAG_PROLOGUE_END;
  }
  pendingRows = rows;
  methodSize = code.code.size();
}

void LineTable::beginShim(const target::CompiledMethod &code) {
  rows.assign({{0, rows.back().file, 0, DWARF2_FLAG_IS_STMT}});
  pendingRows = rows;
  methodSize = code.code.size();
}

uint32_t LineTable::reach(uint32_t offset) {
  while (!pendingRows.empty() && pendingRows.front().offset <= offset) {
    const Row &row = pendingRows.consume_front();
    // The name is for a comment in assembly, where it would not be quoted.
    streamer.emitDwarfLocDirective(row.file, row.line, 0, row.flags, 0, 0,
                                   /*FileName=*/"");
  }
  return pendingRows.empty() ? methodSize : pendingRows.front().offset;
}
