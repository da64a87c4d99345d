//===- Interpreter.cpp - Runs one static initializer ----------------------===//
//
// It interprets methods as they are imported, with locals and explicit checks.
// At the first thing that it may not do, it gives up.
//
//===----------------------------------------------------------------------===//

#include "InitialHeap.h"
#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Dialect/HGraph/Analysis/Evaluation.h"
#include "dexmlir/Dialect/HGraph/Transforms/Folding.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

static constexpr unsigned kMaxSteps = 1 << 20, kMaxCallDepth = 16;
static constexpr size_t kMaxBytes = 512 << 10;

namespace {
/// The bits of a number, or the address of a StaticObject.
using Word = int64_t;
/// Nothing if the interpreter gives up. An op without a result gives any word.
using Result = std::optional<Word>;

class Interpreter {
public:
  Interpreter(InitialHeap &heap, const Class *cls, InitialState &state)
      : heap(heap), cls(cls), state(state) {}

  Result call(const Method *method, ArrayRef<Word> arguments);

private:
  Result execute(Operation *op, ArrayRef<Word> inputs);
  Result invoke(InvokeOp op, ArrayRef<Word> arguments);
  Result callNative(const Method *method, ArrayRef<Word> arguments);
  Result copyArray(ArrayRef<Word> arguments);
  Result allocate(const Class *type, Word length);
  Result getField(const Field *field, StaticObject *object);
  Result setField(const Field *field, StaticObject *object, Word value);
  bool isInitialized(const Class *other);

  bool isOwn(const StaticObject *object) const { return object->owner == cls; }
  bool canReadElements(const StaticObject *array) const {
    return isOwn(array) || heap.isFrozen(array);
  }

  InitialHeap &heap;
  const Class *cls;
  InitialState &state;
  unsigned steps = 0, depth = 0;
  size_t allocated = 0;
};
} // namespace

static StaticObject *asObject(Word word) {
  return reinterpret_cast<StaticObject *>(word);
}
static Word toWord(const StaticObject *object) {
  return reinterpret_cast<Word>(object);
}
static Result when(bool allowed, Word word) {
  return allowed ? Result(word) : std::nullopt;
}

static Word load(const StaticObject &object, uint32_t offset, Kind kind) {
  return kind == Kind::Reference ? toWord(object.getReference(offset))
                                 : object.getNumber(offset, kind);
}

static Word store(StaticObject &object, uint32_t offset, Kind kind,
                  Word value) {
  if (kind == Kind::Reference)
    object.setReference(offset, asObject(value));
  else
    object.setNumber(offset, kind, value);
  return value;
}

static uint32_t getElementOffset(Kind kind, Word index) {
  return abi::getArrayDataOffset(kind) + index * abi::getSize(kind);
}

static bool isInstance(Word object, const Class *type) {
  return object && asObject(object)->type->isSubtypeOf(type);
}

/// A class with no initializer of its own is ready with its supertypes, and may
/// extend the running one, as the body of an enum constant does.
bool Interpreter::isInitialized(const Class *other) {
  auto isReady = [&](const Class *type) {
    return type == cls || !type->hasInitializer || heap.initialize(type);
  };
  for (; other != cls && other->isSubtypeOf(cls) && !other->isInterface() &&
         !other->findDeclaredMethod("<clinit>", "()V");
       other = other->superclass)
    if (!llvm::all_of(other->allInterfaces, isReady))
      return false;
  return isReady(other);
}

Result Interpreter::allocate(const Class *type, Word length) {
  if (length < 0 || (type->flags & (abi::IsFinalizable | abi::IsReference)))
    return std::nullopt;
  size_t size = type->instanceSize;
  if (type->isArray()) {
    Kind kind = type->component->type->getKind();
    size = abi::getArrayDataOffset(kind) + size_t(length) * abi::getSize(kind);
  }
  if ((allocated += size) > kMaxBytes)
    return std::nullopt;
  StaticObject &object =
      *state.objects.emplace_back(std::make_unique<StaticObject>());
  object.type = type;
  object.owner = cls;
  object.length = length;
  object.bytes.resize(llvm::alignTo(size, abi::kObjectAlignment));
  return toWord(&object);
}

Result Interpreter::getField(const Field *field, StaticObject *object) {
  if (field->isStatic() && field->parent == cls)
    return load(state.statics, field->offset, field->getKind());
  if (field->isStatic()) {
    const InitialState *other = heap.initialize(field->parent);
    if (!other || !other->constants.contains(field))
      return std::nullopt;
    return load(other->statics, field->offset, field->getKind());
  }
  // Reflection can change a final field, but not one of java.lang.
  bool isFixed = field->isFinal() && !object->mirrored &&
                 field->owner->getDescriptor().starts_with("Ljava/lang/");
  if (!isOwn(object) && !isFixed)
    return std::nullopt;
  return load(*object, field->offset, field->getKind());
}

