//===- LinearScan.h - One pass over the positions ---------------*- C++ -*-===//
//
// The scan visits the instructions in order, and knows which interval is active
// in each register. It splits an interval where it needs the register for
// something more urgent, and gives the rest a second chance at its next read.
//
// A block starts from the state of a real predecessor, not from that of the
// block before it in the line. So a call in one arm of a branch costs the other
// arm nothing, and an interval's holes need no list of inactive intervals. A
// loop header chooses afresh, which puts the splits on the edge into the loop.
//
//   ScanInstructions.cpp  the scan itself, and its splits
//   PlaceOperands.cpp     the constraints of one instruction
//   ChooseRegister.cpp    which register to take, and which to free
//   ScanMerges.cpp        the state at the start of a block
//   ScanLoops.cpp         the state at the start of a loop
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_LIB_REGALLOC_LINEARSCAN_H
#define DEXMLIR_LIB_REGALLOC_LINEARSCAN_H

#include "Plan.h"

namespace dexmlir::regalloc {

class LinearScan {
public:
  /// Takes registers outside `usable` only where an op cannot do without.
  LogicalResult run(hgraph::MethodOp method, const Machine &machine,
                    RegisterSet usable, const Demands &demands, Plan &plan);

private:
  /// The loads that a callee-saved register must save to pay for its own store
  /// and load. It saves a store as well.
  static constexpr float kMinSavings = 1.25F;

  /// How the current instruction uses a value.
  enum Role : uint8_t {
    /// In some place of the allocator's choice.
    Flexible = 1,
    Late = 2,
    Dies = 4,
  };

  struct ValueState {
    unsigned nextRead;
    /// The last block that it is live into.
    unsigned liveInto = kNone;
    /// Its index in `liveReferences`.
    unsigned referenceIndex = 0;
    /// The last instruction before which it changed place, and its register
    /// before that. The moves there are parallel, so they read the old place.
    unsigned movedAt = kNone;
    Register movedFrom = kNoRegister;
    Register number = kNoRegister;
    /// Its register at the header of the current loop.
    Register resident = kNoRegister;
    /// For a phi, where its inputs should go.
    Register preferred = kNoRegister;
    uint8_t roles = 0;
  };

  /// What the predecessors of a merge, or the reads in a loop, say of a value.
  struct Tally {
    RegisterSet registers = 0;
    unsigned count = 0;
    float weight = 0;
    bool unstored = false;
  };

  /// A value that may hold a register around a loop.
  struct Candidate {
    ValueId value;
    float weight, distance;
    /// Where it or its input is on entry, and where it may be in the loop.
    Register current;
    RegisterSet allowed;
    bool stored;
  };
  struct LoopSummary;

  // The state of the registers.
  const LiveInterval &getInterval(ValueId value) const {
    return liveness->getInterval(value);
  }
  RegisterSet getFree(bool isFloat) const {
    return usable & getClass(isFloat) & ~occupied;
  }
  bool isStored(ValueId value) const {
    return !contains(unstored, values[value].number);
  }
  Place getPlace(ValueId value, Register number) const {
    return number == kNoRegister ? plan->getHome(value)
                                 : Place::getRegister(number);
  }
  void noteMove(ValueState &state) {
    if (std::exchange(state.movedAt, now) != now)
      state.movedFrom = state.number;
  }
  void assign(ValueId value, Register number, bool stored) {
    noteMove(values[value]);
    values[value].number = number;
    occupants[number] = value;
    occupied |= toSet(number);
    written |= toSet(number);
    unstored |= stored ? 0 : toSet(number);
  }
  void release(Register number) {
    ValueState &state = values[occupants[number]];
    noteMove(state);
    state.number = kNoRegister;
    occupied &= ~toSet(number);
    unstored &= ~toSet(number);
  }

