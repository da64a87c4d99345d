//===- SourceMap.h - What a debugger needs of a method's code ---*- C++ -*-===//

#ifndef DEXMLIR_TARGET_SOURCEMAP_H
#define DEXMLIR_TARGET_SOURCEMAP_H

#include "dexmlir/Target/CompiledMethod.h"

namespace dexmlir::target {

struct SourceMap {
  /// The code from `offset` to the next run is at one position.
  struct Run {
    uint32_t offset;
    /// An index into `positions`.
    uint32_t position;
    /// Whether a breakpoint on the line belongs here.
    bool isStatement;
  };

  /// Where a dex register's value is.
  struct Whereabouts {
    enum Kind : uint8_t {
      InRegister, ///< `value` is a target::Register.
      InFrame,    ///< At this distance from the caller's stack pointer.
      IsNumber,   ///< `value` is the bits.
      IsAddress,  ///< That of CompiledMethod::symbols[value].
    };
    uint16_t dexRegister;
    Kind kind;
    int64_t value;
  };

  /// What holds in the prologue or around one safepoint: [begin, end).
  struct Snapshot {
    uint32_t begin, end;
    uint32_t dexPc;
    SmallVector<Whereabouts, 0> registers;
  };

  /// Callers come first.
  std::vector<Position> positions;
  /// Ascending, and none is empty. The prologue comes before the first.
  std::vector<Run> runs;
  /// Ascending and disjoint. Only a debuggable method has any.
  std::vector<Snapshot> snapshots;
};

} // namespace dexmlir::target

#endif // DEXMLIR_TARGET_SOURCEMAP_H
