//===- References.cpp - Checks and loads that types settle ----------------===//

#include "Simplifier.h"

#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Dex/Names.h"
#include "dexmlir/Dialect/HGraph/Analysis/Boxes.h"
#include "dexmlir/Support/Counter.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numNullChecks("simplify", "null checks removed");
static Counter numCasts("simplify", "casts removed");
static Counter numTypeTests("simplify", "type tests decided");
static Counter numStoreChecks("simplify", "store checks removed");
static Counter numStatics("simplify", "static fields folded");

/// An earlier check's result proves more to later passes than the input does.
bool Simplifier::dropCheck(Operation *check) {
  Value earlier = facts.findSameCheck(check, block);
  return replace(check, earlier ? earlier : check->getOperand(0));
}

bool Simplifier::visitNullCheck(NullCheckOp op) {
  if (!getType(op.getInput()).nonNull)
    return false;
  ++numNullChecks;
  return dropCheck(op);
}

bool Simplifier::visitCheckCast(CheckCastOp op) {
  const Class *target = getKnownClass(op.getTarget());
  if (target && facts.isInstance(op.getInput(), target, block) == true) {
    ++numCasts;
    return dropCheck(op);
  }
  if (op.getNonNull() || !getType(op.getInput()).nonNull)
    return false;
  op.setNonNull(true);
  return true;
}

bool Simplifier::visitInstanceOf(InstanceOfOp op) {
  ReferenceType type = getType(op.getInput());
  const Class *target = getKnownClass(op.getTarget());
  std::optional<bool> fits;
  if (type.isNull)
    fits = false;
  else if (target)
    fits = facts.isInstance(op.getInput(), target, block);

  if (fits) {
    ++numTypeTests;
    return replace(op,
                   !*fits || type.nonNull || op.getNonNull()
                       ? builder.getInt(*fits)
                       : builder.select(Condition::NE, op.getInput(),
                                        builder.getNull(), builder.getInt(1),
                                        builder.getInt(0)));
  }
  if (op.getNonNull() || !type.nonNull)
    return false;
  op.setNonNull(true);
  return true;
}

bool Simplifier::visitStoreCheck(StoreCheckOp op) {
  auto source = stripChecks(op.getValue()).getDefiningOp<ArrayGetOp>();
  bool isSafe = (source && stripChecks(source.getArray()) ==
                               stripChecks(op.getArray())) ||
                getType(op.getValue()).isNull;
  if (!isSafe) {
    const Class *array = getType(op.getArray()).getExactClass();
    isSafe = array && array->component &&
             facts.isInstance(op.getValue(), array->component, block) == true;
  }
  numStoreChecks += isSafe;
  return isSafe && erase(op);
}

Value Simplifier::simplifyClassOf(Value object) {
  const Class *cls = getType(object).getExactClass();
  return cls ? builder.loadClass(cls->type) : Value();
}

namespace {
/// How a java.lang.String holds a literal.
struct StringShape {
  unsigned length;
  bool isUTF16;
};
} // namespace

/// If the op reads the field of this name from a literal.
static std::optional<StringShape> getLiteralShape(FieldGetOp op,
                                                  StringRef name) {
  auto literal = stripChecks(op.getObject()).getDefiningOp<LoadStringOp>();
  const JavaType *owner = op.getField()->owner;
  if (!literal || op.getField()->name != name ||
      owner != owner->getTable().getKnownTypes().string)
    return std::nullopt;
  SmallVector<uint16_t, 64> units;
  dex::decodeMUTF8(literal.getValue(), units);
  return StringShape{
      unsigned(units.size()),
      llvm::any_of(units, [](uint16_t unit) { return unit > 0xff; })};
}

Value Simplifier::simplifyArrayLength(Value array) {
  array = stripChecks(array);
  if (auto allocation = array.getDefiningOp<NewArrayOp>())
    return allocation.getLength();
  if (auto load = array.getDefiningOp<FieldGetOp>())
    if (std::optional<StringShape> shape = getLiteralShape(load, "value"))
      return builder.getInt(shape->length << shape->isUTF16);
  return {};
}

Value Simplifier::simplifyFieldGet(FieldGetOp op) {
  const Field *field = op.getField()->resolve();
  if (!field)
    return {};
  if (!field->isStatic()) {
    // A box has no other instance field.
    if (Operation *box = stripChecks(op.getObject()).getDefiningOp();
        box && isBoxing(box) &&
        field->owner == InvokeOp(box).getMethod()->owner)
      return box->getOperand(0);
    if (field->getKind() != Kind::Byte)
      return {};
    std::optional<StringShape> shape = getLiteralShape(op, "coder");
    return shape ? builder.getInt(shape->isUTF16) : Value();
  }
  if (!survey.isConstant(field))
    return {};
  ++numStatics;
  const StaticValue &value = field->initialValue;
  if (value.string)
    return builder.loadString(*value.string);
  Kind kind = field->getKind();
  Value bits = builder.getConstant(kind, value.bits);
  return kind > Kind::Boolean && kind < Kind::Int ? builder.convert(bits, kind)
                                                  : bits;
}
