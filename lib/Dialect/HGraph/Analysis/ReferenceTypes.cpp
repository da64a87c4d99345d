//===- ReferenceTypes.cpp - The class and nullness of references ----------===//

#include "dexmlir/Dialect/HGraph/Analysis/ReferenceTypes.h"

#include "dexmlir/Classes/ClassHierarchy.h"
#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Dialect/HGraph/Analysis/Boxes.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

/// How many checks, selects and array loads are looked through.
static constexpr unsigned kMaxDepth = 8;
/// Phis that have not settled after this many rounds are given up.
static constexpr unsigned kMaxRounds = 16;

static constexpr ReferenceType kNull = {.isNull = true};
static constexpr ReferenceType kNonNull = {.nonNull = true};
static constexpr ReferenceType kImpossible = {.nonNull = true, .isNull = true};

static const Class *getObjectArray(ClassTable &table) {
  return table.getArrayOf(table.getKnownTypes().object)->resolve();
}

static bool holdsReferences(const Class *cls) {
  return cls->component && !cls->component->isPrimitive();
}

ReferenceType ReferenceType::declaredAs(const JavaType *type) {
  const Class *declared = type->resolve();
  if (!declared)
    return {};
  const Class *element = declared;
  while (element->component)
    element = element->component;
  if (!element->isInterface())
    return instanceOf(declared);
  return instanceOf(element == declared ? nullptr
                                        : getObjectArray(type->getTable()));
}

/// Whether no class can be a subtype of both.
static bool areDisjoint(const Class *first, const Class *second) {
  while (holdsReferences(first) && holdsReferences(second)) {
    first = first->component;
    second = second->component;
  }
  if (first->isSubtypeOf(second) || second->isSubtypeOf(first))
    return false;
  auto mayGain = [](const Class *cls, const Class *other) {
    return other->isInterface() && !cls->isArray() && !cls->isFinal();
  };
  return !mayGain(first, second) && !mayGain(second, first);
}

bool ReferenceType::excludes(const Class *target) const {
  if (isNull || !bound)
    return isNull;
  return exact ? !bound->isSubtypeOf(target) : areDisjoint(bound, target);
}

bool ReferenceType::isDisjointFrom(const ReferenceType &other) const {
  return isNull || other.isNull || (other.bound && excludes(other.bound)) ||
         (bound && other.excludes(bound));
}

const Class *ReferenceType::getExactClass() const {
  if (exact || !bound)
    return bound;
  const ClassHierarchy *hierarchy = bound->type->getTable().getHierarchy();
  if (!hierarchy)
    return nullptr;
  const Class *element = bound;
  while (element->component)
    element = element->component;
  bool isLeaf = hierarchy->isClosed(element) &&
                hierarchy->getDirectSubtypes(element).empty();
  return isLeaf ? bound : nullptr;
}

static const Class *findCommonSupertype(const Class *first,
                                        const Class *second) {
  if (!first || !second)
    return nullptr;
  if (first->isSubtypeOf(second))
    return second;
  if (holdsReferences(first) && holdsReferences(second) &&
      !second->isSubtypeOf(first))
    return getObjectArray(first->type->getTable());
  while (first && !second->isSubtypeOf(first))
    first = first->superclass;
  return first;
}

ReferenceType ReferenceType::join(const ReferenceType &other) const {
  ReferenceType joined = isNull ? other : *this;
  joined.nonNull = nonNull && other.nonNull;
  if (isNull || other.isNull)
    return joined;
  joined.exact = exact && other.exact && bound == other.bound;
  if (bound != other.bound)
    joined.bound = findCommonSupertype(bound, other.bound);
  return joined;
}

ReferenceType ReferenceType::meet(const ReferenceType &other) const {
  // Of two unrelated bounds, a class says more about calls than an interface.
  bool prefersOther =
      other.bound && !exact &&
      (!bound || other.exact || other.bound->isSubtypeOf(bound) ||
       (bound->isInterface() && !bound->isSubtypeOf(other.bound)));
  ReferenceType met = isNull || other.isNull ? kNull
                      : prefersOther         ? other
                                             : *this;
  met.nonNull = nonNull || other.nonNull;
  return met;
}

