//===- Exceptions.h - Throwing from C++ -------------------------*- C++ -*-===//
//
// Throwing only makes an exception pending. The C++ code returns as usual, and
// the exception is delivered when it gets back to compiled code. Call no Java
// code while one is pending. Making an exception may collect.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_VM_EXCEPTIONS_H
#define DEXRT_VM_EXCEPTIONS_H

#include "vm/Thread.h"

namespace dexrt {

/// Converts to any null or zero, for `return throwNew(...)`.
struct Thrown {
  template <typename T>
    requires std::is_scalar_v<T>
  operator T() const {
    return T();
  }
};

inline bool isExceptionPending() { return Thread::current().exception; }

/// Returns the pending exception, or null, and clears it.
inline Object *takeException() {
  Object *exception = Thread::current().exception;
  Thread::current().exception = nullptr;
  return exception;
}

Thrown throwObject(Object *exception);

/// Throws a new instance of the class with this descriptor, made with its
/// constructor of no arguments or of a String.
Thrown throwNew(const char *descriptor);
[[gnu::format(printf, 2, 3)]] Thrown throwNew(const char *descriptor,
                                              const char *format, ...);

Thrown throwNullPointer();
Thrown throwArrayIndex(int32_t index, int32_t length);
Thrown throwClassCast(Class *type, Class *target);
Thrown throwAbstractMethod(Class *receiver, Method *method);
Thrown throwOutOfMemory(const char *message);
Thrown throwStackOverflow();
[[gnu::format(printf, 2, 3)]] Thrown throwLinkageError(abi::LinkageError error,
                                                       const char *format, ...);

/// Reports a fault of the runtime with this thread's Java frames, and aborts.
[[noreturn, gnu::format(printf, 1, 2)]] void fatal(const char *format, ...);

} // namespace dexrt

#endif // DEXRT_VM_EXCEPTIONS_H
