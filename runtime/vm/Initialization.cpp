//===- Initialization.cpp - The class-initialization protocol (JVMS 5.5) --===//

#include "vm/ClassData.h"
#include "vm/Exceptions.h"
#include "vm/Futex.h"
#include "vm/Known.h"
#include "vm/Strings.h"

#include <algorithm>
#include <climits>
#include <cstring>

using namespace dexrt;
using abi::ClassState;

/// Changes when any initializer ends while some thread is waiting for one.
static constinit std::atomic<uint32_t> generation, waiterCount;

static bool declaresDefaultMethod(Class *interface) {
  return std::ranges::any_of(getMethods(interface), [](const Method &method) {
    return !(method.accessFlags & (abi::AccAbstract | abi::AccStatic));
  });
}

static bool initializeInterfaces(Class *type) {
  return std::ranges::all_of(getInterfaces(type), [](Class *interface) {
    return initializeInterfaces(interface) &&
           (getState(interface) == ClassState::Initialized ||
            !declaresDefaultMethod(interface) || initializeClass(interface));
  });
}

/// What later uses of the class tell of the pending exception.
static const char *describeFailure() {
  static constinit KnownField<String *> message("Ljava/lang/Throwable;",
                                                "detailMessage"),
      threadName("Ljava/lang/Thread;", "name");
  Thread &thread = Thread::current();
  std::string text = "Exception " + getClassName(thread.exception->type);
  if (String *detail = message.get(thread.exception))
    text += ": " + toModifiedUtf8(detail);
  if (String *name = threadName.get(thread.peer))
    text += " [in thread \"" + toModifiedUtf8(name) + "\"]";
  return strdup(text.c_str());
}

static void throwEarlierFailure(Class *type) {
  static constinit KnownMethod initCause("Ljava/lang/Throwable;", "initCause");
  throwNew("Ljava/lang/ExceptionInInitializerError;", "%s",
           getClassData(type).failure);
  Handle cause(takeException());
  throwLinkageError(abi::LinkageError::NoClassDefFound,
                    "Could not initialize class %s",
                    getClassName(type).c_str());
  Handle error(takeException());
  initCause.call(error, cause);
  throwObject(error);
}

static void wrapUnlessError() {
  static constinit KnownClass errorClass("Ljava/lang/Error;");
  static constinit KnownMethod wrap("Ljava/lang/ExceptionInInitializerError;",
                                    "<init>", "(Ljava/lang/Throwable;)V");
  if (isInstance(Thread::current().exception, errorClass))
    return;
  if (Object *error = wrap.construct(takeException()))
    throwObject(error);
}

static bool runInitializers(Class *type) {
  bool isDone = isInterface(type) ||
                ((!type->superclass || initializeClass(type->superclass)) &&
                 initializeInterfaces(type));
  if (Method *initializer = findDeclaredMethod(type, "<clinit>");
      isDone && initializer) {
    invokeExact(initializer, {});
    isDone = !isExceptionPending();
  }
  if (!isDone)
    getClassData(type).failure = describeFailure();
  std::atomic_ref(type->state)
      .store(isDone ? ClassState::Initialized
                    : ClassState::InitializationFailed);
  if (waiterCount) {
    ++generation;
    futexWake(generation, INT_MAX);
  }
  if (!isDone)
    wrapUnlessError();
  return isDone;
}

static void awaitInitializer(Class *type) {
  BlockingRegion blocked;
  ++waiterCount;
  uint32_t seen = generation;
  if (std::atomic_ref(type->state).load() == ClassState::Initializing)
    futexWait(generation, seen);
  --waiterCount;
}

bool dexrt::initializeClass(Class *type) {
  Thread *self = &Thread::current();
  for (;;) {
    switch (ClassState state = getState(type)) {
    case ClassState::Initialized:
      return true;
    case ClassState::Uninitialized:
      if (!std::atomic_ref(type->state)
               .compare_exchange_strong(state, ClassState::Initializing))
        break;
      getClassData(type).initializer = self;
      return runInitializers(type);
    case ClassState::Initializing:
      if (getClassData(type).initializer == self)
        return true;
      awaitInitializer(type);
      break;
    case ClassState::InitializationFailed:
      throwEarlierFailure(type);
      return false;
    case ClassState::Unlinked:
      type = resolveClass(type->descriptor.get());
      if (!type)
        return false;
      break;
    case ClassState::Erroneous:
      return throwLinkageError(type->error, "%s", type->errorMessage.get());
    }
  }
}
