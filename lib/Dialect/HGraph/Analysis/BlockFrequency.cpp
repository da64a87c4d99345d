//===- BlockFrequency.cpp - How often each block runs ---------------------===//

#include "dexmlir/Dialect/HGraph/Analysis/BlockFrequency.h"

#include "dexmlir/Dialect/HGraph/IR/Ops.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

static constexpr float kTripCount = 8;
// The weights of edges, where an ordinary one has 1.
static constexpr float kLoopExitWeight = 1 / (kTripCount - 1);
static constexpr float kCallWeight = 0.25F;
static constexpr float kFallbackWeight = 1.0F / 32;
static constexpr float kColdWeight = 1e-3F;
// Sums of frequencies must not lose their small terms.
static constexpr float kMinFrequency = 1e-5F, kMaxFrequency = 1e6F;

void BlockFrequency::compute(const ControlFlow &controlFlow, Calls callKind) {
  flow = &controlFlow;
  calls = callKind;
  nodes.assign(flow->size(), Node());
  findThrowingBlocks();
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

/// Whether the edge leads to the call that is left for when an intrinsic, or a
/// guess at the receiver's class, fails.
static bool isFallback(Block *source, unsigned edge) {
  Operation *branch = &source->back(),
            *call = &branch->getSuccessor(edge)->front();
  if (getOpKind(call) != OpKind::Invoke || getOpKind(branch) != OpKind::If)
    return false;
  Operation *test = branch->getOperand(0).getDefiningOp();
  return (isa_and_nonnull<IntrinsicOp>(test) ||
          (edge == 1 && isa_and_nonnull<ClassOfOp>(test))) &&
         test->getNumOperands() && test->getOperand(0) == call->getOperand(0);
}

float BlockFrequency::getEdgeWeight(unsigned source, unsigned edge) const {
  if (isColdEdge(source, edge))
    return kColdWeight;
  ArrayRef<unsigned> targets = flow->getSuccessors(source);
  unsigned target = targets[edge];
  const Loop *loop = flow->getLoop(source);
  if (loop && !loop->contains(target))
    return kLoopExitWeight;
  if (isFallback(flow->getBlock(source), edge))
    return kFallbackWeight;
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

/// Settles the block's frequency, and shares it among its successors.
void BlockFrequency::estimate(unsigned index) {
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
