//===- Plan.h - An allocation, before it is in the IR -----------*- C++ -*-===//
//
// The phases of the allocator fill a Plan in turn:
//
//   LinearScan      registers, the moves inside blocks, each block's state
//   EdgeResolver    the moves on edges
//   SlotAllocator   where each value is stored, and in which slot
//   applyPlan()     parallel moves, landing blocks, roots
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_LIB_REGALLOC_PLAN_H
#define DEXMLIR_LIB_REGALLOC_PLAN_H

#include "Demands.h"

namespace dexmlir::regalloc {

/// A value in a register. A live value without one is in its home.
struct Occupant {
  ValueId value;
  Register number;
  /// Whether its home holds it too.
  bool stored;
};

struct PlannedMove {
  /// The instruction that it precedes, unless it is on an edge.
  unsigned instruction;
  ValueId value;
  Place to, from;
  /// Whether the value's home is known to hold it.
  bool stored;
};

/// A part of one of a Plan's arrays.
struct Span {
  unsigned begin = 0, end = 0;
};

struct Plan {
  /// Where a value goes when it has no register.
  struct Home {
    /// Where its definition puts it.
    Place definedIn;
    /// None until the slots are allocated.
    Place slot;
    /// What it costs to store the value wherever it loses its register.
    float storeCost = 0;
    /// Whether the slot holds it wherever it is live.
    bool alwaysStored = false;
    bool needsSlot = false;
  };

  struct Edge {
    unsigned target, source, successorIndex;
    Span moves;
  };

  struct SlotRoot {
    unsigned instruction;
    ValueId value;
    /// Otherwise the slot is a root only if the value is always stored.
    bool stored;
  };

  void reset(const Liveness &intervals) {
    liveness = &intervals;
    homes.assign(intervals.getNumValues(), Home());
    entries.assign(intervals.getOrder().size(), Span());
    exits.assign(intervals.getOrder().size(), Span());
    occupants.clear();
    moves.clear();
    edges.clear();
    edgeMoves.clear();
    slotRoots.clear();
    slotUsers.clear();
    numSlots = 0;
  }

  /// `imm` for a constant. For others, a stand-in for the slot, which has the
  /// value's number.
  Place getHome(ValueId value) const {
    return liveness->getInterval(value).isConstant ? Place(Place::Constant)
                                                   : Place(Place::Spill, value);
  }
  /// Replaces a stand-in by its slot.
  Place resolve(Place place) const {
    return place.getKind() == Place::Spill ? homes[place.getIndex()].slot
                                           : place;
  }
  void addSlotUser(unsigned instruction) {
    Operation *op = liveness->getInstruction(instruction).op;
    if (slotUsers.empty() || slotUsers.back() != op)
      slotUsers.push_back(op);
  }
  /// Accounts for a move to the value's home.
  void countStore(ValueId value, float frequency) {
    // However rarely it runs, it makes the code longer.
    constexpr float kSizeCost = 0.05F;
    homes[value].needsSlot = true;
    homes[value].storeCost += frequency + kSizeCost;
  }

  /// Whether the block's state may differ from that of a predecessor.
  bool isMerge(unsigned block) const {
    return liveness->getOrder().getNumPredecessors(block) > 1 ||
           (block && !liveness->getPhis(block).empty());
  }
  /// The block must be a merge.
  ArrayRef<Occupant> getEntryState(unsigned block) const {
    return slice(occupants, entries[block]);
  }
  ArrayRef<Occupant> getExitState(unsigned block) const {
    return slice(occupants, exits[block]);
  }
  template <typename T>
  static ArrayRef<T> slice(const SmallVectorImpl<T> &array, Span span) {
    return {array.data() + span.begin, array.data() + span.end};
  }

  const Liveness *liveness = nullptr;
  /// By value.
  SmallVector<Home, 0> homes;
  /// By block, in `occupants`.
  SmallVector<Span, 0> entries, exits;
  SmallVector<Occupant, 0> occupants;
  /// By instruction. Those before one instruction are parallel.
  SmallVector<PlannedMove, 0> moves;
  /// The edges to merges, by target.
  SmallVector<Edge, 0> edges;
  SmallVector<PlannedMove, 0> edgeMoves;
  /// By instruction. The roots in registers are in the ops already.
  SmallVector<SlotRoot, 0> slotRoots;
  /// The ops that have stand-ins among their places.
  SmallVector<Operation *, 0> slotUsers;
  unsigned numSlots = 0;
};

/// Finds the moves that take the state at the end of a block to the state at
/// the start of a successor.
class EdgeResolver {
public:
  void run(Plan &plan);

private:
  struct Whereabouts {
    /// The last target that expects to find the value in its home.
    unsigned storedAt = kNone;
    /// At the end of the current source.
    Register number = kNoRegister;
    bool stored = true;
  };

  void enterTarget(const Plan &plan, unsigned target);
  void resolve(Plan &plan, Plan::Edge &edge);

  SmallVector<Whereabouts, 0> values;
};

/// Gives slots to the values that need them. Values whose intervals do not meet
/// can share one, and a phi tries to share with its inputs.
class SlotAllocator {
public:
  void run(Plan &plan);

private:
  using Ranges = SmallVector<std::pair<Position, Position>, 4>;

  void placeStores(Plan &plan);
  void allocate(Plan &plan, ValueId value);
  void allocateVector(Plan &plan, ValueId value);
  Place addSlot(Plan &plan);
  bool tryShare(Plan &plan, ValueId value, Place slot);

  /// The ranges in which each slot is taken, ascending.
  SmallVector<Ranges, 0> slots;
  unsigned nextToProbe = 0;
  SmallVector<PlannedMove, 0> stores, merged;
};

/// Completes the IR. The method's ControlFlow and Liveness are then outdated.
void applyPlan(hgraph::MethodOp method, Plan &plan);

} // namespace dexmlir::regalloc

#endif // DEXMLIR_LIB_REGALLOC_PLAN_H
