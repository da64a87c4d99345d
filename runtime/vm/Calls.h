//===- Calls.h - Calling Java from C++ --------------------------*- C++ -*-===//
//
// `arguments` has one Value for the receiver, if any, and one for each
// parameter. All these may collect; they keep the arguments safe until the
// method has them. If the method throws, they return zero with the exception
// pending.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_VM_CALLS_H
#define DEXRT_VM_CALLS_H

#include "vm/Classes.h"
#include "vm/Thread.h"

namespace dexrt {

/// Calls exactly this method. The caller has initialized its class.
Value invokeExact(Method *method, std::span<Value> arguments);

/// Initializes the class of a static method, or selects an instance method's
/// implementation by its receiver, and calls it.
Value invoke(Method *method, std::span<Value> arguments);

/// Initializes a class and makes an instance, on which no constructor has run.
/// Throws if the class can have none.
Object *instantiate(Class *type);

/// Initializes the constructor's class, makes an instance and constructs it.
/// `arguments[0]` is room for the receiver.
Object *construct(Method *constructor, std::span<Value> arguments);

} // namespace dexrt

#endif // DEXRT_VM_CALLS_H
