//===- DebugInfo.h - Source lines and local variables -----------*- C++ -*-===//
//
// Like ART, we do not refuse a file for its debug information. These functions
// accept any, and return the part that makes sense.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_DEX_DEBUGINFO_H
#define DEXMLIR_DEX_DEBUGINFO_H

#include "dexmlir/Dex/CodeItem.h"

namespace dexmlir::dex {

/// The code from `pc` to the next entry is on `line`.
struct LineEntry {
  uint32_t pc;
  uint32_t line;
};

/// Replaces `lines` with the method's entries, in the order of their pcs.
void readLines(const CodeItem &code, SmallVectorImpl<LineEntry> &lines);

/// The line of the instruction at `pc`, or zero.
uint32_t findLine(ArrayRef<LineEntry> lines, uint32_t pc);

/// A variable that lives in `reg` from `startPc` until just before `endPc`.
struct Local {
  uint32_t startPc = 0;
  uint32_t endPc = 0;
  uint16_t reg = 0;
  /// Each is empty if unknown.
  StringRef name, descriptor, signature;
};

/// The variables, `this` and the parameters among them, in the order in which
/// they start.
SmallVector<Local, 0> readLocals(const CodeItem &code, uint32_t methodIndex,
                                 bool isStatic);

} // namespace dexmlir::dex

#endif // DEXMLIR_DEX_DEBUGINFO_H
