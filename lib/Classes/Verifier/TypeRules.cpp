//===- TypeRules.cpp - What each instruction needs and gives --------------===//
//
// The rules go by the types that an instruction names. Whether its member
// exists and may be accessed is decided when it runs, so the importer checks
// it.
//
//===----------------------------------------------------------------------===//

#include "MethodVerifier.h"

#include "dexmlir/Dex/Values.h"

using namespace dexmlir;
using namespace dexmlir::dex;

/// The other kind that an opcode for `kind` handles.
static Kind getTwin(Kind kind) {
  return kind == Kind::Int    ? Kind::Float
         : kind == Kind::Long ? Kind::Double
                              : kind;
}

static bool opcodeHandles(Kind opcodeKind, Kind kind) {
  return kind == opcodeKind || kind == getTwin(opcodeKind);
}

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

void MethodVerifier::rejectUse(unsigned reg, const Twine &wanted) {
  bool isBroken = line[reg].isWide() && line[reg + 1] != RegisterType::High;
  RegisterType held = isBroken ? RegisterType::High : line[reg];
  reject("v" + Twine(reg) + " holds " + held.describe() + ", but " +
         getMnemonic(Opcode(code->units[pc] & 0xff)) + " needs " + wanted);
}

void MethodVerifier::expect(unsigned reg, Kind kind) {
  if (LLVM_UNLIKELY(!line[reg].fits(kind) ||
                    (abi::isWide(kind) && line[reg + 1] != RegisterType::High)))
    rejectUse(reg, kind == Kind::Reference ? "a reference"
                                           : RegisterType::of(kind).describe());
}

void MethodVerifier::expect(unsigned reg, const JavaType *type) {
  if (type->getKind() != Kind::Reference)
    return expect(reg, type->getKind());
  if (line[reg].getJavaType() == type)
    return;
  if (!line[reg].isAssignableTo(type))
    return rejectUse(reg, type->getPrettyName());
  noteUseAs(reg, type);
}

void MethodVerifier::noteUseAs(unsigned reg, const JavaType *type) {
  const JavaType *held = line[reg].getJavaType();
  if (LLVM_LIKELY(!held || held == type || type->resolve() || !held->resolve()))
    return;
  // An instruction may be visited several times.
  auto getKey = [](const ImpliedCast &cast) {
    return std::tuple(cast.pc, cast.reg, cast.type->getDescriptor());
  };
  ImpliedCast cast = {pc, reg, type};
  auto *place = std::ranges::lower_bound(casts, getKey(cast), {}, getKey);
  if (place == casts.end() || getKey(*place) != getKey(cast))
    casts.insert(place, cast);
}

void MethodVerifier::expectWidth(unsigned reg, Kind kind) {
  expect(reg, line[reg].fits(getTwin(kind)) ? getTwin(kind) : kind);
}

RegisterType MethodVerifier::expectObject(unsigned reg) {
  expect(reg, Kind::Reference);
  facts[pc].isNonNull = line[reg].isNonNull();
  return line[reg];
}

const JavaType *MethodVerifier::expectArray(unsigned reg) {
  RegisterType array = expectObject(reg);
  const JavaType *type = array.getJavaType();
  const JavaType *element =
      type && type->isArray() ? type->getComponent() : nullptr;
  if (!element && !array.isAlwaysNull())
    rejectUse(reg, "an array");
  facts[pc].kind = element ? element->getKind() : Kind::Void;
  return element;
}

/// Dex, unlike the JVM, is content with an instance of the declaring class.
template <typename Member>
void MethodVerifier::expectReceiver(unsigned reg, const Member *member) {
  RegisterType receiver = expectObject(reg);
  bool isLoose = !receiver.isAssignableTo(member->owner);
  facts[pc].isLooseReceiver = isLoose;
  if (!isLoose)
    return noteUseAs(reg, member->owner);
  const auto *declared = member->resolve();
  if (!declared || declared->parent->isInterface() ||
      !receiver.isAssignableTo(declared->owner))
    return rejectUse(reg, member->owner->getPrettyName());
  noteUseAs(reg, declared->owner);
}

const JavaType *
MethodVerifier::getReferenceType(const Instruction &instruction) {
  const JavaType *type = cache->getType(instruction.index);
  if (type->getKind() == Kind::Reference)
    return type;
  reject(type->getPrettyName() + " is not a reference type");
  return known->object;
}

