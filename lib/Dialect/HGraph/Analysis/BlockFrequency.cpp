//===- BlockFrequency.cpp - How often each block runs ---------------------===//

#include "dexmlir/Dialect/HGraph/Analysis/BlockFrequency.h"

#include "dexmlir/Dialect/HGraph/IR/Ops.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

/// Of a loop whose exits have no weights, and the most of any other.
static constexpr float kTripCount = 8, kMaxTripCount = 1000;
// The weights of edges, where an ordinary one has 1.
static constexpr float kLoopExitWeight = 1 / (kTripCount - 1);
static constexpr float kCallWeight = 0.25F;
static constexpr float kColdWeight = 1e-3F;
// Sums of frequencies must not lose their small terms.
static constexpr float kMinFrequency = 1e-5F, kMaxFrequency = 1e6F;

void BlockFrequency::compute(const ControlFlow &controlFlow, Calls callKind) {
  flow = &controlFlow;
  calls = callKind;
  nodes.assign(flow->size(), Node());
  findThrowingBlocks();
  for (const Loop &loop : llvm::reverse(flow->getLoops()))
    nodes[loop.header].tripCount = estimateTripCount(loop);
  nodes[0].hot = true;
  nodes[0].frequency = 1;
  for (unsigned index = 0; index < flow->size(); ++index)
    estimate(index);
}

void BlockFrequency::findThrowingBlocks() {
  for (unsigned index = flow->size(); index--;) {
    OpKind kind = getOpKind(&flow->getBlock(index)->back());
    Node &node = nodes[index];
    node.guards = kind == OpKind::Try;
    node.isWeighted = !getWeights(&flow->getBlock(index)->back()).empty();
    node.onlyThrows =
        kind != OpKind::Return &&
        llvm::all_of(flow->getSuccessors(index).drop_back(node.guards),
                     [&](unsigned target) { return nodes[target].onlyThrows; });
  }
}

bool BlockFrequency::isColdEdge(unsigned source, unsigned edge) const {
  unsigned target = flow->getSuccessors(source)[edge];
  return (nodes[source].guards && edge == 1) ||
         (nodes[target].onlyThrows && !nodes[source].onlyThrows);
}

static bool hasCall(Block *block) {
  return llvm::any_of(*block, [](Operation &op) {
    OpKind kind = getOpKind(&op);
    return kind == OpKind::Invoke || kind == OpKind::InvokeResolved;
  });
}

float BlockFrequency::getEdgeWeight(unsigned source, unsigned edge) const {
  ArrayRef<unsigned> targets = flow->getSuccessors(source);
  unsigned target = targets[edge];
  const Loop *loop = flow->getLoop(source);
  if (loop && !loop->contains(target))
    return kLoopExitWeight;
  // A branch inside a loop tends to avoid a call.
  bool isChoice =
      loop && llvm::all_of(targets.take_front(2), [&](unsigned other) {
        return loop->contains(other);
      });
  return calls == Calls::Avoided && isChoice &&
                 flow->getPredecessors(target).size() == 1 &&
                 hasCall(flow->getBlock(target))
             ? kCallWeight
             : 1;
}

SmallVector<BlockFrequency::Edge, 2>
BlockFrequency::getEdges(unsigned source) const {
  ArrayRef<unsigned> targets = flow->getSuccessors(source);
  if (targets.size() == 1)
    return {{targets.front(), 1, false}};
  SmallVector<int32_t, 2> stated;
  if (nodes[source].isWeighted)
    stated = getWeights(&flow->getBlock(source)->back());

  SmallVector<Edge, 2> edges;
  float total = 0;
  for (auto [index, target] : llvm::enumerate(targets)) {
    bool isCold = stated.empty() ? isColdEdge(source, index) : !stated[index];
    float weight = isCold           ? kColdWeight
                   : stated.empty() ? getEdgeWeight(source, index)
                                    : float(stated[index]);
    edges.push_back({target, weight, isCold});
    total += weight;
  }
  for (Edge &edge : edges)
    edge.probability /= total;
  return edges;
}

/// Follows one iteration, and finds how much of it comes back to the header.
float BlockFrequency::estimateTripCount(const Loop &loop) {
  auto hasWeightedExit = [&](unsigned block) {
    return nodes[block].isWeighted &&
           llvm::any_of(getEdges(block), [&](const Edge &edge) {
             return !edge.isCold && !loop.contains(edge.target);
           });
  };
  if (llvm::none_of(llvm::seq(loop.header, loop.end), hasWeightedExit))
    return kTripCount;

  SmallVector<float, 32> shares(loop.end - loop.header);
  shares.front() = 1;
  float returning = 0;
  for (unsigned block : llvm::seq(loop.header, loop.end)) {
    float runs = shares[block - loop.header] * nodes[block].tripCount;
    for (auto [target, probability, isCold] : getEdges(block))
      if (target == loop.header)
        returning += runs * probability;
      else if (target > block && loop.contains(target))
        shares[target - loop.header] += runs * probability;
  }
  return 1 / std::max(1 - returning, 1 / kMaxTripCount);
}

/// Settles the block's frequency, and shares it among its successors.
void BlockFrequency::estimate(unsigned index) {
  Node &node = nodes[index];
  const Loop *around = flow->getLoop(index);
  if (flow->isLoopHeader(index))
    around = around->parent;
  // The exits of a loop can add up to more than its entries.
  node.frequency = std::clamp(node.frequency, kMinFrequency,
                              around ? nodes[around->header].frequency : 1);
  node.frequency = std::min(node.frequency * node.tripCount, kMaxFrequency);

  for (auto [target, probability, isCold] : getEdges(index)) {
    if (target <= index)
      continue;
    nodes[target].frequency += node.frequency * probability;
    nodes[target].hot |= node.hot && !isCold;
  }
}
