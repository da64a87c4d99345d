//===- BlockLayout.h - The order of a method's blocks -----------*- C++ -*-===//

#ifndef DEXMLIR_LIB_TARGET_BLOCKLAYOUT_H
#define DEXMLIR_LIB_TARGET_BLOCKLAYOUT_H

#include "dexmlir/RegAlloc/BlockOrder.h"

namespace dexmlir::target {

/// Orders blocks so that the likely path falls through. Blocks are known by
/// their numbers in the ControlFlow.
class BlockLayout {
public:
  struct Traits {
    /// Its moves and other ops with code, without a final goto.
    unsigned size = 0;
    bool makesCalls = false;
    /// It runs only around an exception, or is expected never to.
    bool isCold = false;
    /// It is out of line, being cold or unlikely.
    bool isAside = false;
    /// It starts a loop that is worth aligning.
    bool isAligned = false;
    /// Where a jump to it may go instead.
    unsigned destination = 0;
  };

  /// Starts afresh. Set `size` and `makesCalls`, then call compute().
  void reset(const hgraph::ControlFlow &newFlow);
  void compute();

  Traits &operator[](unsigned block) { return traits[block]; }
  /// The blocks that need code, the entry first.
  ArrayRef<unsigned> getOrder() const { return order; }

private:
  void findColdBlocks();
  bool isUnlikely(unsigned block) const;
  void threadEmptyBlocks();
  void arrangeLoop(const hgraph::Loop &loop);
  bool canEndLoop(unsigned block, unsigned next, const hgraph::Loop &loop);

  const hgraph::ControlFlow *flow = nullptr;
  regalloc::BlockOrder estimate;
  SmallVector<Traits, 0> traits;
  SmallVector<unsigned, 0> order;
  /// For each block, the number of hot blocks with code before it.
  SmallVector<unsigned, 0> ranks;
};

} // namespace dexmlir::target

#endif // DEXMLIR_LIB_TARGET_BLOCKLAYOUT_H
