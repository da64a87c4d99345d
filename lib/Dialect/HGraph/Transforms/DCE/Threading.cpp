//===- Threading.cpp - Jump past a branch that the way in decides ---------===//
//
// An inlined predicate or search ends in a merge that is tested at once. A way
// in that knows the answer goes straight to where the test would send it.
//
//     goto ^merge(%null)                        goto ^missing
//   …                                         …
//     goto ^merge(%node)                        goto ^merge(%node)
//   ^merge(%p):                         =>    ^merge(%p):
//     if eq %p, %null                           if eq %p, %null
//        then ^missing else ^found                 then ^missing else ^found
//
//===----------------------------------------------------------------------===//

#include "DCE.h"

#include "dexmlir/Dialect/HGraph/Transforms/Folding.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"
#include "dexmlir/Support/Counter.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numThreaded("dce", "jumps threaded past a branch");

/// Of a branch whose phis are used beyond it.
static constexpr unsigned kMaxSuccessors = 8;

namespace {
struct Shortcut {
  Operation *jump;
  Block *target;
};

/// A block of phis and a branch, and the jumps that need not go through it.
class Junction {
public:
  Junction(MethodOp method, const ControlFlow &flow, Block *block)
      : method(method), flow(&flow), block(block) {}

  bool findShortcuts(DominatingFacts &facts) {
    for (mlir::BlockOperand &edge : block->getUses())
      if (Operation *jump = edge.getOwner(); isa<GotoOp>(jump))
        if (Block *target = findTarget(jump, facts))
          shortcuts.push_back({jump, target});
    return !shortcuts.empty();
  }

  bool thread() {
    if (!assignUses())
      return false;
    Builder builder(method);
    llvm::SmallPtrSet<Block *, 4> prepared;
    for (auto [jump, target] : shortcuts) {
      if (prepared.insert(target).second)
        addPhis(builder, target);
      jump->setSuccessor(target, 0);
      if (!target->getNumArguments())
        jump->setOperands({});
    }
    numThreaded += shortcuts.size();
    return true;
  }

private:
  Block *findTarget(Operation *jump, DominatingFacts &facts) {
    Operation *branch = &block->back();
    auto translate = [&](Value value) {
      auto phi = dyn_cast<BlockArgument>(value);
      return phi && phi.getOwner() == block
                 ? jump->getOperand(phi.getArgNumber())
                 : value;
    };
    if (auto table = dyn_cast<SwitchOp>(branch)) {
      std::optional<int64_t> value = getConstant(translate(table.getValue()));
      return value ? getCaseTarget(table, *value) : nullptr;
    }
    auto [condition, lhs, rhs] = Comparison::of(branch);
    std::optional<bool> holds =
        facts.decide({condition, translate(lhs), translate(rhs)},
                     flow->getIndex(jump->getBlock()));
    return holds ? branch->getSuccessor(!*holds) : nullptr;
  }

  /// The successor that every way to `user` comes through, or null.
  Block *findGateway(Block *user) const {
    if (block->getNumSuccessors() > kMaxSuccessors || !flow->isReachable(user))
      return nullptr;
    for (Block *successor : block->getSuccessors())
      if (successor->hasOneUse() && flow->isReachable(successor) &&
          flow->dominates(successor, user))
        return successor;
    return nullptr;
  }

  /// Once the block can be skipped, its phis are valid only past a gateway.
  bool assignUses() {
    for (BlockArgument phi : block->getArguments()) {
      for (OpOperand &use : phi.getUses()) {
        Block *user = use.getOwner()->getBlock();
        if (user == block)
          continue;
        Block *gateway = findGateway(user);
        if (!gateway)
          return false;
        gatedUses.emplace_back(gateway, &use);
      }
    }
    return true;
  }

  /// Gives a target that uses the phis a copy of them.
  void addPhis(Builder &builder, Block *target) {
    if (!llvm::is_contained(llvm::make_first_range(gatedUses), target))
      return;
    SmallVector<Value> phis(block->getArguments());
    for (Value phi : phis)
      target->addArgument(phi.getType(), phi.getLoc());
    for (auto [gateway, use] : gatedUses)
      if (gateway == target)
        use->set(target->getArgument(
            cast<BlockArgument>(use->get()).getArgNumber()));
    splitEdge(builder, *target->use_begin())->back().setOperands(phis);
  }

  MethodOp method;
  const ControlFlow *flow;
  Block *block;
  SmallVector<Shortcut, 2> shortcuts;
  SmallVector<std::pair<Block *, OpOperand *>, 4> gatedUses;
};
} // namespace

bool hgraph::threadBranches(MethodOp method, const ControlFlow &flow,
                            DominatingFacts &facts) {
  SmallVector<Junction, 1> junctions;
  bool knowsFacts = false;
  for (auto [index, block] : llvm::enumerate(flow.getBlocks())) {
    // Skipping a header would give its loop a second entry.
    if (flow.getPredecessors(index).size() < 2 || flow.isLoopHeader(index) ||
        !isa<IfOp, SwitchOp>(block->front()) ||
        llvm::none_of(block->getUsers(), llvm::IsaPred<GotoOp>))
      continue;
    if (!std::exchange(knowsFacts, true)) {
      facts.reset(method, flow);
      facts.learnAll();
    }
    if (!junctions.emplace_back(method, flow, block).findShortcuts(facts))
      junctions.pop_back();
  }

  // A shortcut only takes a block out of some paths, so the dominators of the
  // blocks that follow remain true.
  bool changed = false;
  for (Junction &junction : junctions)
    changed |= junction.thread();
  return changed;
}
