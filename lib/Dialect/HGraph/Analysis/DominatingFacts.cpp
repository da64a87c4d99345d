//===- DominatingFacts.cpp - What tests and checks have proved ------------===//

#include "dexmlir/Dialect/HGraph/Analysis/DominatingFacts.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::hgraph::outcome;

// These keep a question cheap, however large the method.
static constexpr unsigned kMaxFactsSearched = 32;
static constexpr unsigned kMaxPhiDepth = 2;
static constexpr unsigned kMaxPhiInputs = 4;

static const void *getSubject(Value value) {
  return stripChecks(value).getAsOpaquePointer();
}

void DominatingFacts::reset(MethodOp newMethod, const ControlFlow &newFlow) {
  method = newMethod;
  flow = &newFlow;
  types.emplace(method);
  facts.clear();
  latest.clear();
}

void DominatingFacts::add(const void *subject, unsigned block, Fact fact) {
  fact.block = block;
  fact.previous = std::exchange(latest[subject], facts.size() + 1);
  facts.push_back(fact);
}

template <typename Visitor>
void DominatingFacts::forEachFact(const void *subject, unsigned block,
                                  Visitor visit) const {
  unsigned next = facts.empty() ? 0 : latest.lookup(subject);
  for (unsigned count = 0; next && count < kMaxFactsSearched; ++count) {
    const Fact &fact = facts[next - 1];
    if (fact.block == block || fact.block == 0 ||
        (fact.block < block && flow->dominates(fact.block, block)))
      visit(fact);
    next = fact.previous;
  }
}

//===----------------------------------------------------------------------===//
// Learning
//===----------------------------------------------------------------------===//

void DominatingFacts::addType(Value reference, unsigned block,
                              ReferenceType type, Value check) {
  add(getSubject(reference), block,
      {.kind = Fact::HasType, .other = check, .type = type});
}

void DominatingFacts::addComparison(const Comparison &comparison,
                                    unsigned block) {
  auto [condition, lhs, rhs] = comparison;
  if (!getConstant(lhs))
    add(getSubject(lhs), block,
        {.kind = Fact::Compares,
         .outcomes = getOutcomes(condition, isFloat(lhs)),
         .other = rhs});
}

void DominatingFacts::learnFromTest(Comparison comparison, unsigned block) {
  if (Operation *op = comparison.lhs.getDefiningOp(); op && isConstantLike(op))
    comparison = comparison.swapped();
  auto [condition, lhs, rhs] = comparison;
  std::optional<int64_t> constant = getConstant(rhs);
  bool equal = condition == Condition::EQ;
  if (constant && isReference(lhs))
    return addType(lhs, block, {.nonNull = !equal, .isNull = equal});
  addComparison(comparison, block);
  addComparison(comparison.swapped(), block);

  if (auto classOf = lhs.getDefiningOp<ClassOfOp>(); classOf && equal)
    addType(classOf.getObject(), block,
            ReferenceType::exactly(getKnownClass(rhs)));

  auto test = lhs.getDefiningOp<InstanceOfOp>();
  if (!test || !constant)
    return;
  auto admits = [&](int64_t result) {
    return *comparison.decide(
        getOutcomes(Bounds{result, result}, Bounds{*constant, *constant}));
  };
  ReferenceType type =
      ReferenceType::instanceOf(getKnownClass(test.getTarget()));
  type.nonNull = true;
  if (!admits(0))
    addType(test.getInput(), block, type);
  else if (!admits(1) && type.bound)
    add(getSubject(test.getInput()), block,
        {.kind = Fact::IsNoInstance, .type = type});
}

void DominatingFacts::learnOnEntry(unsigned block) {
  Block *target = flow->getBlock(block);
  if (!target->hasOneUse())
    return;
  mlir::BlockOperand &edge = *target->use_begin();
  if (getOpKind(edge.getOwner()) != OpKind::If)
    return;
  Comparison comparison = Comparison::of(edge.getOwner());
  learnFromTest(edge.getOperandNumber() ? comparison.negated() : comparison,
                block);
}

void DominatingFacts::learnFromCheck(Operation *op, unsigned block) {
  if (TryOp guard = getGuard(op))
    block = flow->getIndex(guard.getNormal());
  switch (getOpKind(op)) {
  case OpKind::NullCheck:
    return addType(op->getOperand(0), block, {.nonNull = true},
                   op->getResult(0));
  case OpKind::CheckCast:
    if (const Class *target = getKnownClass(op->getOperand(1)))
      addType(op->getOperand(0), block, ReferenceType::instanceOf(target),
              op->getResult(0));
    return;
  case OpKind::ClinitCheck:
    if (const Class *cls = getKnownClass(op->getOperand(0)))
      add(cls, block, {.kind = Fact::Initialized});
    return;
  default:
    return;
  }
}

void DominatingFacts::learnAll() {
  for (auto [index, block] : llvm::enumerate(flow->getBlocks())) {
    learnOnEntry(index);
    for (Operation &op : *block)
      learnFrom(&op, index);
  }
}

//===----------------------------------------------------------------------===//
// Questions
//===----------------------------------------------------------------------===//

/// An input may have been tested on its way, as in `x == null ? y : x`.
ReferenceType DominatingFacts::getTypeOfInputs(BlockArgument phi,
                                               unsigned depth) {
  std::optional<ReferenceType> joined;
  unsigned count = 0;
  for (Block *predecessor : phi.getOwner()->getPredecessors()) {
    if (++count > kMaxPhiInputs)
      return {};
    ReferenceType input = getType(getPhiInput(phi, predecessor).get(),
                                  flow->getIndex(predecessor), depth + 1);
    joined = joined ? joined->join(input) : input;
  }
  return joined.value_or(ReferenceType());
}

