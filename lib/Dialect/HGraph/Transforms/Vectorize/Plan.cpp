//===- Plan.cpp - Whether and how a loop can be vectorized ----------------===//

#include "Plan.h"

#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

static constexpr unsigned kMaxLoopSize = 128;
/// The narrowest load, in bytes.
static constexpr unsigned kSmallestVector = 4;

std::optional<LaneOperator> hgraph::getLaneOperator(OpKind kind) {
  using enum OpKind;
  constexpr OpKind inOrder[] = {Add, Sub, Mul, Div, And, Or,
                                Xor, Min, Max, Shl, Shr, UShr};
  const OpKind *found = llvm::find(inOrder, kind);
  if (found == std::end(inOrder))
    return std::nullopt;
  return LaneOperator(found - inOrder);
}

bool VectorPlan::isKnownBefore(const Sum &sum) const {
  return llvm::none_of(sum.terms, [&](const Sum::Term &term) {
    return induction.isDefinedInside(term.value) ||
           (term.factor && induction.isDefinedInside(term.factor));
  });
}

StringRef VectorPlan::checkShape() {
  const std::optional<ExitTest> &test = induction.getExitTest();
  if (!test || test->step != 1 || !isKnownBefore(test->initial) ||
      !isKnownBefore(Sum::of(test->limit)))
    return "it does not count up by one to a limit";
  ArrayRef<Block *> blocks = flow.getBlocks(induction.getLoop());
  for (Block *block : blocks)
    if ((&block->back() != test->branch && !isa<GotoOp>(block->back())) ||
        (block != blocks.front() && block->getNumArguments()))
      return "it has branches";
  return countOps(blocks) > kMaxLoopSize ? "it is too large" : "";
}

/// A reduction is a chain of like ops, whose results nothing else reads.
std::optional<VectorPlan::Variable> VectorPlan::classify(BlockArgument phi) {
  if (!isInteger(phi))
    return std::nullopt;
  if (std::optional<Induction> linear = induction.classify(phi);
      linear && linear->type == Induction::Linear && linear->step.terms.empty())
    return Variable{linear->step.getConstant(getKind(phi))};

  std::optional<LaneOperator> combination;
  for (Value link = phi;;) {
    auto uses = llvm::make_filter_range(link.getUses(), [&](OpOperand &use) {
      return !isEnvironmentUse(use) &&
             induction.getLoop().contains(
                 flow.getIndex(use.getOwner()->getBlock()));
    });
    if (!llvm::hasSingleElement(uses))
      return std::nullopt;
    Operation *user = uses.begin()->getOwner();
    unsigned position = uses.begin()->getOperandNumber();
    if (isa<GotoOp>(user) && combination && position == phi.getArgNumber())
      return Variable{std::nullopt, *combination};
    bool subtracts = isa<SubOp>(user) && position == 0;
    if (!subtracts && !hasFlag(user, Commutes))
      return std::nullopt;
    auto next = getLaneOperator(subtracts ? OpKind::Add : getOpKind(user));
    if (combination && combination != next)
      return std::nullopt;
    combination = next;
    link = user->getResult(0);
  }
}

bool VectorPlan::addAccess(Operation *op) {
  Kind kind =
      isa<ArrayGetOp>(op) ? ArrayGetOp(op).getKind() : ArraySetOp(op).getKind();
  std::optional<Induction> index = induction.classify(op->getOperand(1));
  if (kind == Kind::Reference || induction.isDefinedInside(op->getOperand(0)) ||
      !index || index->type != Induction::Linear ||
      index->step.getConstant(Kind::Int) != 1 || !isKnownBefore(index->initial))
    return false;
  accesses.push_back({op, kind, index->initial});
  return true;
}

/// Goes backwards from the stores and reductions to all that they need.
StringRef VectorPlan::collectOps() {
  ArrayRef<Block *> blocks = flow.getBlocks(induction.getLoop());
  llvm::SmallDenseSet<Value, 16> needed;
  for (BlockArgument phi : blocks.front()->getArguments()) {
    std::optional<Variable> variable = classify(phi);
    if (!variable)
      return "it carries a value that is no counter or integer reduction";
    variables.push_back(*variable);
    if (!variable->step)
      needed.insert(getPhiInput(phi, blocks.back()).get());
  }

  for (Block *block : llvm::reverse(blocks)) {
    for (Operation &op : llvm::reverse(block->without_terminator())) {
      bool isAccess = isa<ArrayGetOp, ArraySetOp>(op);
      if (!isAccess && !hasFlag(&op, NoEffect) && !isa<SuspendCheckOp>(op))
        return "it has a check, a call or another effect";
      if (!isa<ArraySetOp>(op) && (!op.getNumResults() || isa<ConstantOp>(op) ||
                                   !needed.contains(op.getResult(0))))
        continue;
      if (isAccess && !addAccess(&op))
        return "it does not step through an array of numbers by one";
      needed.insert_range(op.getOperands().drop_front(isAccess ? 2 : 0));
      ops.push_back(&op);
    }
  }
  std::ranges::reverse(ops);
  std::ranges::reverse(accesses);

  for (auto [phi, variable] :
       llvm::zip(blocks.front()->getArguments(), variables))
    if (variable.step && needed.contains(phi))
      return "it computes with its counter";
  return accesses.empty() ? "it has no array" : "";
}

