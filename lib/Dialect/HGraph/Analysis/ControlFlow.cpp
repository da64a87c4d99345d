//===- ControlFlow.cpp - Block order, loops and dominators ----------------===//

#include "dexmlir/Dialect/HGraph/Analysis/ControlFlow.h"

#include <numeric>

using namespace dexmlir;
using namespace dexmlir::hgraph;

static constexpr unsigned kNone = ~0U;

ControlFlow::Adjacency ControlFlow::Adjacency::reverse() const {
  Adjacency reversed;
  reversed.starts.assign(starts.size(), 0);
  for (unsigned target : edges)
    ++reversed.starts[target];
  std::partial_sum(reversed.starts.begin(), reversed.starts.end(),
                   reversed.starts.begin());
  reversed.edges.resize_for_overwrite(edges.size());
  for (unsigned source = size(); source--;)
    for (unsigned target : get(source))
      reversed.edges[--reversed.starts[target]] = source;
  return reversed;
}

ControlFlow::ControlFlow(Operation *method) {
  struct Visit {
    Block *block;
    Operation *terminator;
    unsigned remaining, preorder;
  };
  SmallVector<Visit, 16> stack;
  // A block's depth-first subtree is a range of preorder numbers.
  SmallVector<unsigned, 16> preorders, subtreeEnds;
  auto enter = [&](Block *block) {
    unsigned preorder = indexes.size();
    if (indexes.try_emplace(block).second)
      stack.push_back(
          {block, &block->back(), block->back().getNumSuccessors(), preorder});
  };

  // Visiting the last successor first puts the first one next in the order.
  enter(&method->getRegion(0).front());
  while (!stack.empty()) {
    Visit &visit = stack.back();
    if (visit.remaining) {
      enter(visit.terminator->getSuccessor(--visit.remaining));
      continue;
    }
    blocks.push_back(visit.block);
    preorders.push_back(visit.preorder);
    subtreeEnds.push_back(indexes.size());
    stack.pop_back();
  }
  std::ranges::reverse(blocks);
  std::ranges::reverse(preorders);
  std::ranges::reverse(subtreeEnds);
  indexEdges();
  groupLoops(subtreeEnds, preorders);
}

void ControlFlow::indexEdges() {
  for (auto [index, block] : llvm::enumerate(blocks))
    indexes[block] = index;
  successors.starts.truncate(1);
  successors.edges.clear();
  for (Block *block : blocks) {
    for (mlir::BlockOperand &edge : block->back().getBlockOperands())
      successors.edges.push_back(getIndex(edge.get()));
    successors.starts.push_back(successors.edges.size());
  }
  predecessors = successors.reverse();
}

namespace {
/// Finds the loop of each header, inner loops first, by Havlak's method: walk
/// back from the retreating edges, staying in the header's depth-first subtree.
struct LoopFinder {
  struct Node {
    /// The header of the loop directly around this block or, if this block is a
    /// header, around its loop.
    unsigned enclosing = kNone;
    /// Towards the header of the outermost loop found so far.
    unsigned representative;
    unsigned size = 1;
    bool isHeader = false;
    /// The blocks outside a header's subtree that enter its loop.
    SmallVector<unsigned, 0> sideEntries;
  };

  LoopFinder(const ControlFlow &flow, ArrayRef<unsigned> subtreeEnds,
             ArrayRef<unsigned> preorders)
      : flow(flow), subtreeEnds(subtreeEnds), preorders(preorders),
        nodes(flow.size()) {
    for (auto [index, node] : llvm::enumerate(nodes))
      node.representative = index;
    for (unsigned block = flow.size(); block--;)
      collectBody(block);
  }

  unsigned findRepresentative(unsigned block) {
    while (nodes[block].representative != block)
      block = nodes[block].representative =
          nodes[nodes[block].representative].representative;
    return block;
  }

