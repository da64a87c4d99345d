//===- Objects.cpp - Allocation, type tests, arrays and fields ------------===//

#include "MethodImporter.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using abi::SlotKind;

Value MethodImporter::loadObject(unsigned reg) {
  Value object = load(reg, Kind::Reference);
  if (getFacts().isNonNull)
    return object;
  Value &checked = registers[reg].checked;
  if (!checked)
    checked = emitCheck(OpKind::NullCheck, object);
  return checked;
}

Value MethodImporter::emitCast(Value object, const JavaType *type,
                               bool isNonNull) {
  if (type == table.getKnownTypes().object)
    return object;
  Value cls = getClass(type);
  if (!cls)
    return nullptr;
  CheckCastOp check(
      emitThrowing(OpKind::CheckCast, object.getType(), {object, cls}));
  check.setNonNull(isNonNull);
  return check;
}

void MethodImporter::importCheckCast(const Instruction &instruction) {
  // What relies on the cast must use its result.
  if (Value object =
          emitCast(load(instruction.a, Kind::Reference),
                   cache->getType(instruction.index), getFacts().isNonNull))
    store(instruction.a, object);
}

/// Gives false if one is certain to fail.
bool MethodImporter::importImpliedCasts(const Instruction &instruction) {
  // The verifier has followed no edge from a `return` to a handler.
  llvm::SaveAndRestore guard(isGuarded,
                             isGuarded && instruction.is(dex::Throws));
  for (const ImpliedCast &cast :
       std::ranges::equal_range(casts, pc, {}, &ImpliedCast::pc)) {
    Value object = emitCast(load(cast.reg, Kind::Reference), cast.type, false);
    if (!object)
      return false;
    store(cast.reg, object);
  }
  return true;
}

void MethodImporter::importInstanceOf(const Instruction &instruction) {
  Value cls = getClass(cache->getType(instruction.index));
  if (!cls)
    return;
  auto test = builder->create<InstanceOfOp>(
      getType(Kind::Int), {load(instruction.b, Kind::Reference), cls});
  test.setNonNull(getFacts().isNonNull);
  store(instruction.a, test);
}

void MethodImporter::importNewInstance(const Instruction &instruction) {
  const JavaType *type = cache->getType(instruction.index);
  if (!checkClass(type))
    return;
  const Class *cls = type->resolve();
  if (cls && (cls->isAbstract() || cls->isInterface()))
    return fail(LinkageError::Instantiation, type->getPrettyName());
  // Only the compiler and the runtime can lay out a Class.
  if (type == table.getKnownTypes().javaClass)
    return fail(LinkageError::IllegalAccess, type->getPrettyName());

  if (Value target = cls ? getInitializedClass(cls)
                         : resolve(SlotKind::Instantiable, {.type = type}))
    store(instruction.a,
          emitThrowing(OpKind::NewInstance, target.getType(), target)
              ->getResult(0));
}

Value MethodImporter::emitNewArray(const JavaType *type, Value length) {
  Value cls = getClass(type);
  if (!cls)
    return nullptr;
  return emitThrowing(OpKind::NewArray, cls.getType(), {cls, length})
      ->getResult(0);
}

void MethodImporter::importFilledNewArray(const Instruction &instruction) {
  const JavaType *type = cache->getType(instruction.index);
  result = emitNewArray(type, builder->getInt(instruction.numArguments));
  if (!result)
    return;

  // The verifier vouches for the elements, unless it left their type to run
  // time.
  const JavaType *element = type->getComponent();
  const Class *cls = element->resolve();
  bool isProved = cls && !cls->isInterface() && !cls->isArray();
  for (unsigned index = 0; index < instruction.numArguments; ++index) {
    Value value = load(instruction.getArgument(index), element->getKind());
    if (!isProved)
      emitThrowing(OpKind::StoreCheck, nullptr, {result, value});
    builder->arraySet(element->getKind(), result, builder->getInt(index),
                      value);
  }
}

void MethodImporter::importFillArrayData(const Instruction &instruction) {
  Value array = loadObject(instruction.a);
  if (getFacts().kind == Kind::Void)
    return endUnreachable();
  auto data = *dex::ArrayPayload::read(code->units, pc + instruction.offset);
  if (!data.numElements)
    return;
  emitCheck(OpKind::BoundsCheck, {builder->getInt(data.numElements - 1),
                                  builder->arrayLength(array)});
  auto fill = builder->create<FillArrayOp>(nullptr, array);
  fill.setKind(getFacts().kind);
  fill.setData({data.bytes});
}

void MethodImporter::importArrayAccess(const Instruction &instruction,
                                       bool isPut) {
  Kind kind = getFacts().kind;
  Value array = loadObject(instruction.b);
  if (kind == Kind::Void)
    return endUnreachable();
  Value index = emitCheck(OpKind::BoundsCheck, {load(instruction.c, Kind::Int),
                                                builder->arrayLength(array)});
  if (!isPut)
    return store(instruction.a, builder->arrayGet(kind, array, index));

  Value value = load(instruction.a, kind);
  if (kind == Kind::Reference && !getConstant(value))
    emitThrowing(OpKind::StoreCheck, nullptr, {array, value});
  builder->arraySet(kind, array, index, value);
}

void MethodImporter::importFieldAccess(const Instruction &instruction,
                                       bool isStatic, bool isPut) {
  const FieldRef *ref = cache->getFieldRef(instruction.index);
  if (!checkClass(ref->owner))
    return;
  if (!ref->owner->resolve())
    return importUnresolvedField(instruction, ref, isStatic, isPut);
  const Field *field = ref->resolve();
  if (!checkField(ref, field, isStatic, isPut))
    return;

  Value object =
      isStatic ? getInitializedClass(field->parent) : loadObject(instruction.b);
  if (!object)
    return;
  if (isPut)
    builder->fieldSet(object, field, load(instruction.a, field->getKind()));
  else
    store(instruction.a, builder->fieldGet(object, field));
}

void MethodImporter::importUnresolvedField(const Instruction &instruction,
                                           const FieldRef *ref, bool isStatic,
                                           bool isPut) {
  // A field whose declaration is out of sight may be volatile.
  const Class *owner = ref->owner->getDefinition();
  const Field *field = owner ? owner->findDeclaredField(*ref) : nullptr;
  if (field && !checkField(ref, field, isStatic, isPut))
    return;
  Ordering ordering =
      field && !field->isVolatile() ? Ordering::Plain : Ordering::Volatile;

  Value offset =
      resolve(isStatic ? SlotKind::StaticField : SlotKind::InstanceField,
              {.field = ref});
  Value base = isStatic ? builder->getNull() : loadObject(instruction.b);
  Kind kind = ref->getKind();
  if (isPut) {
    auto set = builder->create<UnsafeSetOp>(
        nullptr, {base, offset, load(instruction.a, kind)});
    set.setOrdering(ordering);
    set.setKind(kind);
  } else {
    auto get = builder->create<UnsafeGetOp>(getType(kind), {base, offset});
    get.setOrdering(ordering);
    get.setKind(kind);
    store(instruction.a, get);
  }
}
