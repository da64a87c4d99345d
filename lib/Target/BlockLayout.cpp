//===- BlockLayout.cpp - The order of a method's blocks -------------------===//
//
// Starts from reverse post order, drops the empty blocks, moves the cold ones
// to the end, and turns each loop so that its exit test comes last:
//
//   head: if done goto exit             goto head
//         body                    top:  body
//         goto head               head: if not done goto top
//   exit:                         exit:
//
//===----------------------------------------------------------------------===//

#include "BlockLayout.h"
#include "dexmlir/Dialect/HGraph/IR/Ops.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::target;

/// A longer loop gains little from its layout.
static constexpr unsigned kLargestArrangedLoop = 128;

static OpKind getEnding(const ControlFlow &flow, unsigned block) {
  return getOpKind(&flow.getBlock(block)->back());
}

void BlockLayout::reset(const ControlFlow &newFlow) {
  flow = &newFlow;
  traits.assign(flow->size(), {});
}

void BlockLayout::findColdBlocks() {
  estimate.compute(*flow);
  for (unsigned position = 0; position < estimate.size(); ++position)
    traits[estimate[position].flowIndex].isCold = estimate.isCold(position);
}

/// Whether each way to the block is from one that is aside, or is the rare
/// choice of a branch with weights. A loop stays in line, to be arranged.
bool BlockLayout::isUnlikely(unsigned block) const {
  constexpr int64_t kLeastOdds = 5;
  auto isRareFrom = [&](unsigned source) {
    SmallVector<int32_t, 2> weights =
        getWeights(&flow->getBlock(source)->back());
    if (traits[source].isAside || weights.size() != 2)
      return traits[source].isAside;
    bool isSecond = flow->getSuccessors(source)[0] != block;
    return flow->getLoop(source) == flow->getLoop(block) &&
           weights[isSecond] * kLeastOdds < weights[!isSecond];
  };
  return block && !flow->isLoopHeader(block) &&
         llvm::all_of(flow->getPredecessors(block), isRareFrom);
}

void BlockLayout::threadEmptyBlocks() {
  for (unsigned block = flow->size(); block--;) {
    Traits &own = traits[block];
    own.destination = block;
    // Every cycle has a header, so that threading ends.
    if (own.size || block == 0 || flow->isLoopHeader(block))
      continue;
    unsigned next = flow->getSuccessors(block).front();
    own.destination = next > block ? traits[next].destination : next;
  }
}

/// Whether `block` either leaves the loop in the ordinary way or goes to
/// `next`.
bool BlockLayout::canEndLoop(unsigned block, unsigned next, const Loop &loop) {
  if (flow->getLoop(block) != &loop || getEnding(*flow, block) != OpKind::If)
    return false;
  unsigned stay = traits[flow->getSuccessors(block)[0]].destination;
  unsigned leave = traits[flow->getSuccessors(block)[1]].destination;
  if (leave == next)
    std::swap(stay, leave);
  return stay == next && !loop.contains(leave) && !traits[leave].isCold;
}

void BlockLayout::arrangeLoop(const Loop &loop) {
  MutableArrayRef<unsigned> blocks(order.begin() + ranks[loop.header],
                                   order.begin() + ranks[loop.end]);
  if (blocks.empty() || blocks.size() > kLargestArrangedLoop)
    return;
  if (loop.header != 0 && getEnding(*flow, blocks.back()) == OpKind::Goto) {
    for (unsigned next = 1; next < blocks.size(); ++next) {
      if (canEndLoop(blocks[next - 1], blocks[next], loop)) {
        std::rotate(blocks.begin(), blocks.begin() + next, blocks.end());
        break;
      }
    }
  }
  if (loop.innermost)
    traits[blocks.front()].isAligned = llvm::none_of(
        blocks, [&](unsigned block) { return traits[block].makesCalls; });
}

void BlockLayout::compute() {
  findColdBlocks();
  threadEmptyBlocks();
  order.clear();
  ranks.clear();
  for (auto [block, own] : llvm::enumerate(traits)) {
    ranks.push_back(order.size());
    own.isAside = own.isCold || isUnlikely(block);
    if (own.destination == block && !own.isAside)
      order.push_back(block);
  }
  ranks.push_back(order.size());
  for (const Loop &loop : llvm::reverse(flow->getLoops()))
    arrangeLoop(loop);
  for (auto [block, own] : llvm::enumerate(traits))
    if (own.destination == block && own.isAside)
      order.push_back(block);
}
