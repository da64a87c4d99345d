//===- StrengthReduce.cpp - Multiplications into additions ----------------===//
//
// A linear value that takes a multiplication becomes an induction variable of
// its own. If the old variable is then used only to count, and the new one
// cannot overflow, the exit test moves over and the old variable goes.
//
//   for (i = 0; i < 10; i += 3)          for (s = 3; s < 111; s += 27)
//     a[i * 9 + 3] += 5;            =>     a[s] += 5;
//
//===----------------------------------------------------------------------===//

#include "LoopUtils.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Support/Counter.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_STRENGTHREDUCEPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numReduced("strength-reduce", "induction variables made");
static Counter numTests("strength-reduce", "exit tests moved");
static Counter numRemoved("strength-reduce", "induction variables removed");

/// Each takes a register throughout the loop.
static constexpr unsigned kMaxNewVariables = 3;

static bool isArithmetic(Operation *op) {
  return isa<AddOp, SubOp, MulOp, ShlOp, NegOp>(op) &&
         isInteger(op->getResult(0));
}

/// Erases the arithmetic that served only to compute the value.
static void eraseIfUnused(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op || !isArithmetic(op) ||
      !llvm::all_of(op->getUses(), isEnvironmentUse))
    return;
  // The two inputs may share ops, so only one is followed; DCE gets the rest.
  Value input = op->getOperand(
      getConstant(op->getOperand(0)) ? op->getNumOperands() - 1 : 0);
  eraseOp(op);
  eraseIfUnused(input);
}

namespace {
class LoopReducer {
public:
  LoopReducer(MethodOp method, const ControlFlow &flow,
              LoopInduction &induction)
      : builder(method), flow(flow), induction(induction),
        loop(induction.getLoop()), entry(getLoopEntry(flow, loop)) {}

  Changed run();

private:
  struct Variable {
    Induction induction;
    Kind kind;
    /// The values that it stands for.
    SmallVector<Value, 2> replaced;
    BlockArgument phi = {};
  };

  std::optional<Induction> getReducible(Value value);
  void collect(Value value);
  void create(Variable &variable);
  /// The phi and all that only serves to compute it, if nothing else but `user`
  /// needs any of them; else nothing.
  SmallVector<Value> getIsolatedCycle(BlockArgument phi, Operation *user);
  void moveExitTest(const ExitTest &test);
  void removeUnusedVariables();

  Builder builder;
  const ControlFlow &flow;
  LoopInduction &induction;
  const Loop &loop;
  GotoOp entry;
  SmallVector<Variable, kMaxNewVariables> variables;
};
} // namespace

std::optional<Induction> LoopReducer::getReducible(Value value) {
  std::optional<Induction> linear = induction.classify(value);
  auto isOutside = [&](const Sum::Term &term) {
    return !induction.isDefinedInside(term.value) &&
           (!term.factor || !induction.isDefinedInside(term.factor));
  };
  if (!linear || linear->type != Induction::Linear ||
      !llvm::all_of(linear->initial.terms, isOutside) ||
      !llvm::all_of(linear->step.terms, isOutside))
    return std::nullopt;
  return linear;
}

/// Notes the product or, if that is all that it serves, the sum that it is in.
void LoopReducer::collect(Value value) {
  std::optional<Induction> linear = getReducible(value);
  if (!linear)
    return;
  auto uses = llvm::make_filter_range(
      value.getUses(), [](OpOperand &use) { return !isEnvironmentUse(use); });
  if (uses.empty())
    return;
  Operation *user = uses.begin()->getOwner();
  if (llvm::hasSingleElement(uses) && isArithmetic(user) &&
      induction.isDefinedInside(user->getResult(0)) &&
      getReducible(user->getResult(0)))
    return collect(user->getResult(0));

  Variable *equal = llvm::find_if(variables, [&](const Variable &variable) {
    return variable.kind == getKind(value) &&
           variable.induction.initial == linear->initial &&
           variable.induction.step == linear->step;
  });
  if (equal == variables.end() && variables.size() < kMaxNewVariables)
    variables.push_back({*linear, getKind(value), {value}});
  else if (equal != variables.end() &&
           !llvm::is_contained(equal->replaced, value))
    equal->replaced.push_back(value);
}

