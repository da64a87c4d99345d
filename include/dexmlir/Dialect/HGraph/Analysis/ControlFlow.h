//===- ControlFlow.h - Block order, loops and dominators --------*- C++ -*-===//
//
// MLIR's CFGLoopInfo finds only natural loops, and its DominanceInfo keeps hash
// maps that cost more than most of our passes. This analysis numbers the blocks
// once and answers from arrays.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_DIALECT_HGRAPH_ANALYSIS_CONTROLFLOW_H
#define DEXMLIR_DIALECT_HGRAPH_ANALYSIS_CONTROLFLOW_H

#include "dexmlir/Dialect/HGraph/IR/Dialect.h"
#include "llvm/ADT/DenseMap.h"

namespace dexmlir::hgraph {

/// A cycle, natural or not. Its blocks are those from `header` up to `end`.
struct Loop {
  unsigned header = 0;
  unsigned end = 0;
  const Loop *parent = nullptr;
  /// One for an outermost loop.
  unsigned depth = 1;
  /// Whether it can be entered other than through its header.
  bool irreducible = false;
  bool innermost = true;

  bool contains(unsigned block) const { return block >= header && block < end; }
};

/// Numbers the reachable blocks of a method in a reverse post order that keeps
/// each loop together. An edge is retreating if it does not lead to a higher
/// number, and a loop header is the target of such an edge. Exceptional edges
/// count like any other.
class ControlFlow {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ControlFlow)

  /// `method` is an hgraph.method.
  explicit ControlFlow(Operation *method);
  ControlFlow(const ControlFlow &) = delete;

  unsigned size() const { return blocks.size(); }
  ArrayRef<Block *> getBlocks() const { return blocks; }
  ArrayRef<Block *> getBlocks(const Loop &loop) const {
    return getBlocks().slice(loop.header, loop.end - loop.header);
  }
  Block *getBlock(unsigned index) const { return blocks[index]; }
  /// The block must be reachable, and as old as this analysis.
  unsigned getIndex(Block *block) const { return slots[findSlot(block)].index; }
  bool isReachable(Block *block) const { return slots[findSlot(block)].block; }

  /// One for each edge, in the order of the terminator's successors.
  ArrayRef<unsigned> getSuccessors(unsigned block) const {
    return successors.get(block);
  }
  /// One for each edge, ascending.
  ArrayRef<unsigned> getPredecessors(unsigned block) const {
    return predecessors.get(block);
  }

  /// In the order of their headers, and so outer before inner.
  ArrayRef<Loop> getLoops() const { return loops; }
  /// The innermost loop around the block, or null.
  const Loop *getLoop(unsigned block) const {
    return loops.empty() ? nullptr : innermostLoops[block];
  }
  bool isLoopHeader(unsigned block) const {
    const Loop *loop = getLoop(block);
    return loop && loop->header == block;
  }
  bool hasIrreducibleLoop() const {
    return llvm::any_of(loops, [](const Loop &l) { return l.irreducible; });
  }

  /// The entry block is its own. Dominators are computed on first use.
  unsigned getImmediateDominator(unsigned block) const {
    return getDominatorTree()[block].parent;
  }
  /// A block dominates itself.
  bool dominates(unsigned above, unsigned below) const {
    ArrayRef<DominatorNode> tree = getDominatorTree();
    return tree[below].preorder - tree[above].preorder < tree[above].size;
  }
  bool dominates(Block *above, Block *below) const {
    return dominates(getIndex(above), getIndex(below));
  }

  /// A list of blocks for each block, in one array.
  struct Adjacency {
    ArrayRef<unsigned> get(unsigned block) const {
      return {edges.data() + starts[block], edges.data() + starts[block + 1]};
    }
    unsigned size() const { return starts.size() - 1; }
    Adjacency reverse() const;

    SmallVector<unsigned, 17> starts = {0};
    SmallVector<unsigned, 24> edges;
  };

private:
  struct DominatorNode {
    unsigned parent, preorder, size;
  };

  struct Slot {
    Block *block = nullptr;
    unsigned index = 0;
  };
  struct Search;

  /// The block's slot, or the empty one where it would go.
  size_t findSlot(Block *block) const {
    constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    size_t slot = uintptr_t(block) * kGoldenRatio >> 32;
    for (;; ++slot) {
      slot &= slots.size() - 1;
      if (slots[slot].block == block || !slots[slot].block)
        return slot;
    }
  }
  /// Numbers the blocks and their edges in the search's order.
  void adopt(Search &search);
  void groupLoops(Search &search);
  ArrayRef<DominatorNode> getDominatorTree() const {
    if (dominatorTree.empty())
      computeDominators();
    return dominatorTree;
  }
  void computeDominators() const;

  SmallVector<Block *, 16> blocks;
  /// A hash table of the blocks. Unlike a DenseMap it never grows, and its
  /// entries can be renumbered without a second lookup.
  SmallVector<Slot, 32> slots;
  Adjacency successors, predecessors;
  SmallVector<Loop, 2> loops;
  SmallVector<const Loop *, 0> innermostLoops;
  mutable SmallVector<DominatorNode, 16> dominatorTree;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_ANALYSIS_CONTROLFLOW_H
