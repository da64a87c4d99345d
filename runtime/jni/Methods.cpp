//===- Methods.cpp - The JNI's functions that call Java -------------------===//
//
// A jmethodID is the address of the Method.
//
//===----------------------------------------------------------------------===//

#include "jni/Functions.h"
#include "vm/Arguments.h"
#include "vm/ClassData.h"
#include "vm/Heap.h"
#include "vm/Known.h"

using namespace dexrt;
using namespace dexrt::jni;

template <bool IsStatic>
static Method *findId(Class *type, const char *name, const char *descriptor) {
  if (!initializeClass(type))
    return nullptr;
  Method *method = *name == '<' ? findDeclaredMethod(type, name, descriptor)
                                : findMethod(type, name, descriptor);
  if (!method || !*descriptor || isStatic(method) != IsStatic)
    return throwLinkageError(abi::LinkageError::NoSuchMethod, "%s%s.%s%s",
                             IsStatic ? "static " : "", type->descriptor.get(),
                             name, descriptor);
  return method;
}

static Method *fromReflected(Object *executable) {
  static constinit KnownMethod getAddress("Ljava/lang/reflect/DexMembers;",
                                          "addressOf");
  auto *method = getAddress.call<Method *>(executable);
  return method && initializeClass(getOwner(method)) ? method : nullptr;
}

static Object *toReflected(Class *, Method *method, bool) {
  static constinit KnownMethod make("Ljava/lang/reflect/DexMembers;",
                                    "reflect");
  return make.call<Object *>(uint32_t(addressOf(method)));
}

using Invoker = Value (*)(Method *, std::span<Value>);

/// A static method ignores `receiver`.
template <Invoker Invoke>
static Value call(jobject receiver, Method *method, const jvalue *parameters) {
  Signature signature(method);
  std::span kinds = signature.getArguments();
  auto *values =
      static_cast<Value *>(__builtin_alloca(kinds.size() * sizeof(Value)));
  size_t count = 0;
  if (!isStatic(method)) {
    values[count++] = decode(receiver);
    if (!values[0].bits) {
      throwNullPointer();
      return {};
    }
  }
  for (; count < kinds.size(); ++count)
    values[count] = toValue(*parameters++, kinds[count]);
  return Invoke(method, {values, count});
}

static Value callExact(jobject receiver, jclass, Method *method,
                       const jvalue *parameters) {
  return call<invokeExact>(receiver, method, parameters);
}

static Value newObject(jclass type, Method *constructor,
                       const jvalue *parameters) {
  jobject local = newLocal(instantiate(convert<Class *>(type)));
  if (local)
    call<invokeExact>(local, constructor, parameters);
  Object *object = isExceptionPending() ? nullptr : decode(local);
  Env::current().locals.remove(local);
  return object;
}

/// C has promoted the narrow integers to int, and float to double.
static void readList(jmethodID id, va_list list, jvalue *values) {
  auto *method = convert<Method *>(id);
  Signature signature(method);
  for (Kind kind : signature.getArguments().subspan(!isStatic(method))) {
    jvalue &value = *values++;
    if (kind == Kind::Reference)
      value.l = va_arg(list, jobject);
    else if (kind == Kind::Long)
      value.j = va_arg(list, jlong);
    else if (kind == Kind::Double)
      value.d = va_arg(list, jdouble);
    else if (kind == Kind::Float)
      value.f = jfloat(va_arg(list, jdouble));
    else
      value.i = va_arg(list, jint);
  }
}

namespace {
/// The three ways to pass arguments. `Targets` come before the jmethodID.
template <typename Result, auto Call, typename... Targets> struct Forms {
  static Result withArray(JNIEnv *, Targets... targets, jmethodID id,
                          const jvalue *parameters) {
    CallFromC scope;
    Value result = Call(targets..., convert<Method *>(id), parameters);
    if constexpr (Reference<Result>)
      return newLocal(result.as<Object *>());
    else if constexpr (!std::is_void_v<Result>)
      return result.as<Result>();
  }

  static Result withList(JNIEnv *env, Targets... targets, jmethodID id,
                         va_list list) {
    jvalue parameters[kMaxArguments];
    readList(id, list, parameters);
    return withArray(env, targets..., id, parameters);
  }

  static Result withEllipsis(JNIEnv *env, Targets... targets, jmethodID id,
                             ...) {
    jvalue parameters[kMaxArguments];
    va_list list;
    va_start(list, id);
    readList(id, list, parameters);
    va_end(list);
    return withArray(env, targets..., id, parameters);
  }
};
} // namespace

void jni::addMethodFunctions(FunctionTable &table) {
  table.GetMethodID = entry<findId<false>>;
  table.GetStaticMethodID = entry<findId<true>>;
  table.FromReflectedMethod = entry<fromReflected>;
  table.ToReflectedMethod = entry<toReflected>;

#define ADD_FORMS(name, ...)                                                   \
  table.name = Forms<__VA_ARGS__>::withEllipsis;                               \
  table.name##V = Forms<__VA_ARGS__>::withList;                                \
  table.name##A = Forms<__VA_ARGS__>::withArray;
#define ADD_CALLS(Name, type)                                                  \
  ADD_FORMS(Call##Name##Method, type, call<invoke>, jobject)                   \
  ADD_FORMS(CallStatic##Name##Method, type, call<invoke>, jclass)              \
  ADD_FORMS(CallNonvirtual##Name##Method, type, callExact, jobject, jclass)
  DEXRT_EACH_JNI_PRIMITIVE(ADD_CALLS)
  ADD_CALLS(Object, jobject)
  ADD_CALLS(Void, void)
  ADD_FORMS(NewObject, jobject, newObject, jclass)
}
