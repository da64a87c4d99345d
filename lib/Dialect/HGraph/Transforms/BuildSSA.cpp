//===- BuildSSA.cpp - Replace locals by SSA values and phis ---------------===//
//
// The twelve steps that docs/ssa.md lists. Dex constants and moves have no
// type, so one merge may need a phi for each type that its uses ask for:
//
//     local_store %v0, %zero : i32            goto ^merge(%zero, %null)
//     goto ^merge                       =>  ^merge(%i: i32, %r: !hgraph.ref):
//   ^merge:
//     %i = local_load %v0 : i32
//     %r = local_load %v0 : !hgraph.ref
//
//===----------------------------------------------------------------------===//

#include "PhiGraph.h"
#include "dexmlir/Dialect/HGraph/IR/Syntax.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"
#include "dexmlir/Support/Counter.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_BUILDSSAPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numConsidered("build-ssa", "merges considered");

/// Only a debugger reads the numbers in an environment, and to list each
/// register at each safepoint is quadratic. Past so many, only references are.
static constexpr unsigned kMaxFullyListedRegisters = 64;

namespace {
class SSABuilder {
public:
  LogicalResult build(MethodOp method, const ControlFlow &controlFlow,
                      BuildSSAPassOptions options = {});
  Changed getChange() const { return changed; }

private:
  /// The Def of every local at some point: an offset into `states`. Points
  /// share one until a store comes between them.
  using State = uint32_t;

  LogicalResult numberLocals(MethodOp method);
  void visitBlock(unsigned block);
  void mergePredecessors(unsigned block);
  void store(unsigned local, Value value);
  void makeStateWritable();
  void fillLoopPhis();
  LogicalResult typeLoads();
  void reviveForDebugger();
  LogicalResult replaceLoads();
  void fillEnvironments(MethodOp method, bool trim);
  void removeLocals(MethodOp method);

  DefId &at(State state, unsigned local) { return states[state + local]; }
  static unsigned getLocalIndex(Operation *access) {
    return getScratch(access->getOperand(0).getDefiningOp());
  }

  struct Load {
    LocalLoadOp op;
    DefId def;
    Kind kind;
  };

  const ControlFlow *flow = nullptr;
  Builder *builder = nullptr;
  PhiGraph graph;
  /// Sorted by register.
  std::vector<LocalOp> locals;
  std::vector<DefId> states;
  std::vector<State> blockExits;
  State current = 0;
  bool currentIsShared = false;
  Changed changed = Changed::Values;
  std::vector<Load> loads;
  std::vector<std::pair<EnvOp, State>> environments;
  std::vector<std::pair<DefId, unsigned>> loopPhis;
};
} // namespace

LogicalResult SSABuilder::numberLocals(MethodOp method) {
  for (Operation &op : method.getEntryBlock())
    if (getOpKind(&op) == OpKind::Local)
      locals.emplace_back(&op);
  llvm::sort(locals, [](LocalOp lhs, LocalOp rhs) {
    return lhs.getDexRegister() < rhs.getDexRegister();
  });
  for (auto [index, local] : llvm::enumerate(locals)) {
    if (index && locals[index - 1].getDexRegister() == local.getDexRegister())
      return local.emitOpError("declares a register twice");
    getScratch(local) = index;
  }
  return success();
}

void SSABuilder::makeStateWritable() {
  if (!std::exchange(currentIsShared, false))
    return;
  State copy = states.size();
  states.resize(copy + locals.size());
  std::copy_n(states.data() + current, locals.size(), states.data() + copy);
  current = copy;
}

void SSABuilder::store(unsigned local, Value value) {
  auto move = value.getDefiningOp<LocalLoadOp>();
  DefId def = move ? getScratch(move) : graph.addValue(value);
  makeStateWritable();
  at(current, local) = def;

  // A wide value lives in two registers, and overwriting either ends it.
  int32_t number = locals[local].getDexRegister();
  if (isWide(getKind(value)) && local + 1 < locals.size() &&
      locals[local + 1].getDexRegister() == number + 1)
    at(current, local + 1) = kUndefined;
  if (local && locals[local - 1].getDexRegister() == number - 1 &&
      graph[at(current, local - 1)].kinds.isWide())
    at(current, local - 1) = kUndefined;
}