void LoopReducer::create(Variable &variable) {
  auto emit = [&](const Sum &sum) {
    return emitSum(builder.before(entry), sum, variable.kind,
                   [](Value value) { return value; });
  };
  Block *header = entry.getTarget();
  variable.phi =
      header->addArgument(builder.getType(variable.kind), entry.getLoc());
  Value step = emit(variable.induction.step);
  for (unsigned source : flow.getPredecessors(loop.header)) {
    Operation *branch = &flow.getBlock(source)->back();
    Value input =
        branch == entry
            ? emit(variable.induction.initial)
            : builder.before(branch).compute(OpKind::Add, {variable.phi, step});
    branch->insertOperands(branch->getNumOperands(), input);
  }
  for (Value value : variable.replaced)
    value.replaceAllUsesWith(variable.phi);
  ++numReduced;
}

SmallVector<Value> LoopReducer::getIsolatedCycle(BlockArgument phi,
                                                 Operation *user) {
  SmallVector<Value> cycle = {phi};
  for (unsigned next = 0; next < cycle.size(); ++next) {
    for (OpOperand &use : cycle[next].getUses()) {
      Operation *owner = use.getOwner();
      auto jump = dyn_cast<GotoOp>(owner);
      if (isArithmetic(owner)) {
        if (!llvm::is_contained(cycle, owner->getResult(0)))
          cycle.push_back(owner->getResult(0));
      } else if (jump ? jump.getTarget() != phi.getOwner() ||
                            use.getOperandNumber() != phi.getArgNumber()
                      : owner != user && !isEnvironmentUse(use)) {
        return {};
      }
    }
  }
  return cycle;
}

void LoopReducer::moveExitTest(const ExitTest &test) {
  auto counter = dyn_cast<BlockArgument>(test.counter);
  if (!test.tripCount || !counter || counter.getOwner() != entry.getTarget() ||
      getIsolatedCycle(counter, test.branch).empty())
    return;
  for (const Variable &variable : variables) {
    std::optional<int64_t> first =
        variable.induction.initial.getConstant(Kind::Int);
    int64_t step = variable.induction.step.getConstant(Kind::Int).value_or(0);
    if (variable.kind != Kind::Int || !first || !step)
      continue;
    int64_t end = *first + step * *test.tripCount;
    if (!llvm::isInt<32>(end))
      continue;
    Comparison stays{step > 0 ? Condition::LT : Condition::GT, variable.phi,
                     builder.getInt(int32_t(end))};
    bool staysIfTrue = test.branch->getSuccessor(0) == flow.getBlock(test.stay);
    (staysIfTrue ? stays : stays.negated()).assignTo(test.branch);
    ++numTests;
    return;
  }
}

void LoopReducer::removeUnusedVariables() {
  Block *header = entry.getTarget();
  for (unsigned index = header->getNumArguments(); index--;) {
    BlockArgument phi = header->getArgument(index);
    SmallVector<Value> cycle;
    if (isInteger(phi))
      cycle = getIsolatedCycle(phi, nullptr);
    if (cycle.empty())
      continue;
    for (Value value : cycle) {
      killInEnvironments(value);
      value.dropAllUses();
    }
    for (Value value : llvm::drop_begin(cycle))
      value.getDefiningOp()->erase();
    llvm::BitVector erased(header->getNumArguments());
    erasePhis(header, erased.set(index));
    ++numRemoved;
  }
}

Changed LoopReducer::run() {
  if (!entry)
    return Changed::Nothing;
  for (unsigned block = loop.header; block < loop.end; ++block)
    if (flow.getLoop(block) == &loop && induction.isInEveryIteration(block))
      for (MulOp product : flow.getBlock(block)->getOps<MulOp>())
        if (isInteger(product))
          collect(product);
  if (variables.empty())
    return Changed::Nothing;

  std::optional<ExitTest> test = induction.getExitTest();
  for (Variable &variable : variables)
    create(variable);
  // A debugger may ask for any variable.
  if (!builder.getMethod().getDebuggable()) {
    if (test && llvm::is_contained(test->branch->getOperands(), test->counter))
      moveExitTest(*test);
    for (Variable &variable : variables)
      llvm::for_each(variable.replaced, eraseIfUnused);
    removeUnusedVariables();
  }
  return Changed::Values;
}

namespace {
struct StrengthReducePass : impl::StrengthReducePassBase<StrengthReducePass> {
  Changed run(MethodOp method) override {
    if (method.getBody().hasOneBlock() || getControlFlow().getLoops().empty())
      return Changed::Nothing;
    Changed changed = createPreheaders(method, getControlFlow());
    invalidate(changed);
    const ControlFlow &flow = getControlFlow();
    // Inner loops first: what they compute before they start may be linear too.
    for (const Loop &loop : llvm::reverse(flow.getLoops()))
      if (LoopInduction *induction = getAnalysis<InductionAnalysis>().get(loop))
        changed |= LoopReducer(method, flow, *induction).run();
    return changed;
  }
};
} // namespace
