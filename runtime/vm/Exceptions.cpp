//===- Exceptions.cpp - Making the exceptions that the runtime throws -----===//
//
// Their messages are worded as HotSpot's.
//
//===----------------------------------------------------------------------===//

#include "vm/Exceptions.h"
#include "vm/Heap.h"
#include "vm/Known.h"
#include "vm/Stack.h"
#include "vm/Strings.h"

#include <cstdarg>
#include <cstdio>

using namespace dexrt;

Thrown dexrt::throwObject(Object *exception) {
  if (!exception)
    return throwNullPointer();
  Thread::current().exception = exception;
  return {};
}

/// If making the exception throws, that is what is pending.
static Thrown throwWithMessage(const char *descriptor, const char *message) {
  takeException();
  Class *type = findClass(descriptor);
  Method *constructor =
      type ? findDeclaredMethod(type, "<init>",
                                message ? "(Ljava/lang/String;)V" : "()V")
           : nullptr;
  if (!constructor)
    fatal("cannot construct a %s to say: %s", descriptor,
          message ? message : "");
  Value arguments[] = {nullptr, message ? newString(message) : nullptr};
  if (isExceptionPending())
    return {};
  if (Object *exception = construct(constructor, arguments))
    throwObject(exception);
  return {};
}

static std::string format(const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  std::string text(128, 0);
  size_t size = std::vsnprintf(text.data(), text.size() + 1, format, arguments);
  bool wasCut = size > text.size();
  text.resize(size);
  if (wasCut)
    std::vsnprintf(text.data(), size + 1, format, again);
  va_end(again);
  return text;
}

Thrown dexrt::throwNew(const char *descriptor) {
  return throwWithMessage(descriptor, nullptr);
}

Thrown dexrt::throwNew(const char *descriptor, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  std::string message = format(pattern, arguments);
  va_end(arguments);
  return throwWithMessage(descriptor, message.c_str());
}

Thrown dexrt::throwLinkageError(abi::LinkageError error, const char *pattern,
                                ...) {
  static constexpr const char *descriptors[] = {
      "Ljava/lang/LinkageError;",
#define DEXMLIR_LINKAGE_ERROR(Name, Descriptor) Descriptor,
#include "dexmlir/ABI/LinkageErrors.def"
  };
  va_list arguments;
  va_start(arguments, pattern);
  std::string message = format(pattern, arguments);
  va_end(arguments);
  return throwWithMessage(descriptors[unsigned(error)], message.c_str());
}

Thrown dexrt::throwNullPointer() {
  return throwNew("Ljava/lang/NullPointerException;");
}

Thrown dexrt::throwArrayIndex(int32_t index, int32_t length) {
  return throwNew("Ljava/lang/ArrayIndexOutOfBoundsException;",
                  "Index %d out of bounds for length %d", index, length);
}

Thrown dexrt::throwClassCast(Class *type, Class *target) {
  auto getHome = [](bool isCore) {
    return isCore ? "module java.base of loader 'bootstrap'"
                  : "unnamed module of loader 'app'";
  };
  bool isFromCore = isCoreClass(type), isToCore = isCoreClass(target);
  std::string from = getClassName(type), to = getClassName(target);
  std::string homes = isFromCore == isToCore
                          ? from + " and " + to + " are in " + getHome(isToCore)
                          : from + " is in " + getHome(isFromCore) + "; " + to +
                                " is in " + getHome(isToCore);
  return throwNew("Ljava/lang/ClassCastException;",
                  "class %s cannot be cast to class %s (%s)", from.c_str(),
                  to.c_str(), homes.c_str());
}

Thrown dexrt::throwAbstractMethod(Class *receiver, Method *method) {
  return throwLinkageError(
      abi::LinkageError::AbstractMethod,
      "Receiver class %s does not define or inherit an implementation of the "
      "resolved method '%s%s' of %s %s.",
      getClassName(receiver).c_str(),
      method->accessFlags & abi::AccAbstract ? "abstract " : "",
      describeMethod({}, method->name.get(), method->descriptor.get()).c_str(),
      isInterface(method->owner) ? "interface" : "abstract class",
      getClassName(method->owner).c_str());
}

/// An error for when none can be constructed. With all its fields null, a
/// Throwable takes no cause, trace or suppressed exception; so this one never
/// refers to the heap, and lies outside it.
static Object *createLastResort(const char *descriptor) {
  Class *type = findClass(descriptor);
  auto *error = static_cast<Object *>(allocateMetadata(type->instanceSize));
  error->type = type;
  return error;
}

Thrown dexrt::throwOutOfMemory(const char *message) {
  constexpr const char *kError = "Ljava/lang/OutOfMemoryError;";
  Thread &thread = Thread::current();
  if (thread.isMakingMemoryError) {
    static Object *lastResort = createLastResort(kError);
    return throwObject(lastResort);
  }
  thread.isMakingMemoryError = true;
  throwWithMessage(kError, message);
  thread.isMakingMemoryError = false;
  return {};
}

Thrown dexrt::throwStackOverflow() {
  constexpr const char *kError = "Ljava/lang/StackOverflowError;";
  Thread &thread = Thread::current();
  if (thread.isMakingOverflowError) {
    static Object *lastResort = createLastResort(kError);
    return throwObject(lastResort);
  }
  openStackGuard(thread);
  thread.isMakingOverflowError = true;
  throwWithMessage(kError, nullptr);
  thread.isMakingOverflowError = false;
  return {};
}