void VectorPlan::chooseIntLane() {
  Kind narrowest = Kind::Byte;
  unsigned keptSize = sizeof(int32_t);
  for (const Access &access : accesses)
    narrowest = std::max(narrowest, toLaneKind(access.kind));
  for (Operation *op : ops) {
    if (op->getNumResults() && getKind(op->getResult(0)) != Kind::Int)
      return;
    if (auto convert = dyn_cast<ConvertOp>(op);
        convert && getKind(convert.getInput()) == Kind::Int)
      keptSize = std::min(keptSize, abi::getSize(convert.getKind()));
    else if (isa<MulOp>(op) ||
             (isa<ShlOp>(op) && getConstant(op->getOperand(1))))
      narrowest = std::max(narrowest, Kind::Short);
    else if (!isa<AddOp, SubOp, NegOp, AndOp, OrOp, XorOp, NotOp, ArrayGetOp,
                  ArraySetOp>(op))
      return;
  }
  if (narrowest < Kind::Int && abi::getSize(narrowest) <= keptSize &&
      llvm::all_of(
          variables, [](const Variable &v) { return v.step.has_value(); }))
    intLane = narrowest;
}

bool VectorPlan::isSupported(Operation *op) const {
  if (isa<ArrayGetOp, ArraySetOp>(op))
    return true;
  if (!llvm::all_of(op->getOperands(), [](Value input) {
        return isInteger(input) || isFloat(input);
      }))
    return false;
  Kind lane = getLaneKind(op->getResult(0));
  switch (OpKind kind = getOpKind(op)) {
  case OpKind::Neg:
  case OpKind::Not:
  case OpKind::Shl:
    return true;
  case OpKind::Abs:
    return lane != Kind::Long;
  case OpKind::Ror:
    return getConstant(op->getOperand(1)).has_value();
  case OpKind::Convert: {
    Kind from = getKind(op->getOperand(0));
    return from == Kind::Int ||
           isFloat(op->getOperand(0)) == (lane >= Kind::Float);
  }
  case OpKind::Select:
    return lane == getLaneKind(op->getOperand(0)) &&
           appliesTo(LaneOperator::Greater, lane) &&
           SelectOp(op).getCondition() < Condition::ULT;
  default: {
    std::optional<LaneOperator> same = getLaneOperator(kind);
    return same && appliesTo(*same, lane);
  }
  }
}

/// Fails if there is one for certain.
bool VectorPlan::findHazards() {
  for (auto [position, later] : llvm::enumerate(accesses)) {
    for (const Access &earlier : ArrayRef(accesses).take_front(position)) {
      if (earlier.kind != later.kind ||
          (isa<ArrayGetOp>(earlier.op) && isa<ArrayGetOp>(later.op)))
        continue;
      Hazard hazard{stripChecks(earlier.op->getOperand(0)),
                    stripChecks(later.op->getOperand(0)), later.index};
      hazard.lead.add(earlier.index, -1);
      std::optional<int64_t> lead = hazard.lead.getConstant(Kind::Int);
      if (lead && (*lead <= 0 || *lead >= numLanes))
        continue;
      if (lead && hazard.earlier == hazard.later)
        return false;
      hazards.push_back(std::move(hazard));
    }
  }
  return true;
}

StringRef VectorPlan::compute(unsigned vectorSize) {
  if (StringRef obstacle = checkShape(); !obstacle.empty())
    return obstacle;
  if (StringRef obstacle = collectOps(); !obstacle.empty())
    return obstacle;
  chooseIntLane();

  unsigned widest = 1, narrowest = sizeof(int64_t);
  for (Operation *op : ops) {
    if (!isSupported(op))
      return "vectors lack one of its operations";
    for (Value value : llvm::concat<Value>(op->getOperands(), op->getResults()))
      if (!isReference(value))
        widest = std::max(widest, abi::getSize(getLaneKind(value)));
  }
  for (const Access &access : accesses)
    narrowest = std::min(narrowest, abi::getSize(access.kind));
  numLanes = vectorSize / widest;

  if (numLanes * narrowest < kSmallestVector)
    return "its elements differ too much in width";
  if (induction.getExitTest()->tripCount.value_or(INT64_MAX) < numLanes)
    return "it is too short";
  return findHazards() ? "" : "an iteration depends on one shortly before it";
}
