//===- CheckAllocation.cpp - Prove an allocation right --------------------===//
//
// Runs the allocated method on symbols: each place holds an SSA value, or
// nothing known. A merge keeps what all its edges agree on, and a safepoint
// forgets every reference that is not in a root, since the object may move.
// Once that is stable, each operand's place must hold the operand:
//
//   parallel_move %a <r3 = r7>
//   invoke "f"() at %e                 (r3 is missing from its roots)
//   %n = array_length %a <r0 = r3>     error: r3 does not hold %a
//
// It shares nothing with the allocator but the target's constraints.
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Dialect/HGraph/Transforms/MethodPass.h"
#include "dexmlir/RegAlloc/Machine.h"
#include "dexmlir/RegAlloc/Passes.h"
#include "mlir/IR/AsmState.h"

namespace dexmlir::regalloc {
#define GEN_PASS_DEF_CHECKALLOCATIONPASS
#include "dexmlir/RegAlloc/Passes.h.inc"
} // namespace dexmlir::regalloc

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::regalloc;

static bool isConstant(Value value) {
  Operation *op = value.getDefiningOp();
  return op && isConstantLike(op);
}
static bool isMovable(Value value) {
  return value && isReference(value) && !isConstant(value);
}

namespace {
/// The value in each place that is known to hold one.
using State = llvm::SmallDenseMap<unsigned, Value, 32>;

unsigned getKey(Place place) { return place.getIndex() << 3 | place.getKind(); }
Place fromKey(unsigned key) { return {Place::Kind(key & 7), key >> 3}; }

class Checker {
public:
  Checker(MethodOp method, const Machine &machine, const ControlFlow &flow)
      : method(method), machine(machine), flow(flow), entries(flow.size()),
        outdated(flow.size()) {}

  /// What a place holds only ever becomes less known, so a fault that shows on
  /// the way to the fixed point is a real one.
  LogicalResult run() {
    machine.getParameterPlaces(method, parameters);
    for (auto [place, value] :
         llvm::zip(parameters, method.getEntryBlock().getArguments()))
      set(place, value);
    arrive(0);
    while (outdated.any()) {
      for (unsigned block = 0; block < flow.size(); ++block) {
        if (!outdated[block])
          continue;
        outdated.reset(block);
        state = *entries[block];
        for (Operation &next : *flow.getBlock(block)) {
          op = &next;
          if (checkOp(); hasFailed)
            return failure();
        }
        leave(block);
      }
    }
    return success();
  }

private:
  void require(bool isMet, Place place, const char *problem, Value value = {}) {
    if (!isMet)
      report(place.str() + " " + problem, value);
  }

  void report(const Twine &problem, Value value = {}) {
    if (std::exchange(hasFailed, true))
      return;
    std::string text;
    llvm::raw_string_ostream stream(text);
    mlir::AsmState names(method);
    stream << "in " << method.getMethod()->str() << ", " << problem;
    if (value)
      value.printAsOperand(stream << ' ', names);
    stream << " at: ";
    op->print(stream, names);
    mlir::emitError(op->getLoc(), text);
  }

  Value get(Place place) const { return state.lookup(getKey(place)); }
  void set(Place place, Value value) {
    for (unsigned part : llvm::seq(countParts(place, value)))
      state[getKey({place.getKind(), place.getIndex() + part})] = value;
  }
  bool holds(Place place, Value value) const {
    return llvm::all_of(
        llvm::seq(countParts(place, value)), [&](unsigned part) {
          return get({place.getKind(), place.getIndex() + part}) == value;
        });
  }
  static unsigned countParts(Place place, Value value) {
    return place.isStack() && isVector(value) ? Place::kSlotsOfVector : 1;
  }
  void forgetIf(function_ref<bool(Place, Value)> predicate) {
    for (auto entry = state.begin(); entry != state.end();)
      if (auto current = entry++;
          predicate(fromKey(current->first), current->second))
        state.erase(current);
  }

  void arrive(unsigned block) {
    std::optional<State> &entry = entries[block];
    if (!entry) {
      entry = state;
      outdated.set(block);
      return;
    }
    for (auto known = entry->begin(); known != entry->end();) {
      if (auto current = known++;
          state.lookup(current->first) != current->second) {
        entry->erase(current);
        outdated.set(block);
      }
    }
  }

