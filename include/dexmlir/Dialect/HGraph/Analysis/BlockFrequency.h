//===- BlockFrequency.h - How often each block runs -------------*- C++ -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_ANALYSIS_BLOCKFREQUENCY_H
#define DEXMLIR_DIALECT_HGRAPH_ANALYSIS_BLOCKFREQUENCY_H

#include "dexmlir/Dialect/HGraph/Analysis/ControlFlow.h"

namespace dexmlir::hgraph {

/// An estimate from the branches' weights, or else from the shape of the
/// method. Blocks are given by their index.
class BlockFrequency {
public:
  /// After inlining, the calls that are left in a loop tend to be avoided.
  enum class Calls : bool { Ordinary, Avoided };

  /// Reuses its storage.
  void compute(const ControlFlow &flow, Calls calls);

  /// In one call of the method.
  float get(unsigned block) const { return nodes[block].frequency; }
  float getTripCount(const Loop &loop) const {
    return nodes[loop.header].tripCount;
  }
  /// Whether it is reached only after an exception, by a choice to throw, or by
  /// an edge of weight zero.
  bool isCold(unsigned block) const { return !nodes[block].hot; }
  /// Whether every path from it ends in a throw.
  bool onlyThrows(unsigned block) const { return nodes[block].onlyThrows; }

private:
  struct Node {
    float frequency = 0;
    /// One unless it heads a loop.
    float tripCount = 1;
    bool hot = false;
    bool guards = false;
    bool isWeighted = false;
    bool onlyThrows = false;
  };

  struct Edge {
    unsigned target;
    float probability;
    bool isCold;
  };

  void findThrowingBlocks();
  SmallVector<Edge, 2> getEdges(unsigned source) const;
  float estimateTripCount(const Loop &loop);
  void estimate(unsigned index);
  float getEdgeWeight(unsigned source, unsigned edge) const;
  bool isColdEdge(unsigned source, unsigned edge) const;

  const ControlFlow *flow = nullptr;
  Calls calls = Calls::Ordinary;
  SmallVector<Node, 16> nodes;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_ANALYSIS_BLOCKFREQUENCY_H
