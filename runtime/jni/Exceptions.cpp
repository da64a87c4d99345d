//===- Exceptions.cpp - The JNI's functions on exceptions -----------------===//

#include "jni/Functions.h"
#include "vm/Known.h"
#include "vm/Strings.h"

#include <cstdio>

using namespace dexrt;
using namespace dexrt::jni;

static jint raiseObject(Object *exception) {
  throwObject(exception);
  return JNI_OK;
}

static jint raiseNew(Class *type, const char *message) {
  const char *descriptor = message ? "(Ljava/lang/String;)V" : "()V";
  Method *constructor = findDeclaredMethod(type, "<init>", descriptor);
  if (!constructor) {
    throwLinkageError(abi::LinkageError::NoSuchMethod,
                      "%s: method '%s' not found", getClassName(type).c_str(),
                      describeMethod({}, "<init>", descriptor).c_str());
    return JNI_ERR;
  }
  Value arguments[] = {nullptr, message ? newString(message) : nullptr};
  Object *exception =
      isExceptionPending() ? nullptr : construct(constructor, arguments);
  return exception ? raiseObject(exception) : JNI_ERR;
}

static Object *getPending() { return Env::current().pending; }
static void clearPending() { Env::current().pending = nullptr; }

static void describePending() {
  static constinit KnownField<String *> name("Ljava/lang/Thread;", "name");
  static constinit KnownMethod print("Ljava/lang/Throwable;", "printStackTrace",
                                     "()V");
  Object *exception = getPending();
  if (!exception)
    return;
  clearPending();
  std::fprintf(stderr, "Exception in thread \"%s\" ",
               toUtf8(name.get(Thread::current().peer)).c_str());
  print.call(exception);
  takeException();
}

static void reportFatalError(const char *message) {
  fatal("in a native method: %s", message);
}

void jni::addExceptionFunctions(FunctionTable &table) {
  table.Throw = entry<raiseObject>;
  table.ThrowNew = entry<raiseNew>;
  table.ExceptionOccurred = entry<getPending>;
  // The collector may change the address, but not to or from null.
  table.ExceptionCheck = [](JNIEnv *) -> jboolean {
    return std::atomic_ref(Env::current().pending.address).load() != 0;
  };
  table.ExceptionClear = entry<clearPending>;
  table.ExceptionDescribe = entry<describePending>;
  table.FatalError = entry<reportFatalError>;
}
