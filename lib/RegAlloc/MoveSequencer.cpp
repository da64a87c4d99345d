//===- MoveSequencer.cpp - Parallel moves, one at a time ------------------===//
//
// A move can go once no other needs its destination. When none can, those left
// form cycles, and a scratch register opens each:
//
//   r1, r0, r2 = r0, r1, r0    =>    r2 = r0; r11 = r1; r1 = r0; r0 = r11
//
//===----------------------------------------------------------------------===//

#include "dexmlir/RegAlloc/MoveSequencer.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::regalloc;

ArrayRef<Move> MoveSequencer::sequence(ParallelMoveOp op) {
  const Allocation &places = getAllocation(op);
  SmallVector<Move, 16> moves;
  for (auto [to, from, value] :
       llvm::zip(places.get(Allocation::Results),
                 places.get(Allocation::Operands), op->getOperands()))
    moves.push_back({to, from, getKind(value), value});
  return sequence(moves);
}

ArrayRef<Move> MoveSequencer::sequence(ArrayRef<Move> moves) {
  parallel.clear();
  ordered.clear();
  for (const Move &move : moves)
    if (move.to != move.from && !move.from.isConstant())
      parallel.push_back(move);

  if (parallel.size() == 1) {
    emit(parallel.front());
  } else {
    link();
    for (unsigned index = 0; index < parallel.size(); ++index)
      emitChain(index);
    for (unsigned index = 0; index < parallel.size(); ++index)
      if (!pending[index].done)
        breakCycle(index);
  }

  for (const Move &move : moves)
    if (move.from.isConstant())
      ordered.push_back(move);
  return ordered;
}

void MoveSequencer::link() {
  std::ranges::sort(parallel, {}, &Move::to);
  pending.assign(parallel.size(), {kNone, 0, false});
  for (auto [move, state] : llvm::zip(parallel, pending)) {
    Move *found = std::ranges::lower_bound(parallel, move.from, {}, &Move::to);
    if (found == parallel.end() || found->to != move.from)
      continue;
    state.overwriter = found - parallel.begin();
    ++pending[state.overwriter].readers;
  }
}

/// Emits the move if it can go, and then those that waited for it.
void MoveSequencer::emitChain(unsigned index) {
  while (!pending[index].done && !pending[index].readers) {
    emit(parallel[index]);
    pending[index].done = true;
    index = pending[index].overwriter;
    if (index == kNone)
      return;
    --pending[index].readers;
  }
}

void MoveSequencer::breakCycle(unsigned index) {
  Move &move = parallel[index];
  bool isFloat = move.kind == Kind::Float || move.kind == Kind::Double ||
                 move.kind == Kind::Void;
  parked = isFloat ? machine.floatScratch : machine.generalScratch;
  ordered.push_back({parked, move.from, move.kind, move.value});
  move.from = parked;

  unsigned next = std::exchange(pending[index].overwriter, kNone);
  --pending[next].readers;
  emitChain(next);
  parked = Place();
}

void MoveSequencer::emit(Move move) {
  if (move.to.isStack() && move.from.isStack()) {
    if (move.kind == Kind::Void) {
      for (unsigned slot : llvm::seq(Place::kSlotsOfVector))
        emit({Place(Place::Spill, move.to.getIndex() + slot),
              Place(Place::Spill, move.from.getIndex() + slot), Kind::Long,
              move.value});
      return;
    }
    // Bits pass unchanged through a register of either class.
    bool viaFloat = parked == machine.generalScratch;
    Place via = viaFloat ? machine.floatScratch : machine.generalScratch;
    if (isWide(move.kind))
      move.kind = viaFloat ? Kind::Double : Kind::Long;
    else
      move.kind = viaFloat ? Kind::Float : Kind::Int;
    ordered.push_back({via, move.from, move.kind, move.value});
    move.from = via;
  }
  ordered.push_back(move);
}
