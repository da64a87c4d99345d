//===- LineTable.h - DWARF source lines, for -g -----------------*- C++ -*-===//
//
// Only safepoints have source positions. The code that leads up to a safepoint
// counts as its line, and inlined code as the callee's.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_LIB_OBJECT_LINETABLE_H
#define DEXMLIR_LIB_OBJECT_LINETABLE_H

#include "dexmlir/Target/CompiledMethod.h"
#include "llvm/ADT/DenseMap.h"

namespace llvm {
class MCStreamer;
class MCSymbol;
} // namespace llvm

namespace dexmlir::object {

class LineTable {
public:
  explicit LineTable(llvm::MCStreamer &streamer) : streamer(streamer) {}

  void beginMethod(const Method &method, const target::CompiledMethod &code);
  /// Sets the line of what is streamed next, at `offset` in the method. Gives
  /// the offset at which the line changes, or the end.
  uint32_t reach(uint32_t offset);
  /// Emits the compile unit, through which debuggers find the table.
  void finish(llvm::MCSymbol *codeBegin, uint32_t codeSize);

private:
  struct Row {
    uint32_t offset;
    const Class *source;
    uint32_t line;
  };

  unsigned getFile(const Class &source);

  llvm::MCStreamer &streamer;
  llvm::DenseMap<const Class *, unsigned> files;
  /// Of the current method.
  SmallVector<Row, 0> rows;
  ArrayRef<Row> pendingRows;
  uint32_t methodSize = 0;
};

} // namespace dexmlir::object

#endif // DEXMLIR_LIB_OBJECT_LINETABLE_H
