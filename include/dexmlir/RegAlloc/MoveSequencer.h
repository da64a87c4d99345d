//===- MoveSequencer.h - Parallel moves, one at a time ----------*- C++ -*-===//

#ifndef DEXMLIR_REGALLOC_MOVESEQUENCER_H
#define DEXMLIR_REGALLOC_MOVESEQUENCER_H

#include "dexmlir/RegAlloc/Machine.h"

namespace dexmlir::regalloc {

struct Move {
  Place to, from;
  /// Int, Long, Float, Double or Reference. It fits the class of each register.
  /// Void stands for a whole vector register.
  abi::Kind kind;
  /// Which constant, if `from` is `imm`.
  Value value;
};

/// Orders moves so that none destroys the source of a later one. No move that
/// it gives is from stack to stack. Those from `imm` come last, when both
/// scratch registers are free again. A result lasts until the next call.
class MoveSequencer {
public:
  explicit MoveSequencer(const Machine &machine) : machine(machine) {}

  ArrayRef<Move> sequence(hgraph::ParallelMoveOp op);
  /// The destinations must differ.
  ArrayRef<Move> sequence(ArrayRef<Move> moves);

private:
  struct Pending {
    /// The move that overwrites this one's source, or kNone.
    unsigned overwriter;
    /// The moves that have yet to read this one's destination.
    unsigned readers;
    bool done;
  };
  static constexpr unsigned kNone = ~0U;

  void link();
  void emitChain(unsigned index);
  void breakCycle(unsigned index);
  void emit(Move move);

  const Machine &machine;
  SmallVector<Move, 8> parallel, ordered;
  SmallVector<Pending, 8> pending;
  /// The scratch register that holds a value of the current cycle, or none.
  Place parked;
};

} // namespace dexmlir::regalloc

#endif // DEXMLIR_REGALLOC_MOVESEQUENCER_H
