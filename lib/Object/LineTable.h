//===- LineTable.h - DWARF source lines, for -g -----------------*- C++ -*-===//

#ifndef DEXMLIR_LIB_OBJECT_LINETABLE_H
#define DEXMLIR_LIB_OBJECT_LINETABLE_H

#include "dexmlir/Target/CompiledMethod.h"
#include "llvm/ADT/DenseMap.h"

namespace llvm {
class MCStreamer;
} // namespace llvm

namespace dexmlir::object {

/// The line that a method starts on, or zero.
uint32_t getFirstLine(const Method &method);

class LineTable {
public:
  explicit LineTable(llvm::MCStreamer &streamer) : streamer(streamer) {}

  /// The number of the class's source file.
  unsigned getFile(const Class &source);

  void beginMethod(const Method &method, const target::CompiledMethod &code);
  /// For code that belongs to no line.
  void beginShim(const target::CompiledMethod &code);
  /// Sets the line of what is streamed next, at `offset` in the method. Gives
  /// the offset at which the line changes, or the end.
  uint32_t reach(uint32_t offset);

private:
  struct Row {
    uint32_t offset;
    unsigned file;
    uint32_t line;
    /// A set of DWARF2_FLAG.
    unsigned flags;
  };

  llvm::MCStreamer &streamer;
  llvm::DenseMap<const Class *, unsigned> files;
  /// Of the current method.
  SmallVector<Row, 0> rows;
  ArrayRef<Row> pendingRows;
  uint32_t methodSize = 0;
};

} // namespace dexmlir::object

#endif // DEXMLIR_LIB_OBJECT_LINETABLE_H
