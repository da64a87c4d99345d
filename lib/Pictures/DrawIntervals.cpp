//===- DrawIntervals.cpp - What each register and slot holds --------------===//
//
// The intervals are worked out from the allocated IR alone, so they show what
// the code does and not what the allocator meant. A place is live from a write
// to its last read, and a value has one colour in all of its places.
//
//===----------------------------------------------------------------------===//

#include "Labels.h"
#include "dexmlir/Dialect/HGraph/Analysis/ControlFlow.h"
#include "dexmlir/Pictures/Pictures.h"
#include "dexmlir/RegAlloc/Machine.h"
#include "llvm/Support/Format.h"

#include <map>
#include <set>

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::pictures;

namespace {
using Places = std::set<Place>;
using Holdings = std::map<Place, Value>;

/// An op, or the start of a block.
struct Row {
  Block *block;
  Operation *op;
  /// The places that are read later, before anything writes them.
  Places liveAfter = {};
  /// The value in each place that the row reads, writes or keeps.
  Holdings cells = {};
};

class Intervals {
public:
  Intervals(MethodOp method, const regalloc::Machine &machine);

  /// In the order of the text.
  std::vector<Row> rows;

private:
  MutableArrayRef<Row> getRows(unsigned block) {
    auto [begin, end] = spans[flow.getBlock(block)];
    return MutableArrayRef(rows).slice(begin, end - begin);
  }
  bool findLivePlaces(unsigned block);
  void findValues(unsigned block);

  ControlFlow flow;
  llvm::DenseMap<Block *, std::pair<size_t, size_t>> spans;
  /// For each block, as its first predecessor leaves things. The others agree
  /// on all that is live.
  std::vector<std::optional<Holdings>> entries;
};
} // namespace

static Places getPlaces(Operation *op,
                        std::initializer_list<Allocation::Part> parts) {
  Places places;
  if (op)
    for (Allocation::Part part : parts)
      for (Place place : getAllocation(op).get(part))
        if (place.isRegister() || place.isStack())
          places.insert(place);
  return places;
}
static Places getReads(Operation *op) {
  return getPlaces(
      op, {Allocation::Operands, Allocation::Roots, Allocation::Environment});
}
static Places getWrites(Operation *op) {
  return getPlaces(op, {Allocation::Results});
}

template <typename Range>
static void assign(Holdings &holdings, ArrayRef<Place> places, Range values) {
  for (auto [place, value] : llvm::zip(places, values))
    holdings[place] = value;
}

Intervals::Intervals(MethodOp method, const regalloc::Machine &machine)
    : flow(method), entries(flow.size()) {
  for (Block &block : method.getBody()) {
    if (!flow.isReachable(&block))
      continue;
    size_t begin = rows.size();
    rows.push_back({&block, nullptr});
    for (Operation &op : block)
      if (!isa<EnvOp>(op) && !isConstantLike(&op))
        rows.push_back({&block, &op});
    spans[&block] = {begin, rows.size()};
  }

  for (bool changed = true; std::exchange(changed, false);)
    for (unsigned block = flow.size(); block--;)
      changed |= findLivePlaces(block);

  SmallVector<Place> parameters;
  machine.getParameterPlaces(method, parameters);
  assign(entries[0].emplace(), parameters,
         method.getEntryBlock().getArguments());
  for (unsigned block = 0; block < flow.size(); ++block)
    findValues(block);
}

/// Returns whether more is live at the block's start than was known.
bool Intervals::findLivePlaces(unsigned block) {
  size_t numKnown = getRows(block).front().liveAfter.size();
  Places live;
  for (unsigned successor : flow.getSuccessors(block))
    live.merge(Places(getRows(successor).front().liveAfter));
  for (Row &row : llvm::reverse(getRows(block))) {
    row.liveAfter = live;
    for (Place place : getWrites(row.op))
      live.erase(place);
    live.merge(getReads(row.op));
  }
  return live.size() != numKnown;
}

