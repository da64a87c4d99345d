//===- Binding.cpp - Finding and calling the C function of a method -------===//

#include "jni/Binding.h"
#include "jni/Functions.h"
#include "vm/Arguments.h"
#include "vm/ClassData.h"
#include "vm/Heap.h"
#include "vm/Monitor.h"
#include "vm/Strings.h"

#include <cstdio>

using namespace dexrt;
using namespace dexrt::jni;

struct jni::Binding {
  Method *method;
  Signature signature{method};
  Class *owner = getOwner(method);
  std::atomic<void *> function = nullptr;
};

Binding *jni::findBinding(Method *method) {
  return pointerTo<Binding>(
      findCached(method->owner, addressOf(method) + kBindingKey).value_or(0));
}

Binding &jni::getBinding(Method *method) {
  std::lock_guard lock(getClassMutex());
  if (Binding *known = findBinding(method))
    return *known;
  auto *binding = new (allocateMetadata(sizeof(Binding))) Binding{method};
  std::atomic_thread_fence(std::memory_order_release);
  addCached(method->owner, addressOf(method) + kBindingKey, addressOf(binding));
  return *binding;
}

static std::string mangle(std::string_view name) {
  std::string mangled;
  for (char16_t unit : toUtf16(name)) {
    constexpr std::u16string_view kNumbered = u"_;[";
    if (unit == '/') {
      mangled += '_';
    } else if (size_t index = kNumbered.find(unit); index != kNumbered.npos) {
      mangled += {'_', char('1' + index)};
    } else if (unit < 0x80 && std::isalnum(unit)) {
      mangled += char(unit);
    } else {
      char escape[sizeof("_0ffff")];
      std::snprintf(escape, sizeof(escape), "_0%04x", unit);
      mangled += escape;
    }
  }
  return mangled;
}

/// May collect.
static void *findFunction(Binding &binding) {
  if (void *known = binding.function.load(std::memory_order_acquire))
    return known;
  Method *method = binding.method;
  std::string_view owner = binding.owner->descriptor.get();
  std::string_view descriptor = method->descriptor.get();
  std::string name = "Java_" + mangle(owner.substr(1, owner.size() - 2)) + "_" +
                     mangle(method->name.get());
  void *function = findSymbol(name);
  if (!function)
    function = findSymbol(
        name + "__" + mangle(descriptor.substr(1, descriptor.find(')') - 1)));
  if (!function)
    return throwNew("Ljava/lang/UnsatisfiedLinkError;", "'%s'",
                    describeMethod(method).c_str());
  return binding.function = function;
}

/// Returns the C function's result, or zero if it has not been found.
static Value callFunction(Binding &binding, Transition &transition,
                          Handle<> &lock) {
  CallToC call;
  std::span kinds = binding.signature.getArguments();
  arch::Context context;
  auto *stack = static_cast<uint64_t *>(
      __builtin_alloca((kinds.size() + 2) * sizeof(uint64_t)));
  ArgumentCursor from(transition, pointerTo<uint64_t>(transition.sp));
  ArgumentCursor to(context, stack);

  // No stack map covers the arguments, so nothing may collect before these.
  to.next(Kind::Reference) = addressOf(&call.env);
  if (isStatic(binding.method))
    to.next(Kind::Reference) = addressOf(newLocal(binding.owner));
  for (Kind kind : kinds) {
    Value value = readValue(from.next(kind), kind);
    to.next(kind) = kind == Kind::Reference
                        ? addressOf(newLocal(value.as<Object *>()))
                        : value.bits;
  }

  context.pc = addressOf(findFunction(binding));
  if (!context.pc)
    return {};
  if (binding.method->accessFlags & abi::AccSynchronized) {
    lock = decode(
        pointerTo<_jobject>(context.general[arch::kArgumentRegisters[1]]));
    monitorEnter(lock);
  }
  Kind kind = binding.signature.getResult();
  jvalue result = call.run([&] {
    // Compiled code has the convention of C, so one stub calls either.
    dexrt_call_java(&context, stack, to.getStackWords(), &Thread::current());
    return __builtin_bit_cast(jvalue, to.getResult(kind));
  });
  return call.env.pending ? Value() : toValue(result, kind);
}

void jni::callNative(Binding &binding, Transition &transition) {
  Handle<> lock;
  Value result = callFunction(binding, transition, lock);
  if (lock)
    monitorExit(lock);
  ArgumentCursor(transition, nullptr).getResult(binding.signature.getResult()) =
      result.bits;
}

static jint registerNatives(Class *type, const JNINativeMethod *natives,
                            jint count) {
  for (const JNINativeMethod &native : std::span(natives, count)) {
    Method *method = *native.signature
                         ? findMethod(type, native.name, native.signature)
                         : nullptr;
    if (!method || !(method->accessFlags & abi::AccNative)) {
      throwLinkageError(
          abi::LinkageError::NoSuchMethod, "%s has no native method %s%s",
          getClassName(type).c_str(), native.name, native.signature);
      break;
    }
    getBinding(method).function = native.fnPtr;
  }
  return getStatus();
}

static jint unregisterNatives(Class *type) {
  for (Method &method : getMethods(type))
    if (Binding *binding = findBinding(&method))
      binding->function = nullptr;
  return JNI_OK;
}

void jni::addBindingFunctions(FunctionTable &table) {
  table.RegisterNatives = entry<registerNatives>;
  table.UnregisterNatives = entry<unregisterNatives>;
}
