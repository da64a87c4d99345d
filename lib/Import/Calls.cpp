//===- Calls.cpp - The invoke instructions --------------------------------===//

#include "MethodImporter.h"

#include "dexmlir/Classes/Access.h"
#include "dexmlir/Classes/Reachability.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using abi::SlotKind;
using dex::CallKind;

void MethodImporter::importInvoke(const Instruction &instruction,
                                  CallKind kind) {
  const MethodRef *ref = cache->getMethodRef(instruction.index);
  std::optional<Callee> callee = findCallee(kind, ref);
  if (!callee)
    return;
  if (isReachabilityFence(ref))
    builder->getMethod().setDeadReferenceSafe(true);
  SmallVector<Value, 8> arguments;
  if (kind != CallKind::Static) {
    arguments.push_back(loadObject(instruction.getArgument(0)));
    // Passes take the receiver to be of the class that the call names.
    if (getFacts().isLooseReceiver && callee->method)
      callee->method = callee->method->resolve();
  }
  loadArguments(instruction, arguments.size(), ref->prototype, arguments);
  result = emitCall(*callee, arguments);
}

/// Appends the parameters, which start at the argument register `position`.
void MethodImporter::loadArguments(const Instruction &instruction,
                                   unsigned position,
                                   const Prototype *prototype,
                                   SmallVectorImpl<Value> &values) {
  for (const JavaType *parameter : prototype->parameters) {
    values.push_back(
        load(instruction.getArgument(position), parameter->getKind()));
    position += dex::getWidth(parameter->getKind());
  }
}

/// Emits what must happen before the receiver is checked for null.
std::optional<MethodImporter::Callee>
MethodImporter::findCallee(CallKind kind, const MethodRef *ref) {
  if (!checkClass(ref->owner))
    return std::nullopt;
  const Method *declared = ref->resolve();
  if (!declared && !ref->owner->resolve())
    return resolveCallee(kind, ref);
  if (!checkMethod(ref, declared, kind))
    return std::nullopt;
  return selectCallee(kind, ref, declared);
}

/// The class that declares the method may be unlinked.
std::optional<MethodImporter::Callee>
MethodImporter::selectCallee(CallKind kind, const MethodRef *ref,
                             const Method *declared) {
  const Class *parent = declared->parent;
  const Prototype *prototype = ref->prototype;
  switch (kind) {
  case CallKind::Direct:
    return Callee{InvokeKind::Direct, prototype, declared};
  case CallKind::Static:
    if (!needsInitialization(parent))
      return checkVerified(parent) ? std::optional(Callee{InvokeKind::Static,
                                                          prototype, declared})
                                   : std::nullopt;
    if (!parent->linked)
      break;
    if (!getInitializedClass(parent))
      return std::nullopt;
    return Callee{InvokeKind::Static, prototype, declared};
  case CallKind::Super: {
    Selection selection = selectSuperMethod(method->parent, ref);
    if (selection.method)
      return Callee{InvokeKind::Direct, prototype, selection.method};
    if (selection.error == LinkageError::None)
      break;
    failCall(selection.error, ref);
    return std::nullopt;
  }
  case CallKind::Virtual:
    if (!parent->linked)
      break;
    return Callee{InvokeKind::Virtual, prototype, ref};
  case CallKind::Interface:
    if (!parent->linked)
      break;
    // An interface also has the public methods of Object.
    return parent->isInterface()
               ? Callee{InvokeKind::Interface, prototype, ref}
               : Callee{InvokeKind::Virtual, prototype, declared};
  }
  return resolveCallee(kind, ref);
}

MethodImporter::Callee MethodImporter::resolveCallee(CallKind kind,
                                                     const MethodRef *ref) {
  constexpr std::pair<SlotKind, InvokeKind> kinds[] = {
      {SlotKind::VirtualMethod, InvokeKind::Virtual},
      {SlotKind::SuperMethod, InvokeKind::Direct},
      {SlotKind::DirectMethod, InvokeKind::Direct},
      {SlotKind::StaticMethod, InvokeKind::Static},
      {SlotKind::InterfaceMethod, InvokeKind::Interface}};
  auto [slotKind, invokeKind] = kinds[unsigned(kind)];
  return {invokeKind, ref->prototype, nullptr,
          resolve(slotKind, {.method = ref})};
}

