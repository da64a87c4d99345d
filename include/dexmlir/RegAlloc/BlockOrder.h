//===- BlockOrder.h - The blocks in a line, with frequencies ----*- C++ -*-===//

#ifndef DEXMLIR_REGALLOC_BLOCKORDER_H
#define DEXMLIR_REGALLOC_BLOCKORDER_H

#include "dexmlir/Dialect/HGraph/Analysis/BlockFrequency.h"

namespace dexmlir::regalloc {

/// No block, value, use or range.
inline constexpr unsigned kNone = ~0U;

struct LinearBlock {
  Block *block;
  /// Its number in hgraph::ControlFlow.
  unsigned flowIndex;
  /// An estimate of how often it runs in one call of the method.
  float frequency;
  /// The header of the innermost loop around it, or kNone. A hot loop does not
  /// include its cold blocks.
  unsigned loop;
  /// For a header, the block after its loop; otherwise zero.
  unsigned loopEnd;
};

/// The order of hgraph::ControlFlow, with the cold blocks moved to the end:
/// those that follow an exception, or that can only lead to one. A block still
/// comes after its dominators and after one of its predecessors.
class BlockOrder {
  auto toLinear(ArrayRef<unsigned> flowIndexes) const {
    return llvm::map_range(
        flowIndexes, [this](unsigned index) { return nodes[index].position; });
  }

public:
  /// `flow` must outlive the use of this order.
  void compute(const hgraph::ControlFlow &flow);

  unsigned size() const { return blocks.size(); }
  const LinearBlock &operator[](unsigned index) const { return blocks[index]; }
  bool isCold(unsigned block) const { return block >= numHot; }
  bool hasLoops() const { return !flow->getLoops().empty(); }
  /// The block must be a loop header.
  const hgraph::Loop &getLoop(unsigned header) const {
    return *flow->getLoop(blocks[header].flowIndex);
  }

  /// One for each edge.
  auto getPredecessors(unsigned block) const {
    return toLinear(flow->getPredecessors(blocks[block].flowIndex));
  }
  unsigned getNumPredecessors(unsigned block) const {
    return flow->getPredecessors(blocks[block].flowIndex).size();
  }
  /// In the order of the terminator's successors.
  auto getSuccessors(unsigned block) const {
    return toLinear(flow->getSuccessors(blocks[block].flowIndex));
  }

private:
  /// By the numbers of hgraph::ControlFlow.
  struct Node {

    unsigned position = 0;
    unsigned hotBefore = 0;
    bool hot = false;
  };

  void place();

  const hgraph::ControlFlow *flow = nullptr;
  hgraph::BlockFrequency frequency;
  SmallVector<Node, 0> nodes;
  SmallVector<LinearBlock, 0> blocks;
  unsigned numHot = 0;
};

} // namespace dexmlir::regalloc

#endif // DEXMLIR_REGALLOC_BLOCKORDER_H
