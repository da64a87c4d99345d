//===- EntryPoints.cpp - The C++ half of each entry point -----------------===//
//
// See Stubs.h for how they are reached, and EntryPoints.def for what they do.
//
//===----------------------------------------------------------------------===//

#include "vm/Arguments.h"
#include "vm/ClassData.h"
#include "vm/Exceptions.h"
#include "vm/Frames.h"
#include "vm/Heap.h"
#include "vm/Monitor.h"
#include "vm/Stack.h"
#include "vm/Strings.h"

using namespace dexrt;

namespace {
/// A call from compiled code.
struct Call {
  template <typename T> T first() const {
    return Value(transition.general[arch::kScratchRegister]).as<T>();
  }
  template <typename T> T second() const {
    return Value(thread.secondArgument).as<T>();
  }
  void setResult(Value value) const {
    transition.general[arch::kScratchRegister] = value.bits;
  }
  Class *getReceiverClass() const {
    Value receiver = transition.general[arch::kArgumentRegisters[0]];
    return receiver.as<Object *>()->type;
  }

  Thread &thread;
  Transition &transition;
};
} // namespace

extern "C" {

char DEXMLIR_ABI_SYMBOL;

void dexrt_handle(Transition &transition, void (*handler)(Call)) {
  Thread &thread = Thread::current();
  TransitionScope scope(thread, transition);
  handler({thread, transition});
  if (thread.exception) [[unlikely]]
    unwindToHandler(transition);
  if (thread.isGuardOpen) [[unlikely]]
    closeStackGuard(thread, transition.sp);
}

void dexrt_new_instance_handler(Call call) {
  Object *object = allocateInstance(call.first<Class *>());
  if (object)
    markCard(object);
  call.setResult(object);
}

void dexrt_new_array_handler(Call call) {
  call.setResult(allocateArray(call.first<Class *>(), call.second<int32_t>()));
}

void dexrt_initialize_class_handler(Call call) {
  initializeClass(call.first<Class *>());
}

void dexrt_resolve_handler(Call call) {
  call.setResult(resolveSlot(*call.first<abi::Slot *>()));
}

void dexrt_is_subtype_handler(Call call) {
  call.setResult(isSubtype(call.first<Class *>(), call.second<Class *>()));
}

void dexrt_check_cast_handler(Call call) {
  if (!isSubtype(call.first<Class *>(), call.second<Class *>()))
    throwClassCast(call.first<Class *>(), call.second<Class *>());
}

void dexrt_check_store_handler(Call call) {
  if (!isSubtype(call.first<Class *>(), call.second<Class *>()))
    throwNew("Ljava/lang/ArrayStoreException;", "%s",
             getClassName(call.first<Class *>()).c_str());
}

void dexrt_monitor_enter_handler(Call call) {
  monitorEnter(call.first<Object *>());
}

void dexrt_monitor_exit_handler(Call call) {
  monitorExit(call.first<Object *>());
}

void dexrt_throw_handler(Call call) { throwObject(call.first<Object *>()); }

void dexrt_throw_null_pointer_handler(Call) { throwNullPointer(); }

void dexrt_throw_divide_by_zero_handler(Call) {
  throwNew("Ljava/lang/ArithmeticException;", "/ by zero");
}

void dexrt_throw_array_index_handler(Call call) {
  throwArrayIndex(call.first<int32_t>(), call.second<int32_t>());
}

void dexrt_throw_linkage_error_handler(Call call) {
  throwLinkageError(abi::LinkageError(call.second<uint32_t>()), "%s",
                    toModifiedUtf8(call.first<String *>()).c_str());
}

void dexrt_throw_stack_overflow_handler(Call) { throwStackOverflow(); }

// No stack map covers the arguments, but this collects only if it throws.
void dexrt_invoke_selector_handler(Call call) {
  if (uintptr_t code =
          findImplementation(call.getReceiverClass(), call.first<Method *>()))
    arch::tailCall(call.transition, code);
}

void dexrt_bodiless_method_handler(Call call) {
  callBodilessMethod(call.first<Method *>(), call.transition);
}

// A stub has called a native itself, which has thrown or opened the guard.
void dexrt_finish_native_handler(Call) {}

void dexrt_conflicting_method_handler(Call call) {
  throwLinkageError(abi::LinkageError::IncompatibleClassChange,
                    "Conflicting default methods in class %s",
                    getClassName(call.getReceiverClass()).c_str());
}

} // extern "C"