  // ChooseRegister.cpp
  Register getWanted(ValueId value, RegisterSet free) const;
  Register getHinted(ValueId value, RegisterSet free) const;
  Register chooseSaved(float savings, RegisterSet free) const;
  Register chooseAny(RegisterSet free, bool avoidClobbers) const;
  Register choose(ValueId value, RegisterSet free,
                  RegisterSet inPlace = 0) const;
  Register chooseVictim(RegisterSet among) const;
  float getSavings(ValueId value) const;
  unsigned getNextNeed(ValueId value) const;
  bool isBeforeCall(unsigned instruction) const;
  bool isNeededBeforeCall(ValueId value) const {
    return isBeforeCall(getNextNeed(value));
  }
  float getDistance(ValueId value) const;

  // ScanInstructions.cpp
  Place getSource(ValueId value) const;
  void copy(ValueId value, Place to);
  void store(ValueId value);
  void relocate(ValueId value, Register number);
  RegisterSet makeRoom(bool isFloat, RegisterSet excluded);
  void define(ValueId value, Register number);
  void addLive(ValueId value);
  void kill(ValueId value);
  void passUses();
  void scanInstruction();
  void killOperands(uint8_t roles);
  void recordSafepoint();
  void flushMoves();

  // PlaceOperands.cpp
  void commute(Operation *op);
  void placeFixedOperands();
  void vacate(RegisterSet overwritten);
  void rescue(ValueId value, RegisterSet excluded);
  void placeFlexibleOperands();
  bool isWorthLoading(ValueId value) const;
  void placeTemps();
  Register placeTiedResult(ValueId result);
  void clearHint(ValueId result);
  Register placeResult(ValueId result);

  // ScanMerges.cpp
  void enterMethod(hgraph::MethodOp method);
  void enterBlock(unsigned block);
  void setLoop(unsigned header);
  Span saveState();
  bool isLiveInto(ValueId value, unsigned block) const;
  unsigned choosePredecessor(unsigned block) const;
  Register findRegister(ValueId value, unsigned predecessor) const;
  void mergeStates(unsigned block, unsigned predecessor);
  bool isOnlyPassedOn(ValueId phi) const;
  void placePhis(unsigned block, unsigned predecessor);
  void defineInSlot(ValueId phi);

  // ScanLoops.cpp
  bool isWorthPlanning(unsigned header) const;
  void planLoop(unsigned header, unsigned predecessor);
  void findCandidates(const LoopSummary &loop, bool isFloat);
  unsigned countSpareRegisters(const LoopSummary &loop, bool isFloat) const;
  void restrictCandidates(const LoopSummary &loop, bool isFloat);
  void seatCandidates(const LoopSummary &loop, bool isFloat);

  const Machine *machine = nullptr;
  const Liveness *liveness = nullptr;
  const Demands *demands = nullptr;
  Plan *plan = nullptr;
  RegisterSet usable = 0;
  bool isDebuggable = false;
  /// Why the method cannot be allocated, if so.
  const char *error = nullptr;

  /// The current instruction.
  unsigned now = 0;
  SmallVector<ValueState, 0> values;
  SmallVector<ValueId, 0> liveReferences;
  std::array<ValueId, Place::kNumRegisters> occupants = {};
  RegisterSet occupied = 0;
  /// The registers whose values are not in their homes too.
  RegisterSet unstored = 0;
  /// The registers used so far. A callee-saved one among them costs no more.
  RegisterSet written = 0;

  /// The header of the current loop, the instruction after that loop, and the
  /// registers that hold values at its header.
  unsigned loop = kNone, loopEnd = 0;
  RegisterSet residents = 0;

  // For the current instruction.
  struct Operand {
    ValueId value;
    OperandRule rule;
  };
  SmallVector<Operand, 0> operands;
  hgraph::Allocation *places = nullptr;
  /// The registers that it reads, and those that it needs until it ends.
  RegisterSet pinned = 0, pinnedLate = 0;
  /// The moves into registers before it.
  std::array<PlannedMove, Place::kNumRegisters> fills = {};
  RegisterSet filled = 0;

  // For the current merge. Every Tally is empty between merges.
  SmallVector<Tally, 0> tallies;
  SmallVector<ValueId, 0> tallied;
  SmallVector<Candidate, 0> candidates;
};

} // namespace dexmlir::regalloc

#endif // DEXMLIR_LIB_REGALLOC_LINEARSCAN_H
