//===- BlockFrequency.h - How often each block runs -------------*- C++ -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_ANALYSIS_BLOCKFREQUENCY_H
#define DEXMLIR_DIALECT_HGRAPH_ANALYSIS_BLOCKFREQUENCY_H

#include "dexmlir/Dialect/HGraph/Analysis/ControlFlow.h"

namespace dexmlir::hgraph {

/// An estimate from the shape of the method. Blocks are given by their index.
class BlockFrequency {
public:
  /// After inlining, the calls that are left in a loop tend to be avoided.
  enum class Calls : bool { Ordinary, Avoided };

  /// Reuses its storage.
  void compute(const ControlFlow &flow, Calls calls);

  /// In one call of the method.
  float get(unsigned block) const { return nodes[block].frequency; }
  /// Whether it is reached only after an exception, or by a choice to throw.
  bool isCold(unsigned block) const { return !nodes[block].hot; }
  /// Whether every path from it ends in a throw.
  bool onlyThrows(unsigned block) const { return nodes[block].onlyThrows; }

private:
  struct Node {
    float frequency = 0;
    bool hot = false;
    bool guards = false;
    bool onlyThrows = false;
  };

  void findThrowingBlocks();
  void estimate(unsigned index);
  float getEdgeWeight(unsigned source, unsigned edge) const;
  bool isColdEdge(unsigned source, unsigned edge) const;

  const ControlFlow *flow = nullptr;
  Calls calls = Calls::Ordinary;
  SmallVector<Node, 16> nodes;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_ANALYSIS_BLOCKFREQUENCY_H
