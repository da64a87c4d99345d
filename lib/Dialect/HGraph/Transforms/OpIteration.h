//===- OpIteration.h - Visit a block's ops while erasing them ---*- C++ -*-===//

#ifndef DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_OPITERATION_H
#define DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_OPITERATION_H

#include "dexmlir/Dialect/HGraph/IR/Ops.h"

namespace dexmlir::hgraph {

/// The ops of a block but its terminator. The current op may be moved or
/// erased, even if that replaces the terminator, as erasing a guarded op does.
class BodyOps {
public:
  explicit BodyOps(Block *block) : next(&block->front()) { ++*this; }

  BodyOps begin() const { return *this; }
  std::default_sentinel_t end() const { return {}; }
  bool operator==(std::default_sentinel_t) const { return !current; }
  Operation *operator*() const { return current; }
  void operator++() {
    current = next && !hasFlag(next, EndsBlock) ? next : nullptr;
    if (!current)
      return;
    next = &*std::next(current->getIterator());
    if (hasFlag(next, EndsBlock))
      next = nullptr;
  }

private:
  Operation *current = nullptr, *next;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_OPITERATION_H
