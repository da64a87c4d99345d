//===- Preinitializer.cpp - Run initializers at compile time --------------===//

#include "dexmlir/Initializers/Preinitializer.h"

#include "InitialHeap.h"
#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Classes/Verifier.h"
#include "dexmlir/Dex/Names.h"
#include "dexmlir/Support/Counter.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numRun("preinitializer", "initializers run");
static Counter numLeft("preinitializer", "initializers left to the program");

/// The longest chain of classes that wait for each other.
static constexpr unsigned kMaxHeight = 16;

Preinitializer::Preinitializer(mlir::Dialect *dialect, Verifier &verifier,
                               bool includeInputs)
    : InitialStates(dialect),
      heap(std::make_unique<InitialHeap>(*dialect->getContext(), verifier,
                                         includeInputs)) {}

Preinitializer::~Preinitializer() = default;

const InitialState *Preinitializer::get(const Class *cls) const {
  if (!cls->hasInitializer)
    return nullptr;
  std::lock_guard lock(mutex);
  return heap->initialize(cls);
}

InitialHeap::InitialHeap(MLIRContext &context, Verifier &verifier,
                         bool includeInputs)
    : table(context.getLoadedDialect<HGraphDialect>()->getClassTable()),
      verifier(verifier), importer(context, verifier),
      includeInputs(includeInputs) {}

StaticObject *InitialHeap::getMirror(const Class *cls) {
  std::unique_ptr<StaticObject> &mirror = mirrors[cls];
  if (!mirror) {
    mirror = std::make_unique<StaticObject>();
    mirror->type = table.getKnownTypes().javaClass->resolve();
    mirror->mirrored = cls;
  }
  return mirror.get();
}

StaticObject *InitialHeap::getLiteral(StringRef mutf8) {
  auto [entry, isNew] = literals.try_emplace(mutf8);
  auto &[string, array] = entry->second;
  if (!isNew)
    return &string;

  SmallVector<uint16_t, 32> units;
  dex::decodeMUTF8(mutf8, units);
  bool isUTF16 =
      llvm::any_of(units, [](uint16_t unit) { return unit > UINT8_MAX; });
  Kind unitKind = isUTF16 ? Kind::Char : Kind::Byte;
  unsigned start = abi::getArrayDataOffset(Kind::Byte);
  array.type = table.getArrayOf(table.getType(Kind::Byte))->resolve();
  array.length = units.size() << isUTF16;
  array.bytes.resize(start + array.length);
  for (auto [index, unit] : llvm::enumerate(units))
    array.setNumber(start + (index << isUTF16), unitKind, unit);
  frozen.insert(&array);

  string.type = table.getKnownTypes().string->resolve();
  string.literal = entry->getKey();
  string.bytes.resize(llvm::alignTo(string.type->instanceSize, 4));
  if (const Field *value = string.type->findDeclaredField("value"))
    string.setReference(value->offset, &array);
  if (const Field *coder = string.type->findDeclaredField("coder"))
    string.setNumber(coder->offset, Kind::Byte, isUTF16);
  return &string;
}

MethodOp InitialHeap::getBody(const Method *method) {
  if (!method->codeOffset || method->parent->origin == Origin::ClassPath)
    return {};
  mlir::OwningOpRef<MethodOp> &body = bodies[method];
  if (!body) {
    body = importer.import(method);
    uint32_t next = body->getEntryBlock().getNumArguments();
    for (Operation &op : body->getBody().getOps())
      getScratch(&op) = next++;
  }
  return *body;
}

void InitialHeap::setInitialValues(const Class *cls, InitialState &state) {
  StaticObject &statics = state.statics;
  statics.owner = cls;
  statics.bytes.resize(llvm::alignTo(cls->classSize, 4));
  for (const Field &field : cls->fields) {
    const StaticValue &value = field.initialValue;
    if (!field.isStatic())
      continue;
    if (field.getKind() != Kind::Reference)
      statics.setNumber(field.offset, field.getKind(), int64_t(value.bits));
    else if (value.string)
      statics.setReference(field.offset, getLiteral(*value.string));
    else if (const Class *named = value.type ? value.type->resolve() : nullptr)
      statics.setReference(field.offset, getMirror(named));
  }
}

void InitialHeap::findConstants(const Class *cls, InitialState &state) {
  for (const Field &field : cls->fields) {
    if (!field.isStatic() || !field.isFinal() ||
        !survey.isSetOnlyByInitializer(&field))
      continue;
    StaticObject *object = state.statics.getReference(field.offset);
    // A null is what the runtime replaces, as in System.out.
    if (field.getKind() == Kind::Reference && !object)
      continue;
    state.constants.insert(&field);
    // An enum's $VALUES, which the code that javac writes only copies.
    if (object && cls->is(abi::AccEnum) && field.isPrivate() &&
        field.is(abi::AccSynthetic))
      frozen.insert(object);
  }
}

std::unique_ptr<InitialState> InitialHeap::run(const Class *cls) {
  bool isOurs = cls->origin == Origin::Core ||
                (cls->origin == Origin::Input && includeInputs);
  if (!cls->linked || !cls->dexFile || !isOurs ||
      !verifier.getError(cls).empty())
    return nullptr;
  auto isReady = [&](const Class *supertype) {
    return !supertype->hasInitializer || initialize(supertype);
  };
  if (!cls->isInterface() && cls->superclass &&
      !(isReady(cls->superclass) && llvm::all_of(cls->allInterfaces, isReady)))
    return nullptr;

  auto state = std::make_unique<InitialState>();
  setInitialValues(cls, *state);
  const Method *initializer = cls->findDeclaredMethod("<clinit>", "()V");
  bool succeeded =
      !initializer || interpretInitializer(*this, cls, initializer, *state);
  bodies.erase(initializer);
  if (succeeded) {
    findConstants(cls, *state);
    succeeded = layOutObjects(cls, *state);
  }
  if (initializer)
    ++(succeeded ? numRun : numLeft);
  if (succeeded)
    return state;
  for (const auto &object : state->objects)
    frozen.erase(object.get());
  return nullptr;
}

// A class that is running has no state yet, so a cycle fails as a whole, from
// wherever it is entered. The limit on height is likewise the same from every
// start: where it cuts a chain short, only the first class is known to fail.
const InitialState *InitialHeap::initialize(const Class *cls) {
  if (!outcomes.contains(cls)) {
    if (running.size() > kMaxHeight) {
      isTooDeep = true;
      return nullptr;
    }
    outcomes[cls] = {};
    running.push_back(0);
    std::unique_ptr<InitialState> state = run(cls);
    unsigned height = running.pop_back_val();
    if (isTooDeep && !running.empty()) {
      outcomes.erase(cls);
      return nullptr;
    }
    isTooDeep = false;
    outcomes[cls] = {std::move(state), height};
  }
  const Outcome &outcome = outcomes[cls];
  if (running.empty())
    return outcome.state.get();
  running.back() = std::max(running.back(), outcome.height + 1);
  return outcome.height < kMaxHeight ? outcome.state.get() : nullptr;
}
