//===- ScanLoops.cpp - The state at the start of a loop -------------------===//
//
// The values that a loop reads most become its residents: they are in registers
// at its header. The edge into the loop loads them and stores the others, and
// enough registers stay free for what the body computes.
//
//===----------------------------------------------------------------------===//

#include "LinearScan.h"

using namespace dexmlir;
using namespace dexmlir::regalloc;

/// Planning reads the whole loop, so in a deep nest it would be quadratic.
static constexpr unsigned kMaxPlannedDepth = 8;
/// A block that runs less often than this, for each iteration, may spill.
static constexpr float kRareBlock = 0.2F;
// What a register saves a read, where one that needs a register has 1.
static constexpr float kMemoryOperandWeight = 0.75F;
static constexpr float kConstantWeight = 0.4F;

struct LinearScan::LoopSummary {
  unsigned header, end, predecessor;
  /// How often it is entered, iterates and calls.
  float entries, iterations, calls;
  bool hasClobber;
};

bool LinearScan::isWorthPlanning(unsigned header) const {
  const hgraph::Loop &cycle = liveness->getOrder().getLoop(header);
  return cycle.innermost || cycle.depth <= kMaxPlannedDepth;
}

void LinearScan::planLoop(unsigned header, unsigned predecessor) {
  const BlockOrder &order = liveness->getOrder();
  unsigned end = order[header].loopEnd, after = liveness->getLabel(end);
  LoopSummary summary = {
      header,
      end,
      predecessor,
      std::min(order[predecessor].frequency, order[header].frequency),
      order[header].frequency,
      demands->getCalls(now, after),
      demands->hasClobber(now, after)};

  auto addWeight = [&](ValueId value, float weight) {
    if (!tallies[value].count++)
      tallied.push_back(value);
    tallies[value].weight += weight;
  };
  for (ValueId value : liveness->getLiveIn(header))
    addWeight(value, 0);
  // In a slot, a phi also costs a store in each iteration.
  for (ValueId phi : liveness->getPhis(header))
    if (liveness->isUsed(phi))
      addWeight(phi, summary.iterations);
  for (unsigned index : llvm::seq(liveness->getInstruction(now).firstUse,
                                  liveness->getInstruction(after).firstUse)) {
    const Use &use = liveness->getUse(index);
    const Demands::OfUse &demand = demands->ofUse(index);
    const LiveInterval &interval = getInterval(use.value);
    if (!demand.isRead ||
        (interval.isConstant ? interval.block != 0 : !tallies[use.value].count))
      continue;
    float weight = interval.isConstant ? kConstantWeight
                   : demand.rule.kind == OperandRule::Register
                       ? 1
                       : kMemoryOperandWeight;
    addWeight(use.value, weight * liveness->getFrequency(use.instruction));
  }

  for (bool isFloat : {false, true}) {
    findCandidates(summary, isFloat);
    if (candidates.empty())
      continue;
    restrictCandidates(summary, isFloat);
    seatCandidates(summary, isFloat);
  }
  for (ValueId value : tallied)
    tallies[value] = Tally();
  tallied.clear();
}

/// Fills `candidates`, best first.
void LinearScan::findCandidates(const LoopSummary &summary, bool isFloat) {
  ArrayRef<Occupant> entry = plan->getExitState(summary.predecessor);
  candidates.clear();
  for (ValueId value : tallied) {
    if (getInterval(value).isFloat != isFloat)
      continue;
    bool isPhi = getInterval(value).block == summary.header;
    ValueId input =
        isPhi ? liveness->getPhiInput(value, summary.predecessor) : value;
    const Occupant *found = std::ranges::find(entry, input, &Occupant::value);
    bool inRegister = found != entry.end();
    float weight = tallies[value].weight;
    if (isPhi || inRegister || weight > summary.entries / 4)
      candidates.push_back({value, weight, getDistance(value),
                            inRegister ? found->number : kNoRegister, 0,
                            !isPhi && (!inRegister || found->stored)});
  }
  std::ranges::sort(candidates, {}, [](const Candidate &candidate) {
    return std::tuple(-candidate.weight, candidate.distance, candidate.value);
  });
}

/// The registers that the values computed in the loop leave to its residents.
unsigned LinearScan::countSpareRegisters(const LoopSummary &summary,
                                         bool isFloat) const {
  const BlockOrder &order = liveness->getOrder();
  int needed = 0;
  for (unsigned block = summary.header; block < summary.end; ++block)
    if (order[block].frequency >= kRareBlock * summary.iterations)
      needed = std::max<int>(needed, demands->getPressure(block, isFloat));
  needed -= llvm::count_if(tallied, [&](ValueId value) {
    const LiveInterval &interval = getInterval(value);
    return interval.isFloat == isFloat && !interval.isConstant;
  });

  int total = llvm::popcount(usable & getClass(isFloat));
  int spare = total - std::max(needed, 0);
  // One more must be free to load the values that are left out.
  if (spare >= 0 && spare < int(candidates.size()) &&
      candidates[spare].weight > 0)
    --spare;
  return std::max(spare, total / 2);
}

/// Decides which kind of register each candidate may have, if any.
void LinearScan::restrictCandidates(const LoopSummary &summary, bool isFloat) {
  RegisterSet all = usable & getClass(isFloat);
  RegisterSet saved = all & machine->calleeSaved;
  unsigned spare = countSpareRegisters(summary, isFloat);
  bool isCrowded = spare < candidates.size() && candidates[spare].weight > 0;
  bool callsOften = summary.calls > summary.entries / 2;
  int savedLeft = llvm::popcount(saved);
  int writtenLeft = llvm::popcount(saved & written);

  for (Candidate &candidate : candidates) {
    if (!spare)
      break;
    const LiveInterval &interval = getInterval(candidate.value);
    float savings = std::min(candidate.weight, summary.calls);
    if (!callsOften) {
      candidate.allowed = all;
    } else if (savedLeft > 0 &&
               (contains(saved, candidate.current) || savings >= kMinSavings ||
                (savings > 0 && writtenLeft > 0))) {
      candidate.allowed = saved;
      --savedLeft;
      --writtenLeft;
    } else if (candidate.weight > summary.calls) {
      candidate.allowed = all & ~saved;
    } else {
      continue;
    }
    --spare;
    // Store it now, if the loop would do that in every iteration.
    if (interval.block != summary.header)
      candidate.stored |=
          isCrowded || (callsOften && candidate.allowed != saved);
  }
}

void LinearScan::seatCandidates(const LoopSummary &summary, bool isFloat) {
  RegisterSet clobbered = summary.hasClobber ? demands->getClobbered() : 0;
  auto seat = [&](Candidate &candidate, Register number) {
    if (getInterval(candidate.value).block == summary.header)
      define(candidate.value, number);
    else
      assign(candidate.value, number, candidate.stored);
    candidate.allowed = 0;
  };

  // A phi's input may live on, and then keeps its register.
  for (bool phis : {false, true})
    for (Candidate &candidate : candidates)
      if ((getInterval(candidate.value).block == summary.header) == phis &&
          contains(candidate.allowed & ~occupied & ~clobbered,
                   candidate.current))
        seat(candidate, candidate.current);

  for (Candidate &candidate : candidates) {
    RegisterSet free = candidate.allowed & getFree(isFloat);
    if (candidate.weight == 0)
      free &= ~clobbered;
    if (free & ~clobbered)
      free &= ~clobbered;
    if (free)
      seat(candidate, choose(candidate.value, free));
  }
}