raw_ostream &hgraph::operator<<(raw_ostream &stream,
                                const ReferenceType &type) {
  if (type.isNull)
    return stream << (type.nonNull ? "impossible" : "null");
  return stream << (type.nonNull ? "non-null " : "")
                << (type.exact ? "exact " : "")
                << (type.bound ? type.bound->getDescriptor() : "unknown");
}

ReferenceType ReferenceTypes::evaluateParameter(unsigned index) {
  const MethodRef *signature = method.getMethod();
  if (!method.isStatic() && index-- == 0)
    return ReferenceType::declaredAs(signature->owner).meet(kNonNull);
  return ReferenceType::declaredAs(signature->prototype->parameters[index]);
}

ReferenceType ReferenceTypes::evaluate(Value reference, unsigned depth) {
  if (auto argument = dyn_cast<BlockArgument>(reference))
    return argument.getOwner() == &method.getEntryBlock()
               ? evaluateParameter(argument.getArgNumber())
               : evaluatePhi(argument);

  Operation *op = reference.getDefiningOp();
  auto operand = [&](unsigned index) {
    return depth < kMaxDepth ? evaluate(op->getOperand(index), depth + 1)
                             : ReferenceType();
  };
  auto known = [&]() -> const KnownTypes & {
    return method.getClassTable().getKnownTypes();
  };
  switch (getOpKind(op)) {
  case OpKind::Constant:
    return kNull;
  case OpKind::LoadString:
    return ReferenceType::exactly(known().string->resolve());
  case OpKind::LoadClass:
  case OpKind::ClassOf:
  case OpKind::ClinitCheck:
  case OpKind::Resolve:
    return ReferenceType::exactly(known().javaClass->resolve());
  case OpKind::NewInstance:
  case OpKind::NewArray:
    return ReferenceType::exactly(getKnownClass(op->getOperand(0)));
  case OpKind::Caught:
    return {known().throwable->resolve(), /*exact=*/false, /*nonNull=*/true};
  case OpKind::NullCheck:
    return operand(0).meet(kNonNull);
  case OpKind::CheckCast:
    return operand(0).meet(
        ReferenceType::instanceOf(getKnownClass(op->getOperand(1))));
  case OpKind::Select:
    return operand(2).join(operand(3));
  case OpKind::ArrayGet: {
    ReferenceType array = operand(0);
    if (array.isNull)
      return kImpossible;
    return array.bound && holdsReferences(array.bound)
               ? ReferenceType::instanceOf(array.bound->component)
               : ReferenceType();
  }
  case OpKind::FieldGet: {
    const FieldRef *field = cast<FieldGetOp>(op).getField();
    ReferenceType type = ReferenceType::declaredAs(field->type);
    // Every constructor of String sets it, before any code can read it.
    type.nonNull = field->owner == known().string && field->name == "value";
    return type;
  }
  case OpKind::Invoke: {
    ReferenceType type = ReferenceType::declaredAs(
        cast<InvokeOp>(op).getMethod()->prototype->result);
    type.nonNull = isBoxing(op);
    return type;
  }
  default:
    return {};
  }
}

bool ReferenceTypes::updateUnsolvedPhis() {
  bool changed = false;
  auto update = [&](BlockArgument phi) {
    ReferenceType type = phis.lookup(phi);
    for (Operation *jump : phi.getOwner()->getUsers())
      type = type.join(evaluate(jump->getOperand(phi.getArgNumber()), 0));
    changed |= std::exchange(phis[phi], type) != type;
  };
  // The way out finds more phis, and the way back follows the flow of values.
  for (size_t index = 0; index < unsolved.size(); ++index)
    update(unsolved[index]);
  for (size_t index = unsolved.size() - 1; index--;)
    update(unsolved[index]);
  return changed;
}

ReferenceType ReferenceTypes::evaluatePhi(BlockArgument phi) {
  // Optimistically, so that a cycle adds nothing to what enters it.
  auto [entry, isNew] = phis.try_emplace(phi, kImpossible);
  if (!isNew)
    return entry->second;
  unsolved.push_back(phi);
  if (unsolved.size() > 1)
    return kImpossible;

  unsigned round = 0;
  while (updateUnsolvedPhis() && ++round < kMaxRounds) {
  }
  if (round == kMaxRounds)
    for (BlockArgument unsettled : unsolved)
      phis[unsettled] = {};
  unsolved.clear();
  return phis.lookup(phi);
}
