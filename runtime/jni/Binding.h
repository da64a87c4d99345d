//===- Binding.h - A program's own native methods ---------------*- C++ -*-===//

#ifndef DEXRT_JNI_BINDING_H
#define DEXRT_JNI_BINDING_H

#include "vm/Frames.h"

#include <string>

namespace dexrt::jni {

/// A native method, and its C function if that is known.
struct Binding;

/// Null until getBinding has made it.
Binding *findBinding(Method *method);
Binding &getBinding(Method *method);

/// Calls the C function with the arguments in `transition`, or throws
/// UnsatisfiedLinkError. May collect.
void callNative(Binding &binding, Transition &transition);

/// Searches the loaded libraries, and then the program. May collect.
void *findSymbol(const std::string &name);

} // namespace dexrt::jni

#endif // DEXRT_JNI_BINDING_H
