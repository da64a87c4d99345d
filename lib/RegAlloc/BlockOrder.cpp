//===- BlockOrder.cpp - The blocks in a line, with frequencies ------------===//

#include "dexmlir/RegAlloc/BlockOrder.h"

#include "dexmlir/Dialect/HGraph/IR/Ops.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::regalloc;

static constexpr float kTripCount = 8;
// The weights of edges, where an ordinary one has 1.
static constexpr float kLoopExitWeight = 1 / (kTripCount - 1);
static constexpr float kCallWeight = 0.25F;
static constexpr float kColdWeight = 1e-3F;
// Sums of frequencies must not lose their small terms.
static constexpr float kMinFrequency = 1e-5F, kMaxFrequency = 1e6F;

void BlockOrder::compute(const ControlFlow &controlFlow) {
  flow = &controlFlow;
  nodes.assign(flow->size() + 1, Node());
  findThrowingBlocks();
  nodes[0].hot = true;
  nodes[0].frequency = 1;
  for (unsigned index = 0; index < flow->size(); ++index) {
    estimateFrequency(index);
    nodes[index + 1].hotBefore = nodes[index].hotBefore + nodes[index].hot;
  }
  numHot = nodes.back().hotBefore;
  place();
}

void BlockOrder::findThrowingBlocks() {
  for (unsigned index = flow->size(); index--;) {
    OpKind kind = getOpKind(&flow->getBlock(index)->back());
    Node &node = nodes[index];
    node.guards = kind == OpKind::Try;
    node.onlyThrows =
        kind != OpKind::Return &&
        llvm::all_of(flow->getSuccessors(index).drop_back(node.guards),
                     [&](unsigned target) { return nodes[target].onlyThrows; });
  }
}

bool BlockOrder::isColdEdge(unsigned source, unsigned edge) const {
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

float BlockOrder::getEdgeWeight(unsigned source, unsigned edge) const {
  if (isColdEdge(source, edge))
    return kColdWeight;
  const Loop *loop = flow->getLoop(source);
  if (!loop)
    return 1;
  ArrayRef<unsigned> targets = flow->getSuccessors(source);
  unsigned target = targets[edge];
  if (!loop->contains(target))
    return kLoopExitWeight;
  // A branch inside a loop tends to avoid a call.
  bool isChoice = llvm::all_of(targets.take_front(2), [&](unsigned other) {
    return loop->contains(other);
  });
  return isChoice && flow->getPredecessors(target).size() == 1 &&
                 hasCall(flow->getBlock(target))
             ? kCallWeight
             : 1;
}

/// Settles the block's frequency, and shares it among its successors.
void BlockOrder::estimateFrequency(unsigned index) {
  Node &node = nodes[index];
  bool isHeader = flow->isLoopHeader(index);
  const Loop *around = flow->getLoop(index);
  if (isHeader)
    around = around->parent;
  // The exits of a loop can add up to more than its entries.
  node.frequency = std::clamp(node.frequency, kMinFrequency,
                              around ? nodes[around->header].frequency : 1);
  if (isHeader)
    node.frequency = std::min(node.frequency * kTripCount, kMaxFrequency);

  ArrayRef<unsigned> targets = flow->getSuccessors(index);
  SmallVector<float, 8> weights;
  float total = 0;
  for (unsigned edge = 0; edge < targets.size(); ++edge)
    total += weights.emplace_back(
        targets.size() == 1 ? 1 : getEdgeWeight(index, edge));
  for (auto [edge, target] : llvm::enumerate(targets)) {
    if (target <= index)
      continue;
    nodes[target].frequency += node.frequency * weights[edge] / total;
    nodes[target].hot |= node.hot && !isColdEdge(index, edge);
  }
}

void BlockOrder::place() {
  auto getPosition = [&](unsigned index, bool hot) {
    unsigned hotBefore = nodes[index].hotBefore;
    return hot ? hotBefore : numHot + index - hotBefore;
  };
  blocks.resize_for_overwrite(flow->size());
  for (unsigned index = 0; index < flow->size(); ++index) {
    Node &node = nodes[index];
    node.position = getPosition(index, node.hot);
    LinearBlock &placed = blocks[node.position];
    placed = {flow->getBlock(index), index, node.frequency, kNone, 0};

    const Loop *loop = flow->getLoop(index);
    if (!loop || nodes[loop->header].hot != node.hot)
      continue;
    placed.loop = nodes[loop->header].position;
    if (loop->header == index)
      placed.loopEnd = getPosition(loop->end, node.hot);
  }
}