void SSABuilder::mergePredecessors(unsigned block) {
  ArrayRef<unsigned> sources = flow->getPredecessors(block);
  current = blockExits[sources.front()];
  currentIsShared = true;
  if (sources.size() == 1)
    return;

  ArrayRef<unsigned> visited =
      sources.take_while([&](unsigned source) { return source < block; });
  bool isLoopHeader = visited.size() != sources.size();
  for (unsigned local = 0; local < locals.size(); ++local) {
    DefId first = at(current, local);
    if (first == kUndefined)
      continue;
    bool defined = true, differs = false;
    KindSet kinds = graph[first].kinds;
    for (unsigned source : visited.drop_front()) {
      DefId input = at(blockExits[source], local);
      defined &= input != kUndefined;
      differs |= input != first;
      kinds &= graph[input].kinds;
    }
    if (!differs && !isLoopHeader)
      continue;

    makeStateWritable();
    DefId &merged = at(current, local) = kUndefined;
    if (!defined)
      continue;
    merged = graph.addPhi(block, locals[local].getDexRegister(), sources.size(),
                          kinds);
    for (auto [source, input] :
         llvm::zip(visited, graph.getInputs(graph[merged])))
      input = at(blockExits[source], local);
    if (isLoopHeader)
      loopPhis.emplace_back(merged, local);
  }
}

void SSABuilder::visitBlock(unsigned block) {
  if (block)
    mergePredecessors(block);
  for (Operation &op : llvm::make_early_inc_range(*flow->getBlock(block))) {
    switch (getOpKind(&op)) {
    case OpKind::LocalLoad:
      getScratch(&op) = at(current, getLocalIndex(&op));
      loads.push_back({cast<LocalLoadOp>(op), getScratch(&op), Kind::Void});
      break;
    case OpKind::LocalStore:
      store(getLocalIndex(&op), op.getOperand(1));
      discard(&op);
      break;
    case OpKind::Env:
      if (builder->getMethod().getStage() != Stage::Locals)
        break;
      environments.emplace_back(cast<EnvOp>(op), current);
      currentIsShared = true;
      break;
    default:
      break;
    }
  }
  blockExits.push_back(current);
}

void SSABuilder::fillLoopPhis() {
  for (auto [id, local] : loopPhis) {
    const Def &phi = graph[id];
    for (auto [source, input] :
         llvm::zip(flow->getPredecessors(phi.block), graph.getInputs(phi)))
      input = at(blockExits[source], local);
  }
}

static bool isEqualityTest(Operation *op) {
  auto branch = dyn_cast<IfOp>(op);
  return branch && branch.getCondition() <= Condition::NE;
}

LogicalResult SSABuilder::typeLoads() {
  for (Load &load : loads) {
    if (load.op->use_empty())
      continue;
    load.kind = getKind(load.op.getResult());
    if (load.kind == Kind::Int && !graph[load.def].kinds.contains(Kind::Int) &&
        llvm::all_of(load.op->getUsers(), isEqualityTest))
      load.kind = Kind::Reference;
    if (!graph.require(load.def, load.kind))
      return load.op.emitOpError("reads v")
             << locals[getLocalIndex(load.op)].getDexRegister() << " of "
             << builder->getMethod().getMethod()->str()
             << ", which does not hold a value of type " << load.op.getType()
             << " on every path";
  }
  return success();
}

void SSABuilder::reviveForDebugger() {
  for (auto [env, state] : environments) {
    for (unsigned local = 0; local < locals.size(); ++local) {
      const Def &def = graph[graph[at(state, local)].replacement];
      if (def.equivalents.empty() && !def.kinds.empty())
        graph.require(def.replacement, def.kinds.front());
    }
  }
}

LogicalResult SSABuilder::replaceLoads() {
  SmallVector<Operation *> referenceTests;
  for (Load &load : loads) {
    if (load.kind == Kind::Reference && !isReference(load.op))
      llvm::append_range(referenceTests, load.op->getUsers());
    if (load.kind != Kind::Void)
      load.op.getResult().replaceAllUsesWith(
          graph.getValue(load.def, load.kind));
    discard(load.op);
  }

  for (Operation *test : referenceTests) {
    for (OpOperand &operand : test->getOpOperands()) {
      if (isReference(operand.get()))
        continue;
      if (getConstant(operand.get()) != 0)
        return test->emitOpError("compares a reference with a number");
      operand.set(builder->getNull());
    }
  }
  return success();
}