  /// The phis are those of the last successor.
  void leave(unsigned block) {
    ArrayRef<unsigned> successors = flow.getSuccessors(block);
    if (successors.empty())
      return;
    for (unsigned successor : successors.drop_back())
      arrive(successor);
    Block *last = flow.getBlock(successors.back());
    // The results of the last iteration, or of an op that threw, are gone.
    Operation *guarded = isa<TryOp>(op) ? op->getPrevNode() : nullptr;
    forgetIf([&](Place, Value value) {
      auto phi = dyn_cast<BlockArgument>(value);
      return phi ? phi.getOwner() == last : value.getDefiningOp() == guarded;
    });
    for (auto [place, phi] :
         llvm::zip(getPlaces(Allocation::Operands), last->getArguments()))
      if (!place.isNone())
        set(place, phi);
    arrive(successors.back());
  }

  ArrayRef<Place> getPlaces(Allocation::Part part) const {
    return getAllocation(op).get(part);
  }

  void requireCount(Allocation::Part part, size_t count) {
    static constexpr const char *kParts[] = {"results", "operands", "temps",
                                             "roots", "environment values"};
    if (getPlaces(part).size() != count)
      report("expected " + Twine(count) + " places for " + kParts[part]);
  }

  void requireRead(Place place, Value value) {
    require(place.isConstant() ? isConstant(value) : holds(place, value), place,
            "does not hold", value);
  }

  void requireRegister(Place place, bool isFloat) {
    require(toSet(place) & machine.allocatable &
                (isFloat ? kFloatRegisters : kGeneralRegisters),
            place, "is not an allocatable register of the right class");
  }

  void checkOp() {
    switch (getOpKind(op)) {
    case OpKind::Constant:
    case OpKind::LoadClass:
    case OpKind::LoadString:
    case OpKind::Env:
      return;
    case OpKind::ParallelMove:
      return checkMove();
    case OpKind::Goto:
    case OpKind::Try:
      requireCount(Allocation::Operands, op->getNumOperands());
      for (auto [place, value] :
           llvm::zip(getPlaces(Allocation::Operands), op->getOperands()))
        if (!place.isNone())
          requireRead(place, value);
      return;
    default:
      return checkInstruction();
    }
  }

  void checkMove() {
    requireCount(Allocation::Results, op->getNumOperands());
    requireCount(Allocation::Operands, op->getNumOperands());
    for (auto [from, value] :
         llvm::zip(getPlaces(Allocation::Operands), op->getOperands()))
      requireRead(from, value);
    llvm::SmallDenseSet<unsigned, 16> targets;
    for (auto [to, value] :
         llvm::zip(getPlaces(Allocation::Results), op->getOperands())) {
      require(targets.insert(getKey(to)).second, to, "is written twice");
      if (to.getKind() == Place::Spill)
        require(to.getIndex() + countParts(to, value) <=
                    unsigned(method.getSpillSlots()),
                to, "is outside the frame");
      else if (to.getKind() != Place::Outgoing)
        requireRegister(to, needsFloatRegister(value));
      set(to, value);
    }
  }

  void checkInstruction() {
    constraints.reset(getInputs(op).size());
    machine.getConstraints(op, constraints);
    requireCount(Allocation::Results, op->getNumResults());
    requireCount(Allocation::Operands, getInputs(op).size());
    requireCount(Allocation::Temps,
                 constraints.generalTemps + constraints.floatTemps);
    if (hasFailed)
      return;

    RegisterSet destroyed = machine.getDestroyed(constraints);
    RegisterSet read = 0, late = checkOperands(read);
    require(!(late & destroyed),
            Place::getRegister(llvm::countr_zero(late & destroyed)),
            "is destroyed while the op still reads it");
    for (auto [index, temp] : llvm::enumerate(getPlaces(Allocation::Temps))) {
      requireRegister(temp, index >= constraints.generalTemps);
      require(!(toSet(temp) & (read | destroyed)), temp,
              "is not free for a temp");
      destroyed |= toSet(temp);
    }
    Place result;
    if (op->getNumResults() && !hasFlag(op, Forwards))
      checkResult(result = getAllocation(op).getResult(), late | destroyed);

    forgetIf([&](Place place, Value) {
      return (toSet(place) & destroyed) || place == result ||
             (constraints.isCall && place.getKind() == Place::Outgoing);
    });
    if (constraints.safepoint == Safepoint::Always ||
        (constraints.safepoint == Safepoint::WhenThrowing &&
         (getGuard(op) || method.getDebuggable())))
      checkSafepoint();
    else
      requireCount(Allocation::Roots, 0);
    if (!result.isNone())
      set(result, op->getResult(0));
  }

