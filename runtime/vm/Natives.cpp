//===- Natives.cpp - Binding and calling methods that have no code --------===//

#include "vm/Natives.h"
#include "jni/Binding.h"
#include "vm/Arguments.h"
#include "vm/ClassData.h"
#include "vm/Exceptions.h"
#include "vm/Frames.h"

#include <algorithm>

using namespace dexrt;

static bool implements(const Native &native, const Method *method) {
  if (std::strcmp(native.name, method->name) ||
      std::strcmp(native.owner, method->owner->descriptor) ||
      (native.descriptor && std::strcmp(native.descriptor, method->descriptor)))
    return false;
  Signature signature(method);
  return native.kinds.front() == signature.getResult() &&
         std::ranges::equal(native.kinds.subspan(1), signature.getArguments());
}

static const Native *findNative(const Method *method) {
  static constexpr std::span<const Native> (*tables[])() = {
#define DEXRT_NATIVE_TABLE(Name) get##Name##Natives,
#include "vm/NativeTables.def"
  };
  uint32_t nameHash = abi::hashDescriptor(method->name.get());
  for (auto *getTable : tables)
    for (const Native &native : getTable())
      if (native.nameHash == nameHash && implements(native, method))
        return &native;
  return nullptr;
}

static bool fitsInRegisters(std::span<const Kind> parameters) {
  arch::Context context;
  uint64_t stack[kMaxArguments];
  ArgumentCursor cursor(context, stack);
  for (Kind kind : parameters)
    cursor.next(kind);
  return !cursor.getStackWords();
}

static const Native *bind(Method *method) {
  uintptr_t key = addressOf(method);
  if (std::optional known = findCached(method->owner, key + kNativeEntryKey))
    return pointerTo<const Native>(*known);
  const Native *native = findNative(method);
  if (!native)
    return nullptr;
  addCached(method->owner, key + kNativeEntryKey, addressOf(native));
  if (fitsInRegisters(native->kinds.subspan(1)))
    addCached(method->owner, key + kNativeCodeKey, native->getCode());
  return native;
}

template <typename Callee>
static void call(Transition &transition, Kind result,
                 std::span<const Kind> kinds, const Callee &callee) {
  auto *arguments =
      static_cast<Value *>(__builtin_alloca(kinds.size() * sizeof(Value)));
  ArgumentCursor cursor(transition, pointerTo<uint64_t>(transition.sp));
  for (Value *argument = arguments; Kind kind : kinds)
    *argument++ = readValue(cursor.next(kind), kind);
  cursor.getResult(result) = callee(arguments).bits;
}

[[gnu::noinline]] static void callOtherMethod(Method *method,
                                              Transition &transition) {
  if (MethodHandler handler = getClassData(method->owner).handler) {
    Signature signature(method);
    std::span kinds = signature.getArguments();
    transition.native = method;
    call(transition, signature.getResult(), kinds, [&](Value *arguments) {
      return handler(method, {arguments, kinds.size()});
    });
  } else if (method->accessFlags & abi::AccNative) {
    throwNew(
        "Ljava/lang/UnsatisfiedLinkError;",
        "'%s' is not among the natives of a program compiled ahead of time",
        describeMethod(method).c_str());
  } else {
    Value receiver = transition.general[arch::kArgumentRegisters[0]];
    throwAbstractMethod(receiver.as<Object *>()->type, method);
  }
}

void dexrt::callBodilessMethod(Method *method, Transition &transition) {
  if (method->accessFlags & abi::AccNative) {
    transition.native = method;
    if (jni::Binding *binding = jni::findBinding(method))
      return jni::callNative(*binding, transition);
    if (const Native *native = bind(method))
      return call(transition, native->kinds.front(), native->kinds.subspan(1),
                  native->call);
    if (!isCoreClass(method->owner))
      return jni::callNative(jni::getBinding(method), transition);
  }
  callOtherMethod(method, transition);
}
