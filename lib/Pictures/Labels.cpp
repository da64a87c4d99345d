//===- Labels.cpp - IR as the text of Graphviz's labels -------------------===//

#include "Labels.h"

#include "llvm/ADT/StringExtras.h"

using namespace dexmlir;
using namespace dexmlir::pictures;

static constexpr size_t kLongestLine = 100;

/// Graphviz expands escapes such as `\N` even in HTML-like labels.
static std::string escape(StringRef text) {
  std::string result;
  llvm::raw_string_ostream stream(result);
  llvm::printHTMLEscaped(llvm::join(llvm::split(text, '\\'), "\\\\"), stream);
  return result;
}

/// Cuts the middle, since a line ends in its successors or its places.
static std::string shorten(StringRef line) {
  if (line.size() <= kLongestLine)
    return line.str();
  return (line.take_front(2 * kLongestLine / 3) + "..." +
          line.take_back(kLongestLine / 3))
      .str();
}

std::string Labels::get(Operation *op) {
  std::string line;
  llvm::raw_string_ostream stream(line);
  op->print(stream, names);
  constexpr StringRef dialect = "hgraph.";
  line.erase(line.find(dialect), dialect.size());
  return escape(shorten(llvm::join(llvm::split(line, " !hgraph.ref"), " ref")));
}

std::string Labels::get(Value value) {
  std::string name;
  llvm::raw_string_ostream stream(name);
  value.printAsOperand(stream, names);
  return escape(name);
}

std::string Labels::get(Block *block) {
  std::string line;
  llvm::raw_string_ostream stream(line);
  block->printAsOperand(stream, names);
  llvm::ListSeparator separator(", ");
  if (block->getNumArguments())
    stream << '(';
  for (Value phi : block->getArguments())
    phi.printAsOperand(stream << separator, names);
  if (block->getNumArguments())
    stream << ')';
  return escape(shorten(line));
}

void Labels::beginGraph(StringRef caption, raw_ostream &stream) {
  std::string name;
  llvm::raw_string_ostream text(name);
  llvm::printEscapedString(method.getMethod()->str(), text);
  stream << "digraph {\n  label=<<b>" << escape(name) << "</b><br/>"
         << escape(caption) << "<br/> >\n"
         << R"(  graph [fontname=Helvetica labelloc=t]
  node [shape=plain fontname=monospace fontsize=10]
  edge [fontname=Helvetica fontsize=10]
)";
}