  /// Returns the registers of the late operands, and adds all to `read`.
  RegisterSet checkOperands(RegisterSet &read) {
    RegisterSet late = 0;
    for (auto [place, value, rule] :
         llvm::zip(getPlaces(Allocation::Operands), getInputs(op),
                   constraints.operands)) {
      bool fits = false;
      switch (rule.kind) {
      case OperandRule::Register:
        fits = place.isRegister();
        break;
      case OperandRule::RegisterOrStack:
        fits = place.isRegister() || place.isStack();
        break;
      case OperandRule::Fixed:
        fits = place == rule.place;
        break;
      case OperandRule::Immediate:
        fits = place.isConstant();
        break;
      case OperandRule::Unused:
        // It must have been kept, and so have been a root, up to here.
        require(isConstant(value) ||
                    llvm::is_contained(llvm::make_second_range(state), value),
                Place(), "of the places holds", value);
        continue;
      }
      require(fits, place, "breaks the constraint on", value);
      requireRead(place, value);
      read |= toSet(place);
      late |= rule.late ? toSet(place) : 0;
    }
    return late;
  }

  void checkResult(Place place, RegisterSet taken) {
    const ResultRule &rule = constraints.result;
    Value result = op->getResult(0);
    if (rule.kind == ResultRule::Fixed)
      return require(place == rule.place, place, "breaks the constraint on",
                     result);
    requireRegister(place, needsFloatRegister(result));
    require(!(toSet(place) & taken), place, "is not free for", result);
    if (rule.kind == ResultRule::SameAsOperand)
      require(place == getAllocation(op).getOperand(rule.operand), place,
              "is not the register of the operand tied to", result);
  }

  void checkSafepoint() {
    llvm::SmallDenseSet<unsigned, 16> roots;
    llvm::SmallDenseSet<Value, 16> rooted;
    for (Place root : getPlaces(Allocation::Roots)) {
      require(isMovable(get(root)) && root.getKind() != Place::Outgoing, root,
              "is a root, but holds no reference");
      require(roots.insert(getKey(root)).second, root, "is a root twice");
      rooted.insert(get(root));
    }
    forgetIf([&](Place place, Value value) {
      return isMovable(value) && !roots.contains(getKey(place));
    });

    for (auto [place, value, rule] :
         llvm::zip(getPlaces(Allocation::Operands), getInputs(op),
                   constraints.operands))
      if (rule.late && !place.isNone() && isMovable(value))
        require(get(place) == value, place, "is read late, but is no root for",
                value);

    SmallVector<Value, 16> described;
    for (EnvOp env = getEnv(op); env; env = env.getCaller())
      llvm::append_range(described, env.getValues());
    for (Value value : described)
      if (isMovable(value) && method.environmentsKeepAlive(value.getType()))
        require(rooted.contains(value), Place(), "of the roots holds", value);
    requireCount(Allocation::Environment,
                 method.getDebuggable() ? described.size() : 0);
    for (auto [place, value] :
         llvm::zip(getPlaces(Allocation::Environment), described))
      requireRead(place, value);
  }

  MethodOp method;
  const Machine &machine;
  const ControlFlow &flow;
  SmallVector<Place, 16> parameters;
  std::vector<std::optional<State>> entries;
  llvm::BitVector outdated;

  Operation *op = nullptr;
  State state;
  Constraints constraints;
  bool hasFailed = false;
};

struct CheckAllocationPass
    : regalloc::impl::CheckAllocationPassBase<CheckAllocationPass> {
  bool accepts(Stage stage) const override { return stage == Stage::Allocated; }

  Changed run(MethodOp method) override {
    const Machine *machine = Machine::find(method);
    if (!machine || failed(Checker(method, *machine, getControlFlow()).run()))
      signalPassFailure();
    return Changed::Nothing;
  }
};
} // namespace
