//===- ApplyPlan.cpp - Writes an allocation into the IR -------------------===//
//
// The moves of an edge go before its goto. Any other edge that has moves gets a
// block of its own, which it shares with the edge before if that moves alike:
//
//                                       try ^next catch ^landing
//   try ^next catch ^handler(%x)  =>  ^landing:
//                                       parallel_move %x <r0 = r3>
//                                       goto ^handler(%x) <r0>
//
//===----------------------------------------------------------------------===//

#include "Plan.h"
#include "dexmlir/Dialect/HGraph/IR/Builder.h"
#include "dexmlir/Support/Counter.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::regalloc;

static Counter numMoves("linear-scan", "moves between registers");
static Counter numLoads("linear-scan", "loads from slots");
static Counter numStores("linear-scan", "stores to slots");
static Counter numRematerialized("linear-scan", "constants rematerialized");
static Counter numSplit("linear-scan", "edges split");

namespace {
class PlanWriter {
public:
  PlanWriter(MethodOp method, Plan &plan)
      : method(method), builder(method), plan(plan), liveness(*plan.liveness),
        order(liveness.getOrder()) {}

  void write() {
    orderBlocks();
    writeSlots();
    for (ArrayRef<PlannedMove> rest = plan.moves; !rest.empty();) {
      unsigned instruction = rest.front().instruction;
      ArrayRef<PlannedMove> parallel = rest.take_while(
          [&](const PlannedMove &m) { return m.instruction == instruction; });
      rest = rest.drop_front(parallel.size());
      if (collect(parallel))
        createMove(liveness.getInstruction(instruction).op);
    }
    for (const Plan::Edge &edge : plan.edges)
      writeEdge(edge);
  }

private:
  struct FinalMove {
    ValueId value;
    Place to, from;
    bool operator==(const FinalMove &) const = default;
  };

  void orderBlocks() {
    mlir::Region::BlockListType &blocks = method.getBody().getBlocks();
    for (unsigned index = 1; index < order.size(); ++index) {
      auto wanted = std::next(order[index - 1].block->getIterator());
      if (&*wanted != order[index].block)
        blocks.splice(wanted, blocks, order[index].block->getIterator());
    }
  }

  void writeSlots() {
    for (Operation *op : plan.slotUsers)
      for (auto part : {Allocation::Operands, Allocation::Environment})
        for (Place &place : getAllocation(op).get(part))
          place = plan.resolve(place);
    for (auto [instruction, value, stored] : plan.slotRoots)
      if (stored || plan.homes[value].alwaysStored)
        getAllocation(liveness.getInstruction(instruction).op)
            .append(Allocation::Roots, plan.homes[value].slot);
  }

  /// Fills `moves` with those that change something, and says if any does.
  bool collect(ArrayRef<PlannedMove> planned) {
    moves.clear();
    for (const PlannedMove &move : planned) {
      Place to = plan.resolve(move.to), from = plan.resolve(move.from);
      if (to != from && !(move.stored && to == plan.homes[move.value].slot))
        moves.push_back({move.value, to, from});
    }
    return !moves.empty();
  }

  void createMove(Operation *next) {
    values.clear();
    for (const FinalMove &move : moves)
      values.push_back(liveness.getInterval(move.value).value);
    Allocation &places = getAllocation(
        builder.before(next).create(OpKind::ParallelMove, nullptr, values));
    places.reset(moves.size(), moves.size(), 0);
    for (auto [index, move] : llvm::enumerate(moves)) {
      places.get(Allocation::Results)[index] = move.to;
      places.get(Allocation::Operands)[index] = move.from;
      ++(move.from.isConstant() ? numRematerialized
         : move.to.isStack()    ? numStores
         : move.from.isStack()  ? numLoads
                                : numMoves);
    }
  }

  void writePhiPlaces(Operation *jump, unsigned target) {
    Allocation &places = getAllocation(jump);
    places.reset(0, jump->getNumOperands(), 0);
    for (auto [place, phi] :
         llvm::zip(places.get(Allocation::Operands), liveness.getPhis(target)))
      place = plan.resolve(plan.homes[phi].definedIn);
  }

  void writeEdge(const Plan::Edge &edge) {
    Operation *branch = &order[edge.source].block->back();
    OpKind kind = getOpKind(branch);
    bool hasMoves = collect(Plan::slice(plan.edgeMoves, edge.moves));

    if (kind == OpKind::Goto || !hasMoves) {
      if (hasMoves)
        createMove(branch);
      if (kind == OpKind::Goto || kind == OpKind::Try)
        writePhiPlaces(branch, edge.target);
      return;
    }

    Block *target = order[edge.target].block;
    SmallVector<Value, 8> inputs;
    if (kind == OpKind::Try) {
      llvm::append_range(inputs, branch->getOperands());
      branch->eraseOperands(0, inputs.size());
    }
    if (!lastJump || lastJump.getTarget() != target || moves != lastMoves ||
        !llvm::equal(lastJump.getValues(), inputs)) {
      ++numSplit;
      lastJump = builder.atEnd(builder.createBlock(findRoom(edge)))
                     .jump(target, inputs);
      writePhiPlaces(lastJump, edge.target);
      createMove(lastJump);
      lastMoves = moves;
    }
    branch->setSuccessor(lastJump->getBlock(), edge.successorIndex);
  }

  bool fallsThrough(unsigned block) const {
    return llvm::is_contained(order.getSuccessors(block), block + 1);
  }

  /// The block before which an edge's own block costs the other edges no jump.
  Block *findRoom(const Plan::Edge &edge) const {
    if (order.isCold(edge.source) && !order.isCold(edge.target))
      return nullptr;
    bool closesLoop = edge.target <= edge.source &&
                      order[edge.target].loopEnd == edge.source + 1;
    if (closesLoop)
      return order[edge.source].block->getNextNode();
    if (edge.target == edge.source + 1 || !fallsThrough(edge.target - 1))
      return order[edge.target].block;
    return nullptr;
  }

  MethodOp method;
  Builder builder;
  Plan &plan;
  const Liveness &liveness;
  const BlockOrder &order;
  SmallVector<FinalMove, 16> moves, lastMoves;
  SmallVector<Value, 16> values;
  /// The end of the block that the last split edge got.
  GotoOp lastJump;
};
} // namespace

void regalloc::applyPlan(MethodOp method, Plan &plan) {
  PlanWriter(method, plan).write();
  method.setSpillSlots(int32_t(plan.numSlots));
  method.setStage(Stage::Allocated);
}