Result Interpreter::setField(const Field *field, StaticObject *object,
                             Word value) {
  if (field->isStatic() ? field->parent != cls : !isOwn(object))
    return std::nullopt;
  return store(field->isStatic() ? state.statics : *object, field->offset,
               field->getKind(), value);
}

Result Interpreter::copyArray(ArrayRef<Word> arguments) {
  StaticObject *from = asObject(arguments[0]), *to = asObject(arguments[2]);
  Word source = arguments[1], target = arguments[3], count = arguments[4];
  if (!from || !to || !to->type->isArray() ||
      !from->type->isSubtypeOf(to->type) || !canReadElements(from) ||
      !isOwn(to) || std::min({source, target, count}) < 0 ||
      source + count > from->length || target + count > to->length)
    return std::nullopt;
  Kind kind = to->type->component->type->getKind();
  for (Word done = 0; done < count; ++done) {
    Word index = source < target ? count - 1 - done : done;
    store(*to, getElementOffset(kind, target + index), kind,
          load(*from, getElementOffset(kind, source + index), kind));
  }
  steps += count / 8;
  return 0;
}

/// Unsafe's questions about layout, which the compiler has decided.
static Result getLayout(StringRef question, ArrayRef<Word> arguments) {
  if (question == "objectFieldOffset1") {
    std::optional<StringRef> name = asObject(arguments[2])->literal;
    const Field *field =
        name ? asObject(arguments[1])->mirrored->findDeclaredField(*name)
             : nullptr;
    return field ? Result(field->offset) : std::nullopt;
  }
  bool wantsBase = question == "arrayBaseOffset0";
  if (!wantsBase && question != "arrayIndexScale0")
    return std::nullopt;
  const Class *element = asObject(arguments[1])->mirrored->component;
  if (!element)
    return std::nullopt;
  Kind kind = element->type->getKind();
  return wantsBase ? abi::getArrayDataOffset(kind) : abi::getSize(kind);
}

Result Interpreter::callNative(const Method *method, ArrayRef<Word> arguments) {
  StringRef owner = method->owner->getDescriptor(), name = method->name;
  if (method->parent->origin != Origin::Core)
    return std::nullopt;
  if (owner == "Ljdk/internal/misc/Unsafe;")
    return getLayout(name, arguments);
  if (!owner.consume_front("Ljava/lang/"))
    return std::nullopt;
  if ((owner == "Float;" || owner == "Double;") && name.contains("Bits"))
    return arguments[0];
  if (owner == "System;" && name == "arraycopy")
    return copyArray(arguments);
  if (owner == "Class;" && name == "getPrimitiveClass") {
    ClassTable &table = cls->type->getTable();
    for (unsigned kind = 0; kind <= unsigned(Kind::Void); ++kind)
      if (const JavaType *type = table.getType(Kind(kind));
          arguments[0] &&
          asObject(arguments[0])->literal == type->getPrettyName())
        return toWord(heap.getMirror(type->resolve()));
  }
  if (owner != "Object;")
    return std::nullopt;
  const StaticObject *self = asObject(arguments[0]);
  if (name == "getClass")
    return toWord(heap.getMirror(self->type));
  Result copy = name == "clone" && self->type->isArray()
                    ? allocate(self->type, self->length)
                    : std::nullopt;
  return copy && copyArray({arguments[0], 0, *copy, 0, self->length})
             ? copy
             : std::nullopt;
}

Result Interpreter::invoke(InvokeOp op, ArrayRef<Word> arguments) {
  const Method *target = op.getMethod()->resolve();
  if (target && op.getKind() >= InvokeKind::Virtual)
    target = isInstance(arguments[0], target->parent)
                 ? asObject(arguments[0])->type->selectMethod(target)
                 : nullptr;
  if (!target)
    return std::nullopt;
  return target->isNative() || target->name == "getPrimitiveClass"
             ? callNative(target, arguments)
             : call(target, arguments);
}

