//===- BlockOrder.cpp - The blocks in a line, with frequencies ------------===//

#include "dexmlir/RegAlloc/BlockOrder.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::regalloc;

void BlockOrder::compute(const ControlFlow &controlFlow) {
  flow = &controlFlow;
  nodes.assign(flow->size() + 1, Node());
  frequency.compute(*flow, BlockFrequency::Calls::Avoided);
  for (unsigned index = 0; index < flow->size(); ++index) {
    nodes[index].hot = !frequency.isCold(index);
    nodes[index + 1].hotBefore = nodes[index].hotBefore + nodes[index].hot;
  }
  numHot = nodes.back().hotBefore;
  place();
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
    placed = {flow->getBlock(index), index, frequency.get(index), kNone, 0};

    const Loop *loop = flow->getLoop(index);
    if (!loop || nodes[loop->header].hot != node.hot)
      continue;
    placed.loop = nodes[loop->header].position;
    if (loop->header == index)
      placed.loopEnd = getPosition(loop->end, node.hot);
  }
}
