//===- Calls.cpp - Calling Java from C++ ----------------------------------===//

#include "vm/Calls.h"
#include "vm/Arguments.h"
#include "vm/ClassData.h"
#include "vm/Exceptions.h"
#include "vm/Heap.h"
#include "vm/Stack.h"
#include "vm/Stubs.h"

using namespace dexrt;

static Value callCode(uintptr_t code, const Signature &signature,
                      std::span<Value> arguments) {
  Thread &thread = Thread::current();
  if (!hasStackRoom(thread)) {
    throwStackOverflow();
    return {};
  }
  arch::Context context;
  context.pc = code;
  auto *stack = static_cast<uint64_t *>(
      __builtin_alloca(arguments.size() * sizeof(uint64_t)));
  ArgumentCursor cursor(context, stack);
  for (const Value *argument = arguments.data();
       Kind kind : signature.getArguments())
    cursor.next(kind) = argument++->bits;

  dexrt_call_java(&context, stack, cursor.getStackWords(), &thread);
  Kind result = signature.getResult();
  if (thread.exception || result == Kind::Void)
    return {};
  return readValue(cursor.getResult(result), result);
}

/// Runs something that may collect, and keeps the arguments up to date.
template <typename Action>
static void keepArguments(std::span<const Kind> kinds, Value *arguments,
                          const Action &action) {
  for (; !kinds.empty(); kinds = kinds.subspan(1), ++arguments) {
    if (kinds.front() == Kind::Reference) {
      Handle handle(arguments->as<Object *>());
      keepArguments(kinds.subspan(1), arguments + 1, action);
      *arguments = handle.get();
      return;
    }
  }
  action();
}

Value dexrt::invokeExact(Method *method, std::span<Value> arguments) {
  return callCode(method->code.address, Signature(method), arguments);
}

Value dexrt::invoke(Method *method, std::span<Value> arguments) {
  Signature signature(method);
  uintptr_t code = method->code.address;
  if (isStatic(method)) {
    if (getState(method->owner) != abi::ClassState::Initialized)
      keepArguments(signature.getArguments(), arguments.data(),
                    [&] { initializeClass(method->owner); });
  } else if (Object *receiver = arguments.front().as<Object *>(); !receiver) {
    throwNullPointer();
  } else if (*method->name.get() != '<') {
    code = findImplementation(receiver->type, method);
  }
  return isExceptionPending() ? Value() : callCode(code, signature, arguments);
}

Object *dexrt::instantiate(Class *type) {
  if (isArray(type) || isPrimitive(type) ||
      type->accessFlags & (abi::AccAbstract | abi::AccInterface))
    return throwNew("Ljava/lang/InstantiationException;", "%s",
                    getClassName(type).c_str());
  if (type == type->header.type)
    return throwNew("Ljava/lang/IllegalAccessException;", "java.lang.Class");
  return initializeClass(type) ? allocateInstance(type) : nullptr;
}

Object *dexrt::construct(Method *constructor, std::span<Value> arguments) {
  Signature signature(constructor);
  Class *type = getOwner(constructor);
  Handle<> object;
  keepArguments(signature.getArguments().subspan(1), arguments.data() + 1, [&] {
    if (initializeClass(type))
      object = allocateInstance(type);
  });
  if (!object)
    return nullptr;
  arguments.front() = object.get();
  callCode(constructor->code.address, signature, arguments);
  return isExceptionPending() ? nullptr : object.get();
}
