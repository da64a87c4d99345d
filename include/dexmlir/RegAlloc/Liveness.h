//===- Liveness.h - Live intervals and use positions ------------*- C++ -*-===//
//
// Instructions are numbered in steps of two, which leaves the odd positions for
// moves. Each block starts with a label, where its phis are defined. Constants,
// classes, strings and environments emit no code and take no position.
//
// An input is live up to its user, and a value that the environment keeps alive
// is live through it.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_REGALLOC_LIVENESS_H
#define DEXMLIR_REGALLOC_LIVENESS_H

#include "dexmlir/Dialect/HGraph/IR/Ops.h"
#include "dexmlir/RegAlloc/BlockOrder.h"
#include "mlir/Pass/AnalysisManager.h"

namespace dexmlir::regalloc {

/// Values are numbered in the order of their definitions.
using ValueId = unsigned;
using Position = unsigned;

constexpr Position toPosition(unsigned instruction) { return 2 * instruction; }

struct Instruction {
  /// Null for a label.
  Operation *op;
  unsigned block;
  /// Its uses are consecutive: the inputs, then the environment's values.
  unsigned firstUse;
  /// kNone without a result. For a label, the first phi.
  ValueId result;
};

struct Use {
  ValueId value;
  unsigned instruction;
  /// The value's next use, or kNone.
  unsigned next;
  bool byEnvironment;
  /// Whether a live range ends here.
  bool last;
};

/// From `start` up to, and without, `end`.
struct LiveRange {
  Position start, end;
  unsigned next;
};

struct LiveInterval {
  Value value;
  /// The defining instruction and its block.
  unsigned definition, block;
  /// A constant has uses but no range, since it can be made anywhere.
  unsigned firstRange, firstUse;
  bool isConstant, isFloat, isReference;
};

/// The entries of a list that is linked through an array by their `next`.
template <typename T>
class Chain
    : public llvm::iterator_facade_base<Chain<T>, std::forward_iterator_tag,
                                        const T> {
public:
  Chain(const T *entries, unsigned index) : entries(entries), index(index) {}

  Chain begin() const { return *this; }
  Chain end() const { return {entries, kNone}; }
  const T &operator*() const { return entries[index]; }
  Chain &operator++() { return index = entries[index].next, *this; }
  bool operator==(const Chain &other) const { return index == other.index; }

private:
  const T *entries;
  unsigned index;
};

/// An MLIR analysis. A pass that runs on many methods should instead keep one
/// and call compute(), which reuses its storage. Either overwrites the ops'
/// scratch words.
class Liveness {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Liveness)

  Liveness() = default;
  Liveness(Operation *method, mlir::AnalysisManager &analyses);
  /// Most uses by environments are in the middle of a range, where they tell
  /// the
  /// allocator nothing. Unless `listAllUses`, those are left out.
  void compute(hgraph::MethodOp method, const hgraph::ControlFlow &flow,
               bool listAllUses);

  const BlockOrder &getOrder() const { return order; }

  unsigned getNumInstructions() const { return instructions.size() - 1; }
  const Instruction &getInstruction(unsigned index) const {
    return instructions[index];
  }
  /// The label of the block after the last is getNumInstructions().
  unsigned getLabel(unsigned block) const { return labels[block]; }
  unsigned getTerminator(unsigned block) const { return labels[block + 1] - 1; }
  float getFrequency(unsigned instruction) const {
    return order[instructions[instruction].block].frequency;
  }

  unsigned getNumValues() const { return intervals.size(); }
  const LiveInterval &getInterval(ValueId value) const {
    return intervals[value];
  }
  /// Ascending, with a hole between any two.
  Chain<LiveRange> getRanges(ValueId value) const {
    return {ranges.data(), intervals[value].firstRange};
  }
  Chain<Use> getUsesOf(ValueId value) const {
    return {uses.data(), intervals[value].firstUse};
  }
  bool isUsed(ValueId value) const {
    return intervals[value].firstUse != kNone;
  }

  /// The indexes of all uses. They need not start at zero.
  auto getAllUses() const {
    return llvm::seq<unsigned>(instructions.front().firstUse, uses.size());
  }
  const Use &getUse(unsigned index) const { return uses[index]; }
  /// The indexes of an instruction's uses.
  auto getUsesAt(unsigned instruction) const {
    return llvm::seq(instructions[instruction].firstUse,
                     instructions[instruction + 1].firstUse);
  }

  /// The phis, or the entry block's parameters.
  auto getPhis(unsigned block) const {
    ValueId first = instructions[labels[block]].result;
    return llvm::seq(first, first + order[block].block->getNumArguments());
  }
  /// The value that a predecessor passes to a phi.
  ValueId getPhiInput(ValueId phi, unsigned predecessor) const {
    unsigned index = phi - instructions[intervals[phi].definition].result;
    return uses[instructions[getTerminator(predecessor)].firstUse + index]
        .value;
  }
  /// Without the block's phis, and without constants.
  ArrayRef<ValueId> getLiveIn(unsigned block) const {
    return {liveIn.data() + liveInStarts[block],
            liveIn.data() + liveInStarts[block + 1]};
  }

private:
  void number(hgraph::MethodOp method);
  ValueId addValue(Value value, unsigned block, bool isConstant);
  void addUse(Value used, unsigned block, bool byEnvironment);
  void addEnvironmentUses(Operation *op, unsigned block, bool keepsNumbers);
  void findLiveIn();
  void markLiveIn(ValueId value, unsigned block);
  void buildRanges(unsigned block, bool listAllUses, unsigned &unvisited,
                   unsigned &firstKept);
  bool addRange(LiveInterval &interval, Position start, Position end);
  void define(LiveInterval &interval, Position position);

  BlockOrder order;
  SmallVector<Instruction, 0> instructions;
  SmallVector<unsigned, 0> labels;
  SmallVector<Use, 0> uses;
  SmallVector<LiveInterval, 0> intervals;
  SmallVector<LiveRange, 0> ranges;
  SmallVector<ValueId, 0> liveIn;
  SmallVector<unsigned, 0> liveInStarts;

  /// A block that uses a value and does not define it.
  struct ForeignUse {
    unsigned block, next;
  };

  // For findLiveIn().
  SmallVector<ForeignUse, 0> foreignUses;
  SmallVector<unsigned, 0> lastForeignUses;
  SmallVector<std::pair<unsigned, ValueId>, 0> found;
  SmallVector<ValueId, 0> lastFound;
};

} // namespace dexmlir::regalloc

#endif // DEXMLIR_REGALLOC_LIVENESS_H