/// Gives null for a void method.
Value MethodImporter::emitCall(const Callee &callee,
                               SmallVectorImpl<Value> &arguments) {
  Type type = getType(callee.prototype->result->getKind());
  if (callee.method) {
    InvokeOp call(emitThrowing(OpKind::Invoke, type, arguments));
    call.setKind(callee.kind);
    call.setMethod(callee.method);
    profileCall(call);
    return call.getResult();
  }
  arguments.insert(arguments.begin(), callee.slot);
  InvokeResolvedOp call(emitThrowing(OpKind::InvokeResolved, type, arguments));
  call.setKind(callee.kind);
  return call.getResult();
}

//===----------------------------------------------------------------------===//
// invoke-polymorphic
//===----------------------------------------------------------------------===//

/// By Kind.
static constexpr const char *kBoxes[] = {
    "Ljava/lang/Boolean;", "Ljava/lang/Byte;",    "Ljava/lang/Character;",
    "Ljava/lang/Short;",   "Ljava/lang/Integer;", "Ljava/lang/Long;",
    "Ljava/lang/Float;",   "Ljava/lang/Double;"};

Value MethodImporter::callLibrary(CallKind kind, const Twine &name,
                                  ArrayRef<Value> arguments) {
  std::optional<Callee> callee =
      findCallee(kind, table.getMethodRef(name.str()));
  SmallVector<Value, 8> operands(arguments);
  return callee ? emitCall(*callee, operands) : nullptr;
}

Value MethodImporter::box(Value value, Kind kind) {
  if (kind == Kind::Reference)
    return value;
  StringRef box = kBoxes[unsigned(kind)];
  return callLibrary(CallKind::Static,
                     box + "->valueOf(" + table.getType(kind)->getDescriptor() +
                         ")" + box,
                     value);
}

Value MethodImporter::unbox(Value object, Kind kind) {
  StringRef box = kBoxes[unsigned(kind)];
  const JavaType *primitive = table.getType(kind);
  object = emitCast(emitCheck(OpKind::NullCheck, object), table.getType(box),
                    /*isNonNull=*/true);
  if (!object)
    return nullptr;
  return callLibrary(CallKind::Virtual,
                     box + "->" + primitive->getPrettyName() + "Value()" +
                         primitive->getDescriptor(),
                     object);
}

/// Leaves the call to the core library, with its arguments and result boxed.
void MethodImporter::importPolymorphicCall(const Instruction &instruction) {
  const Prototype *site = cache->getPrototype(instruction.protoIndex);
  Value receiver = loadObject(instruction.getArgument(0));
  SmallVector<Value, 8> values;
  loadArguments(instruction, 1, site, values);

  Value array = emitNewArray(table.getArrayOf(table.getKnownTypes().object),
                             builder->getInt(values.size()));
  for (auto [index, parameter] : llvm::enumerate(site->parameters)) {
    Value boxed = box(values[index], parameter->getKind());
    if (!boxed)
      return;
    builder->arraySet(Kind::Reference, array, builder->getInt(index), boxed);
  }

  result = callLibrary(
      CallKind::Static,
      "Ldexrt/Polymorphic;->invoke(Ljava/lang/Object;Ljava/lang/String;"
      "Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/Object;",
      {receiver,
       builder->loadString(cache->getMethodRef(instruction.index)->name),
       builder->loadString(site->descriptor), array});
  Kind kind = site->result->getKind();
  if (result && kind != Kind::Void)
    result = kind == Kind::Reference
                 ? emitCast(result, site->result, /*isNonNull=*/false)
                 : unbox(result, kind);
}