  void collectBody(unsigned header) {
    for (unsigned source : flow.getPredecessors(header))
      if (source >= header)
        worklist.push_back(source);
    nodes[header].isHeader = !worklist.empty();

    while (!worklist.empty()) {
      unsigned member = findRepresentative(worklist.pop_back_val());
      if (member == header)
        continue;
      if (preorders[member] < preorders[header] ||
          preorders[member] >= subtreeEnds[header]) {
        nodes[header].sideEntries.push_back(member);
        continue;
      }
      nodes[member].enclosing = nodes[member].representative = header;
      nodes[header].size += nodes[member].size;
      llvm::append_range(worklist, flow.getPredecessors(member));
      llvm::append_range(worklist, nodes[member].sideEntries);
    }
  }

  const ControlFlow &flow;
  ArrayRef<unsigned> subtreeEnds, preorders;
  SmallVector<Node, 16> nodes;
  SmallVector<unsigned, 16> worklist;
};
} // namespace

void ControlFlow::groupLoops(ArrayRef<unsigned> subtreeEnds,
                             ArrayRef<unsigned> preorders) {
  auto isHeader = [&](unsigned block) {
    return block && getPredecessors(block).back() >= block;
  };
  unsigned numLoops = llvm::count_if(llvm::seq(size()), isHeader);
  if (!numLoops)
    return;

  // Within a loop, the blocks and whole inner loops keep their order.
  LoopFinder finder(*this, subtreeEnds, preorders);
  SmallVector<unsigned, 16> oldIndexes(size()), nextInLoop(size());
  unsigned nextOutside = 0;
  for (auto [block, node] : llvm::enumerate(finder.nodes)) {
    unsigned &next =
        node.enclosing == kNone ? nextOutside : nextInLoop[node.enclosing];
    oldIndexes[next] = block;
    nextInLoop[block] = next + 1;
    next += node.size;
  }

  SmallVector<Block *, 16> oldBlocks = blocks;
  loops.reserve(numLoops);
  innermostLoops.reserve(size());
  SmallVector<Loop *> open;
  for (auto [index, oldIndex] : llvm::enumerate(oldIndexes)) {
    blocks[index] = oldBlocks[oldIndex];
    while (!open.empty() && !open.back()->contains(index))
      open.pop_back();
    if (const LoopFinder::Node &node = finder.nodes[oldIndex]; node.isHeader) {
      Loop &loop = loops.emplace_back();
      loop.header = index;
      loop.end = index + node.size;
      loop.depth = open.size() + 1;
      loop.irreducible = !node.sideEntries.empty();
      if (!open.empty()) {
        loop.parent = open.back();
        open.back()->innermost = false;
      }
      open.push_back(&loop);
    }
    innermostLoops.push_back(open.empty() ? nullptr : open.back());
  }
  indexEdges();
}

// The iteration of Cooper, Harvey and Kennedy. One round is enough unless a
// loop is irreducible.
void ControlFlow::computeDominators() const {
  auto &tree = dominatorTree;
  tree.assign(size(), {kNone, 0, 1});
  tree[0].parent = 0;
  bool repeat = hasIrreducibleLoop(), changed = false;
  // Until the tree is complete, `preorder` names the last search that climbed
  // through a block. No search climbs a path twice, however many edges join.
  unsigned search = 0;
  do {
    changed = false;
    for (unsigned block = 1; block < size(); ++block) {
      unsigned common = kNone;
      ++search;
      for (unsigned source : getPredecessors(block)) {
        if (tree[source].parent == kNone)
          continue;
        if (common == kNone)
          common = source;
        while (common != source && tree[source].preorder != search) {
          unsigned &lower = common > source ? common : source;
          tree[lower].preorder = search;
          lower = tree[lower].parent;
        }
      }
      changed |= std::exchange(tree[block].parent, common) != common;
    }
  } while (repeat && changed);

  for (unsigned block = size() - 1; block; --block)
    tree[tree[block].parent].size += tree[block].size;
  SmallVector<unsigned, 16> nextChild(size(), 1);
  for (unsigned block = 1; block < size(); ++block) {
    unsigned &next = nextChild[tree[block].parent];
    tree[block].preorder = next;
    nextChild[block] = next + 1;
    next += tree[block].size;
  }
}