const JavaType *MethodVerifier::getArrayType(const Instruction &instruction) {
  const JavaType *type = cache->getType(instruction.index);
  if (type->isArray())
    return type;
  reject(type->getPrettyName() + " is not an array type");
  return cache->getTable().getArrayOf(known->object);
}

const JavaType *MethodVerifier::getUninitializedType(RegisterType type) const {
  uint32_t creation = type.getCreationPc();
  return creation == RegisterType::kThisPc
             ? method->owner
             : cache->getType(decode(&code->units[creation]).index);
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

void MethodVerifier::apply(const Instruction &instruction) {
  const Semantics &semantics = getSemantics(instruction.opcode);
  unsigned a = instruction.a, b = instruction.b;
  if (semantics.family == Family::MoveResult)
    applyMoveResult(instruction, semantics.kind);
  result = RegisterType::Undefined;

  switch (semantics.family) {
  case Family::Nop:
  case Family::Goto:
  case Family::MoveResult:
    return;
  case Family::Move:
    return applyMove(instruction, semantics.kind);
  case Family::MoveException:
    if (!exception.getJavaType())
      reject("move-exception is reached without an exception");
    return set(a, exception);
  case Family::Return:
    return applyReturn(instruction, semantics.kind);
  case Family::Const:
    return define(a, semantics.kind == Kind::Long ? RegisterType::WideConstant
                     : instruction.literal        ? RegisterType::Constant
                                                  : RegisterType::Zero);
  case Family::ConstString:
    return set(a, RegisterType::reference(known->string, true));
  case Family::ConstClass:
    return set(a, RegisterType::reference(known->javaClass, true));
  case Family::ConstDynamic:
    return set(a, RegisterType::of(instruction.opcode == Opcode::ConstMethodType
                                       ? known->methodType
                                       : known->methodHandle));
  case Family::Monitor:
    expectObject(a);
    return;
  case Family::CheckCast:
    expect(a, known->object);
    return set(a, RegisterType::reference(getReferenceType(instruction),
                                          expectObject(a).isNonNull()));
  case Family::InstanceOf:
    expect(b, known->object);
    expectObject(b);
    getReferenceType(instruction);
    return set(a, RegisterType::Int);
  case Family::NewInstance:
    return applyNewInstance(instruction);
  case Family::NewArray:
    expect(b, Kind::Int);
    return set(a, RegisterType::reference(getArrayType(instruction), true));
  case Family::FilledNewArray:
    return applyFilledNewArray(instruction);
  case Family::FillArrayData:
    return applyFillArrayData(instruction);
  case Family::ArrayLength:
    expectArray(b);
    return set(a, RegisterType::Int);
  case Family::ArrayGet:
  case Family::ArrayPut:
    return applyArrayAccess(instruction, semantics);
  case Family::Throw:
    return expect(a, known->throwable);
  case Family::Switch:
    return expect(a, Kind::Int);
  case Family::If:
  case Family::IfZero:
    return applyTest(instruction, semantics);
  case Family::InstanceGet:
  case Family::InstancePut:
  case Family::StaticGet:
  case Family::StaticPut:
    return applyFieldAccess(instruction, semantics);
  case Family::Invoke:
    return applyInvoke(instruction, semantics.getCallKind());
  case Family::InvokePolymorphic:
    return applyPolymorphicCall(instruction);
  case Family::InvokeCustom:
    return applyArguments(
        instruction, 0,
        cache->getPrototype(
            readCallSite(*code->file, instruction.index).protoIndex));
  case Family::Compare:
  case Family::Negate:
  case Family::Not:
  case Family::Convert:
  case Family::Binary:
  case Family::BinaryInPlace:
  case Family::BinaryLiteral:
    return applyArithmetic(instruction, semantics);
  }
}

void MethodVerifier::applyMove(const Instruction &instruction, Kind kind) {
  RegisterType type = line[instruction.b];
  if (type != RegisterType::Conflict || kind == Kind::Long)
    expectWidth(instruction.b, kind);
  if (rejection)
    return;
  facts[pc].kind = type.getKind();
  define(instruction.a, type);
}

void MethodVerifier::applyMoveResult(const Instruction &instruction,
                                     Kind kind) {
  if (!result.fits(kind) && !result.fits(getTwin(kind)))
    return reject(Twine(getMnemonic(instruction.opcode)) +
                  " follows a result of " + result.describe());
  define(instruction.a, result);
}

void MethodVerifier::applyReturn(const Instruction &instruction, Kind kind) {
  const JavaType *type = method->prototype->result;
  if (!opcodeHandles(kind, std::max(type->getKind(), Kind::Int)))
    return reject(Twine(getMnemonic(instruction.opcode)) +
                  " is in a method that returns " + type->getPrettyName());
  if (line[getThisSlot()] != RegisterType::Int)
    return reject("the constructor returns without calling another");
  if (kind != Kind::Void)
    expect(instruction.a, type);
}

void MethodVerifier::applyTest(const Instruction &instruction,
                               const Semantics &semantics) {
  unsigned a = instruction.a;
  unsigned b = semantics.family == Family::If ? instruction.b : a;
  auto isObject = [&](unsigned reg) {
    return line[reg].fits(Kind::Reference) && line[reg] != RegisterType::Zero;
  };
  Kind kind = semantics.getTest() <= Test::Ne && (isObject(a) || isObject(b))
                  ? Kind::Reference
                  : Kind::Int;
  facts[pc].kind = kind;
  expect(a, kind);
  expect(b, kind);
}

/// No register can still hold an object from an earlier pass through this
/// instruction: it has merged with the path that came here first.
void MethodVerifier::applyNewInstance(const Instruction &instruction) {
  if (getReferenceType(instruction)->isArray())
    reject("new-instance cannot make an array");
  set(instruction.a, RegisterType::uninitialized(pc));
}

void MethodVerifier::applyFilledNewArray(const Instruction &instruction) {
  const JavaType *type = getArrayType(instruction);
  const JavaType *element = type->getComponent();
  if (abi::isWide(element->getKind()))
    return reject("filled-new-array cannot make a " + type->getPrettyName());
  for (unsigned position = 0; position < instruction.numArguments; ++position)
    expect(instruction.getArgument(position), element);
  result = RegisterType::reference(type, true);
}

void MethodVerifier::applyFillArrayData(const Instruction &instruction) {
  const JavaType *element = expectArray(instruction.a);
  unsigned size =
      ArrayPayload::read(code->units, pc + instruction.offset)->elementSize;
  if (element && (element->getKind() == Kind::Reference ||
                  abi::getSize(element->getKind()) != size))
    rejectUse(instruction.a, "an array of " + Twine(size) + "-byte numbers");
}

void MethodVerifier::applyArrayAccess(const Instruction &instruction,
                                      const Semantics &semantics) {
  Kind kind = semantics.kind;
  const JavaType *element = expectArray(instruction.b);
  expect(instruction.c, Kind::Int);
  if (element && !opcodeHandles(kind, element->getKind()))
    return rejectUse(instruction.b, "another kind of array");

  if (semantics.family == Family::ArrayPut) {
    // The class of a stored object is checked at run time.
    if (kind == Kind::Reference)
      return expect(instruction.a, known->object);
    return element ? expect(instruction.a, element)
                   : expectWidth(instruction.a, kind);
  }
  // The load from a null array throws, so its result may pass for anything.
  define(instruction.a, element              ? RegisterType::of(element)
                        : kind == Kind::Int  ? RegisterType::Constant
                        : kind == Kind::Long ? RegisterType::WideConstant
                                             : RegisterType::of(kind));
}

void MethodVerifier::applyFieldAccess(const Instruction &instruction,
                                      const Semantics &semantics) {
  const FieldRef *field = cache->getFieldRef(instruction.index);
  if (!opcodeHandles(semantics.kind, field->getKind()))
    return reject(Twine(getMnemonic(instruction.opcode)) + " does not suit " +
                  field->str());

  if (semantics.family <= Family::InstancePut) {
    // A constructor may set its own class's fields before it calls another.
    if (line[instruction.b] ==
            RegisterType::uninitialized(RegisterType::kThisPc) &&
        field->owner == method->owner &&
        method->parent->findDeclaredField(*field))
      expectObject(instruction.b);
    else
      expectReceiver(instruction.b, field);
  }
  if (semantics.family == Family::InstanceGet ||
      semantics.family == Family::StaticGet)
    define(instruction.a, RegisterType::of(field->type));
  else
    expect(instruction.a, field->type);
}

void MethodVerifier::applyInvoke(const Instruction &instruction,
                                 CallKind kind) {
  const MethodRef *callee = cache->getMethodRef(instruction.index);
  bool isConstructor = callee->name.starts_with('<');
  if (isConstructor && (kind != CallKind::Direct || callee->name != "<init>"))
    return reject(Twine(getMnemonic(instruction.opcode)) + " cannot call " +
                  callee->str());
  applyArguments(instruction, kind != CallKind::Static, callee->prototype);
  if (rejection || kind == CallKind::Static)
    return;

  unsigned receiver = instruction.getArgument(0);
  if (isConstructor)
    return applyConstructorCall(receiver, callee);
  expectReceiver(receiver, callee);
  if (kind > CallKind::Super)
    return;

  const Class *own = method->parent;
  if (callee->owner == own->type)
    if (const Method *declared = callee->resolve();
        declared && declared->isPrivate() && declared->parent == own)
      return reject("only invoke-direct can call the private " + callee->str());
  // The call may select an override in any class down to the superclass.
  const Class *named =
      kind == CallKind::Super ? callee->owner->resolve() : nullptr;
  if (named && !named->isInterface() && own->linked && own->superType &&
      own->isSubtypeOf(named))
    expect(receiver, own->superType);
}

/// R8 inlines constructors, and leaves calls to those of superclasses. But the
/// runtime relies on what the core library's constructors do.
static bool mayInitialize(const JavaType *owner, const JavaType *type,
                          bool isInOwnConstructor) {
  if (owner == type)
    return true;
  const Class *skipped = type->resolve();
  if (!skipped)
    return mayAssign(type, owner);
  if (isInOwnConstructor)
    skipped = skipped->superclass;
  while (skipped && skipped->type != owner && skipped->origin != Origin::Core)
    skipped = skipped->superclass;
  return skipped && skipped->type == owner;
}

void MethodVerifier::applyConstructorCall(unsigned receiver,
                                          const MethodRef *callee) {
  RegisterType fresh = expectObject(receiver);
  if (!fresh.isUninitialized())
    return rejectUse(receiver, "an uninitialized object");
  const JavaType *type = getUninitializedType(fresh);
  bool isThis = fresh.getCreationPc() == RegisterType::kThisPc;
  if (!mayInitialize(callee->owner, type, isThis))
    return reject(callee->str() + " cannot initialize a " +
                  type->getPrettyName());

  for (unsigned reg = 0; reg < code->numRegisters; ++reg)
    if (line[reg] == fresh)
      set(reg, RegisterType::reference(type, true));
  if (isThis)
    set(getThisSlot(), RegisterType::Int);
}

void MethodVerifier::applyPolymorphicCall(const Instruction &instruction) {
  const MethodRef *callee = cache->getMethodRef(instruction.index);
  if (callee->owner != known->methodHandle && callee->owner != known->varHandle)
    return reject(callee->str() + " is not signature polymorphic");
  applyArguments(instruction, 1, cache->getPrototype(instruction.protoIndex));
  if (!rejection)
    expectReceiver(instruction.getArgument(0), callee);
}

/// Checks the argument registers from `position` on, and sets the result.
void MethodVerifier::applyArguments(const Instruction &instruction,
                                    unsigned position,
                                    const Prototype *prototype) {
  for (const JavaType *parameter : prototype->parameters) {
    unsigned first = position;
    position += getWidth(parameter->getKind());
    if (position > instruction.numArguments)
      break;
    unsigned reg = instruction.getArgument(first);
    expect(reg, parameter);
    if (position == first + 2 && instruction.getArgument(first + 1) != reg + 1)
      reject("the halves of a wide argument are not adjacent");
  }
  if (position != instruction.numArguments)
    reject("the number of argument registers does not suit " +
           prototype->descriptor);
  result = RegisterType::of(prototype->result);
}

void MethodVerifier::applyArithmetic(const Instruction &instruction,
                                     const Semantics &semantics) {
  Kind kind = semantics.kind;
  Family family = semantics.family;
  expect(family == Family::BinaryInPlace ? instruction.a : instruction.b, kind);
  if (family == Family::Binary) {
    expect(instruction.c, semantics.getRightKind());
  } else if (family == Family::BinaryInPlace) {
    expect(instruction.b, semantics.getRightKind());
  } else if (family == Family::Compare) {
    expect(instruction.c, kind);
    kind = Kind::Int;
  } else if (family == Family::Convert) {
    kind = semantics.getConvertedKind();
  }
  define(instruction.a, RegisterType::of(kind));
}
