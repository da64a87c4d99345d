//===- DrawControlFlow.cpp - A method's blocks, edges and loops -----------===//

#include "Labels.h"
#include "dexmlir/Dialect/HGraph/Analysis/ControlFlow.h"
#include "dexmlir/Pictures/Pictures.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::pictures;

static constexpr size_t kMostKeys = 6;

/// When the terminator takes this edge; empty if it has no choice to make.
static std::string describeEdge(Operation *terminator, unsigned successor) {
  if (auto choice = dyn_cast<SwitchOp>(terminator))
    return successor ? std::to_string(choice.getKeys()[successor - 1]) : "else";
  if (isa<IfOp>(terminator))
    return successor ? "else" : "then";
  return isa<TryOp>(terminator) && successor ? "catch" : "";
}

namespace {
class Drawing {
public:
  Drawing(MethodOp method, raw_ostream &stream)
      : method(method), flow(method), labels(method), stream(stream) {
    for (Block &block : method.getBody())
      numbers.try_emplace(&block, numbers.size());
  }

  void draw(StringRef caption) {
    labels.beginGraph(caption, stream);
    for (auto [index, block] : llvm::enumerate(flow.getBlocks())) {
      const Loop *loop = flow.getLoop(index);
      if (flow.isLoopHeader(index))
        beginLoop(*loop);
      drawBlock(block, isa<CaughtOp>(block->front()) ? "#f9d6d2" : "#dbe7f5");
      for (; loop && loop->end == index + 1; loop = loop->parent)
        stream << "  }\n";
    }
    for (Block &block : method.getBody())
      if (!flow.isReachable(&block))
        drawBlock(&block, "#dddddd");
    for (Block &block : method.getBody())
      drawEdges(&block);
    stream << "}\n";
  }

private:
  void beginLoop(const Loop &loop) {
    stream << "  subgraph cluster" << loop.header << " {\n  label=\""
           << (loop.irreducible ? "irreducible loop" : "loop")
           << R"(" labeljust=l fontsize=10 style=rounded color="#2b6cb0")"
           << " bgcolor=\"#2b6cb00c\"\n";
  }

  void drawBlock(Block *block, StringRef colour) {
    stream << "  b" << numbers[block]
           << R"( [label=<<table border="0" cellborder="1" cellspacing="0")"
           << R"( cellpadding="4" bgcolor="white">)" << '\n'
           << R"(    <tr><td align="left" bgcolor=")" << colour << "\">"
           << labels.get(block) << "</td></tr>\n"
           << R"(    <tr><td align="left" balign="left">)";
    for (Operation &op : *block)
      stream << "<font color=\"" << (isa<EnvOp>(op) ? "#808080" : "black")
             << "\">" << labels.get(&op) << "</font><br/>\n";
    stream << "</td></tr></table>>]\n";
  }

  /// One arrow for each target, however many cases lead there.
  void drawEdges(Block *block) {
    llvm::MapVector<Block *, SmallVector<std::string, 1>> edges;
    for (auto [index, target] : llvm::enumerate(block->getSuccessors()))
      edges[target].push_back(describeEdge(&block->back(), index));
    for (auto &[target, cases] : edges) {
      if (cases.size() > kMostKeys) {
        cases.resize(kMostKeys);
        cases.back() = "...";
      }
      stream << "  b" << numbers[block] << " -> b" << numbers[target]
             << " [label=\" " << llvm::join(cases, ", ") << '"';
      if (cases.front() == "catch")
        stream << R"( style=dashed color="#c53030" fontcolor="#c53030")";
      else if (isRetreating(block, target))
        stream << R"( color="#2b6cb0" penwidth=2)";
      stream << "]\n";
    }
  }

  bool isRetreating(Block *from, Block *to) const {
    return flow.isReachable(from) && flow.getIndex(to) <= flow.getIndex(from);
  }

  MethodOp method;
  ControlFlow flow;
  Labels labels;
  raw_ostream &stream;
  /// As in the blocks' names.
  llvm::DenseMap<Block *, unsigned> numbers;
};
} // namespace

void pictures::drawControlFlow(MethodOp method, StringRef caption,
                               raw_ostream &stream) {
  Drawing(method, stream).draw(caption);
}