void SSABuilder::fillEnvironments(MethodOp method, bool trim) {
  if (trim && !method.environmentsKeepAlive(builder->getType(Kind::Reference)))
    return;
  SmallVector<int32_t, 32> registers;
  SmallVector<Value, 32> values;
  std::optional<State> described;
  bool listsNumbers = method.getDebuggable() ||
                      (!trim && locals.size() <= kMaxFullyListedRegisters);
  for (auto [env, state] : environments) {
    if (std::exchange(described, state) != state) {
      registers.clear();
      values.clear();
      for (auto [index, local] : llvm::enumerate(locals)) {
        DefId id = graph[at(state, index)].replacement;
        const Def &def = graph[id];
        if ((!def.value && def.equivalents.empty()) ||
            (!listsNumbers && !def.kinds.contains(Kind::Reference)))
          continue;
        Kind kind = def.value ? getKind(def.value) : def.equivalents.front();
        if (kind != Kind::Reference && !listsNumbers)
          continue;
        registers.push_back(local.getDexRegister());
        values.push_back(graph.getValue(id, kind));
      }
    }
    if (!values.empty() || env->getNumOperands())
      env.setValues(registers, values);
  }
}

void SSABuilder::removeLocals(MethodOp method) {
  for (LocalOp local : locals)
    discard(local);
  // Constants that were only ever stored, or stand replaced by an equivalent.
  for (Operation &op : llvm::make_early_inc_range(method.getEntryBlock())) {
    if (!isa<ConstantOp>(op))
      break;
    if (op.use_empty())
      discard(&op);
  }
  method.setStage(Stage::SSA);
}

LogicalResult SSABuilder::build(MethodOp method, const ControlFlow &controlFlow,
                                BuildSSAPassOptions options) {
  Builder methodBuilder(method);
  builder = &methodBuilder;
  flow = &controlFlow;
  graph.reset(methodBuilder, controlFlow);
  locals.clear();
  blockExits.clear();
  loads.clear();
  environments.clear();
  loopPhis.clear();
  if (failed(numberLocals(method)))
    return failure();
  states.assign(locals.size(), kUndefined);
  current = 0;
  currentIsShared = false;

  // Steps 1 and 2.
  for (unsigned block = 0; block < flow->size(); ++block)
    visitBlock(block);
  fillLoopPhis();
  numConsidered += graph.getPhis().size();
  // Steps 3 to 6: a phi is dead until a use asks for an equivalent, and it has
  // at most one of each type.
  graph.propagateKinds();
  if (failed(typeLoads()))
    return failure();
  // Step 7.
  graph.findRedundantPhis();
  // Step 10.
  if (method.getDebuggable())
    reviveForDebugger();

  if (options.printPhis) {
    llvm::outs() << "phis of " << method.getMethod()->str() << '\n';
    graph.print(llvm::outs());
  }

  // Steps 11, 8, 9 and 12, as the graph becomes IR.
  changed = graph.createPhis();
  if (failed(replaceLoads()))
    return failure();
  fillEnvironments(method, options.trimEnvironments);
  removeLocals(method);
  return success();
}

void hgraph::promoteLocals(MethodOp method) {
  ControlFlow flow(method);
  eraseUnreachableBlocks(method, flow);
  if (failed(SSABuilder().build(method, flow)))
    llvm::reportFatalInternalError("a pass read a local that it did not write");
}

namespace {
struct BuildSSAPass : impl::BuildSSAPassBase<BuildSSAPass> {
  using Base::Base;

  bool accepts(Stage) const override { return true; }

  Changed run(MethodOp method) override {
    if (method.getStage() != Stage::Locals)
      return Changed::Nothing;
    if (failed(builder.build(method, getControlFlow(),
                             {printPhis, trimEnvironments})))
      signalPassFailure();
    return builder.getChange();
  }

  SSABuilder builder;
};
} // namespace