Result Interpreter::execute(Operation *op, ArrayRef<Word> inputs) {
  auto object = [&](unsigned index) { return asObject(inputs[index]); };
  switch (getOpKind(op)) {
  case OpKind::Local:
  case OpKind::Env:
  case OpKind::SuspendCheck:
  case OpKind::ConstructorFence:
    return 0;
  case OpKind::LocalLoad:
    return inputs[0];
  case OpKind::Constant:
    return ConstantOp(op).getBits();
  case OpKind::LoadString:
    return toWord(heap.getLiteral(LoadStringOp(op).getValue()));
  case OpKind::LoadClass:
    return toWord(heap.getMirror(LoadClassOp(op).getJavaType()->resolve()));
  case OpKind::NullCheck:
  case OpKind::DivZeroCheck:
    return when(inputs[0], inputs[0]);
  case OpKind::BoundsCheck:
    return when(uint64_t(inputs[0]) < uint64_t(inputs[1]), inputs[0]);
  case OpKind::ClinitCheck:
    return when(isInitialized(object(0)->mirrored), inputs[0]);
  case OpKind::CheckCast:
    return when(!inputs[0] || isInstance(inputs[0], object(1)->mirrored),
                inputs[0]);
  case OpKind::StoreCheck:
    return when(!inputs[1] || isInstance(inputs[1], object(0)->type->component),
                0);
  case OpKind::InstanceOf:
    return isInstance(inputs[0], object(1)->mirrored);
  case OpKind::NewInstance:
    return allocate(object(0)->mirrored, 0);
  case OpKind::NewArray:
    return allocate(object(0)->mirrored, inputs[1]);
  case OpKind::ArrayLength:
    return object(0)->length;
  case OpKind::ArrayGet: {
    Kind kind = ArrayGetOp(op).getKind();
    return when(canReadElements(object(0)),
                load(*object(0), getElementOffset(kind, inputs[1]), kind));
  }
  case OpKind::ArraySet: {
    Kind kind = ArraySetOp(op).getKind();
    if (!isOwn(object(0)))
      return std::nullopt;
    return store(*object(0), getElementOffset(kind, inputs[1]), kind,
                 inputs[2]);
  }
  case OpKind::FillArray:
    if (!isOwn(object(0)))
      return std::nullopt;
    llvm::copy(FillArrayOp(op).getData().bytes,
               object(0)->bytes.begin() +
                   getElementOffset(FillArrayOp(op).getKind(), 0));
    return 0;
  case OpKind::FieldGet:
    return getField(FieldGetOp(op).getField()->resolve(), object(0));
  case OpKind::FieldSet:
    return setField(FieldSetOp(op).getField()->resolve(), object(0), inputs[1]);
  case OpKind::Invoke:
    return invoke(InvokeOp(op), inputs);
  default:
    return inputs.empty() ? std::nullopt
                          : evaluate(op, inputs.front(), inputs.back());
  }
}

/// Null if the block's end is not to be reached.
static Block *getSuccessor(Operation *terminator, ArrayRef<Word> inputs) {
  if (auto branch = dyn_cast<IfOp>(terminator))
    return terminator->getSuccessor(!evaluate(
        branch.getCondition(), getKind(branch.getLhs()), inputs[0], inputs[1]));
  if (auto cases = dyn_cast<SwitchOp>(terminator))
    return getCaseTarget(cases, inputs[0]);
  return isa<GotoOp, TryOp>(terminator) && inputs.empty()
             ? terminator->getSuccessor(0)
             : nullptr;
}

Result Interpreter::call(const Method *method, ArrayRef<Word> arguments) {
  MethodOp body = depth < kMaxCallDepth ? heap.getBody(method) : MethodOp();
  if (!body)
    return std::nullopt;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  SmallVector<Word, 64> frame(arguments);
  frame.resize(getScratch(&body.getBody().back().back()) + 1);
  auto slot = [&](Value value) -> Word & {
    Operation *op = value.getDefiningOp();
    return frame[op ? getScratch(op)
                    : cast<BlockArgument>(value).getArgNumber()];
  };

  SmallVector<Word, 8> inputs;
  for (Block *block = &body.getEntryBlock(); block;) {
    for (Operation &op : *std::exchange(block, nullptr)) {
      inputs.clear();
      for (Value input : getInputs(&op))
        inputs.push_back(slot(input));
      if (++steps > kMaxSteps)
        return std::nullopt;
      if (getOpKind(&op) == OpKind::Return)
        return inputs.empty() ? 0 : inputs.front();
      if (getOpKind(&op) == OpKind::LocalStore)
        slot(op.getOperand(0)) = inputs[1];
      else if (hasFlag(&op, EndsBlock))
        block = getSuccessor(&op, inputs);
      else if (Result result = execute(&op, inputs))
        frame[getScratch(&op)] = *result;
      else
        return std::nullopt;
    }
  }
  return std::nullopt;
}

bool dexmlir::interpretInitializer(InitialHeap &heap, const Class *cls,
                                   const Method *initializer,
                                   InitialState &state) {
  return Interpreter(heap, cls, state).call(initializer, {}).has_value();
}