ReferenceType DominatingFacts::getType(Value reference, unsigned block,
                                       unsigned depth) {
  ReferenceType type = types->get(reference);
  if (facts.empty() || (type.exact && type.nonNull))
    return type;
  Value root = stripChecks(reference);
  forEachFact(root.getAsOpaquePointer(), block, [&](const Fact &fact) {
    if (fact.kind == Fact::HasType)
      type = type.meet(fact.type);
  });
  if (auto phi = dyn_cast<BlockArgument>(root); phi && depth < kMaxPhiDepth)
    type = type.meet(getTypeOfInputs(phi, depth));
  return type;
}

std::optional<bool> DominatingFacts::isInstance(Value reference,
                                                const Class *target,
                                                unsigned block) {
  std::optional<bool> answer;
  auto consider = [&](const ReferenceType &type) {
    if (type.fits(target))
      answer = true;
    else if (!answer && type.excludes(target))
      answer = false;
  };
  consider(getType(reference, block));
  // That type has room for only one of several interfaces.
  forEachFact(getSubject(reference), block, [&](const Fact &fact) {
    if (fact.kind == Fact::HasType)
      consider(fact.type);
    else if (fact.kind == Fact::IsNoInstance && !answer &&
             target->isSubtypeOf(fact.type.bound))
      answer = false;
  });
  return answer;
}

/// Keeps the values that can compare in one of these ways with `other`.
static Bounds narrow(Bounds bounds, Outcomes outcomes, Bounds other) {
  int step = outcomes & kEqual ? 0 : 1;
  bool isBelow = !(outcomes & (kBothGreater | kOnlySignedLess));
  if (isBelow && other.min >= 0) {
    bounds.min = std::max<int64_t>(bounds.min, 0);
    outcomes &= ~kGreater;
  }
  if (!(outcomes & kGreater) && other.max != INT64_MIN)
    bounds.max = std::min(bounds.max, other.max - step);
  if (!(outcomes & kLess) && other.min != INT64_MAX)
    bounds.min = std::max(bounds.min, other.min + step);
  if (step && other.min == other.max && bounds.min < bounds.max) {
    bounds.min += bounds.min == other.min;
    bounds.max -= bounds.max == other.max;
  }
  return bounds;
}

Bounds DominatingFacts::getBounds(Value integer, unsigned block) const {
  Bounds bounds = Bounds::of(integer);
  if (bounds.min == bounds.max)
    return bounds;
  forEachFact(getSubject(integer), block, [&](const Fact &fact) {
    Bounds narrowed = narrow(bounds, fact.outcomes, Bounds::of(fact.other));
    // Tests may contradict each other, in code that never runs.
    if (narrowed.min <= narrowed.max)
      bounds = narrowed;
  });
  return bounds;
}

Value DominatingFacts::findEqualConstant(Value integer, unsigned block) const {
  Value found;
  forEachFact(getSubject(integer), block, [&](const Fact &fact) {
    if (fact.outcomes == kEqual && getConstant(fact.other))
      found = fact.other;
  });
  return found;
}

std::optional<bool> DominatingFacts::decide(const Comparison &comparison,
                                            unsigned block) {
  auto [condition, lhs, rhs] = comparison;
  Outcomes possible = getOutcomes(lhs, rhs);
  forEachFact(getSubject(lhs), block, [&](const Fact &fact) {
    if (fact.kind == Fact::Compares &&
        isSameValue(stripChecks(fact.other), stripChecks(rhs)))
      possible &= fact.outcomes;
  });
  if (isInteger(lhs)) {
    possible &= getOutcomes(getBounds(lhs, block), getBounds(rhs, block));
  } else if (isReference(lhs)) {
    ReferenceType left = getType(lhs, block), right = getType(rhs, block);
    if (left.isNull && right.isNull)
      possible &= kEqual;
    else if ((left.nonNull || right.nonNull) && left.isDisjointFrom(right))
      possible &= ~kEqual;
  }
  return comparison.decide(possible);
}

/// Whether the method's caller has checked the class. Any other method may run
/// on an object that left the initializer before that finished, or failed.
static bool needsInitialized(const MethodRef *method, bool isStatic,
                             const Class *cls) {
  return method->owner == cls->type && (isStatic || method->name == "<init>");
}

bool DominatingFacts::isNeedless(ClinitCheckOp check, unsigned block) {
  const Class *cls = getKnownClass(check.getInput());
  if (!cls)
    return false;
  bool found = !cls->hasInitializer ||
               needsInitialized(method.getMethod(), method.isStatic(), cls);
  for (EnvOp env = getEnv(check); env.getInlinee(); env = env.getCaller())
    if (const Method *inlinee = env.getInlinee()->resolve())
      found |= needsInitialized(inlinee, inlinee->isStatic(), cls);
  forEachFact(cls, block, [&](const Fact &) { found = true; });
  return found;
}

Value DominatingFacts::findSameCheck(Operation *check, unsigned block) const {
  Value found;
  forEachFact(getSubject(check->getOperand(0)), block, [&](const Fact &fact) {
    if (fact.kind != Fact::HasType || !fact.other)
      return;
    Operation *earlier = fact.other.getDefiningOp();
    if (getOpKind(earlier) == getOpKind(check) &&
        llvm::equal(getInputs(earlier), getInputs(check), isSameValue))
      found = fact.other;
  });
  return found;
}