void Intervals::findValues(unsigned block) {
  Holdings holdings = *entries[block];
  for (Row &row : getRows(block)) {
    if (Operation *op = row.op)
      assign(holdings, getAllocation(op).get(Allocation::Results),
             isa<ParallelMoveOp>(op) ? ValueRange(op->getOperands())
                                     : ValueRange(op->getResults()));
    for (const Places &places :
         {row.liveAfter, getReads(row.op), getWrites(row.op)})
      for (Place place : places)
        if (Value value = holdings[place])
          row.cells[place] = value;
  }

  Operation *terminator = getRows(block).back().op;
  for (unsigned successor : flow.getSuccessors(block)) {
    if (!entries[successor])
      assign(entries[successor].emplace(holdings),
             getAllocation(terminator).get(Allocation::Operands),
             flow.getBlock(successor)->getArguments());
  }
}

namespace {
class Table {
public:
  Table(MethodOp method, ArrayRef<Row> rows, raw_ostream &stream)
      : rows(rows), labels(method), stream(stream) {
    for (const Row &row : rows) {
      for (const auto &[place, value] : row.cells) {
        columns.insert(place);
        hues.try_emplace(value, hues.size());
      }
      columns.merge(getPlaces(row.op, {Allocation::Temps}));
    }
  }

  void draw() {
    labels.beginGraph("name: written    \u2022 read    \u25e6 root    t: temp",
                      stream);
    stream << R"(  intervals [label=<<table border="0" cellspacing="0")"
           << " cellpadding=\"2\">\n<tr><td></td>";
    for (Place place : columns)
      stream << R"(<td width="34" border="1" color="white" bgcolor=")"
             << (place.isRegister() ? "#2b6cb0" : "#555555")
             << R"("><font color="white">)" << place.str() << "</font></td>";
    stream << "</tr>\n";
    for (const Row &row : rows)
      drawRow(row);
    stream << "</table>>]\n}\n";
  }

private:
  void drawRow(const Row &row) {
    StringRef shade = !row.op                       ? "#e4e4e4"
                      : isa<ParallelMoveOp>(row.op) ? "#fdf3d7"
                                                    : "white";
    stream << R"(<tr><td align="left" bgcolor=")" << shade << "\">"
           << (row.op ? "  " + labels.get(row.op) : labels.get(row.block))
           << "</td>";
    for (Place place : columns) {
      auto cell = row.cells.find(place);
      Value value = cell == row.cells.end() ? Value() : cell->second;
      stream << R"(<td border="2" sides="lr" color="white" bgcolor=")";
      // Steps of the golden ratio keep the hues of neighbours apart.
      if (value)
        stream << llvm::format("%.3f 0.4 0.95",
                               std::fmod(hues[value] * 0.618034, 1));
      else
        stream << shade;
      stream << "\">" << getMark(row, place, value) << "</td>";
    }
    stream << "</tr>\n";
  }

  std::string getMark(const Row &row, Place place, Value value) {
    auto has = [&](Allocation::Part part) {
      return llvm::is_contained(getAllocation(row.op).get(part), place);
    };
    if (value && (!row.op || has(Allocation::Results)))
      return labels.get(value);
    return !row.op                     ? ""
           : has(Allocation::Operands) ? "\u2022"
           : has(Allocation::Roots)    ? "\u25e6"
           : has(Allocation::Temps)    ? "t"
                                       : "";
  }

  /// Registers, then each kind of slot.
  struct ByKind {
    bool operator()(Place lhs, Place rhs) const {
      return std::pair(lhs.getKind(), lhs) < std::pair(rhs.getKind(), rhs);
    }
  };

  ArrayRef<Row> rows;
  Labels labels;
  raw_ostream &stream;
  std::set<Place, ByKind> columns;
  llvm::DenseMap<Value, unsigned> hues;
};
} // namespace

void pictures::drawIntervals(MethodOp method, const regalloc::Machine &machine,
                             raw_ostream &stream) {
  Table(method, Intervals(method, machine).rows, stream).draw();
}
