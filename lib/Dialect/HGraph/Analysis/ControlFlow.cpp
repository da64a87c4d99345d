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

namespace {
struct SearchNode {
  mlir::BlockOperand *successors;
  unsigned slot;
  /// Its edges lie from here to the next node's.
  unsigned firstEdge;
  unsigned numUnvisited;
  unsigned parent;
  /// Its depth-first subtree is a range of preorder numbers, up to this one.
  unsigned subtreeEnd;
  unsigned index;
};
} // namespace

/// A depth-first search, which names blocks by their preorder numbers.
struct ControlFlow::Search {
  SmallVector<SearchNode, 64> nodes;
  SmallVector<unsigned, 128> edges;
  /// At first the reverse post order.
  SmallVector<unsigned, 64> order;
  bool hasCycle = false;
};

ControlFlow::ControlFlow(Operation *method) {
  mlir::Region &body = method->getRegion(0);
  size_t numBlocks = body.getBlocks().size();
  slots.resize(llvm::bit_ceil(2 * numBlocks));
  Search search;
  auto &nodes = search.nodes;
  nodes.reserve(numBlocks + 1);
  search.order.reserve(numBlocks);

  unsigned current = kNone;
  auto visit = [&](Block *block) {
    unsigned slot = findSlot(block);
    if (slots[slot].block) {
      search.hasCycle |= !nodes[slots[slot].index].subtreeEnd;
      return slots[slot].index;
    }
    MutableArrayRef<mlir::BlockOperand> out = block->back().getBlockOperands();
    nodes.push_back({out.data(), slot, unsigned(search.edges.size()),
                     unsigned(out.size()), current, 0, 0});
    search.edges.resize_for_overwrite(search.edges.size() + out.size());
    slots[slot] = {block, current = nodes.size() - 1};
    return current;
  };

  // Visiting the last successor first puts the first one next in the order.
  for (visit(&body.front()); current != kNone;) {
    SearchNode &node = nodes[current];
    if (node.numUnvisited) {
      unsigned target = visit(node.successors[--node.numUnvisited].get());
      search.edges[node.firstEdge + node.numUnvisited] = target;
      continue;
    }
    node.subtreeEnd = nodes.size();
    search.order.push_back(std::exchange(current, node.parent));
  }
  nodes.emplace_back().firstEdge = search.edges.size();
  std::ranges::reverse(search.order);
  adopt(search);
  if (search.hasCycle)
    groupLoops(search);
}

void ControlFlow::adopt(Search &search) {
  blocks.resize_for_overwrite(search.order.size());
  for (auto [index, preorder] : llvm::enumerate(search.order)) {
    SearchNode &node = search.nodes[preorder];
    node.index = slots[node.slot].index = index;
    blocks[index] = slots[node.slot].block;
  }
  successors.starts.resize_for_overwrite(size() + 1);
  successors.edges.resize_for_overwrite(search.edges.size());
  unsigned numEdges = 0;
  for (auto [index, preorder] : llvm::enumerate(search.order)) {
    for (unsigned edge : llvm::seq(search.nodes[preorder].firstEdge,
                                   search.nodes[preorder + 1].firstEdge))
      successors.edges[numEdges++] = search.nodes[search.edges[edge]].index;
    successors.starts[index + 1] = numEdges;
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

  LoopFinder(const ControlFlow &flow, ArrayRef<SearchNode> searched,
             ArrayRef<unsigned> preorders)
      : flow(flow), searched(searched), preorders(preorders),
        nodes(flow.size()) {
    for (auto [index, node] : llvm::enumerate(nodes))
      node.representative = index;
    for (unsigned block = flow.size(); block--;)
      if (block && flow.getPredecessors(block).back() >= block)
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
    nodes[header].isHeader = true;
    ++numLoops;

    while (!worklist.empty()) {
      unsigned member = findRepresentative(worklist.pop_back_val());
      if (member == header)
        continue;
      if (preorders[member] < preorders[header] ||
          preorders[member] >= searched[preorders[header]].subtreeEnd) {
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
  ArrayRef<SearchNode> searched;
  ArrayRef<unsigned> preorders;
  SmallVector<Node, 64> nodes;
  unsigned numLoops = 0;
  SmallVector<unsigned, 16> worklist;
};
} // namespace

void ControlFlow::groupLoops(Search &search) {
  // Within a loop, the blocks and whole inner loops keep their order.
  LoopFinder finder(*this, search.nodes, search.order);
  SmallVector<unsigned, 64> oldIndexes(size()), nextInLoop(size());
  unsigned nextOutside = 0;
  for (auto [block, node] : llvm::enumerate(finder.nodes)) {
    unsigned &next =
        node.enclosing == kNone ? nextOutside : nextInLoop[node.enclosing];
    oldIndexes[next] = block;
    nextInLoop[block] = next + 1;
    next += node.size;
  }

  loops.reserve(finder.numLoops);
  innermostLoops.reserve(size());
  SmallVector<Loop *> open;
  for (auto [index, oldIndex] : llvm::enumerate(oldIndexes)) {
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
  if (llvm::is_sorted(oldIndexes))
    return;
  for (unsigned &block : oldIndexes)
    block = search.order[block];
  search.order = std::move(oldIndexes);
  adopt(search);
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
