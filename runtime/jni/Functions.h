//===- Functions.h - Filling the table of JNI functions ---------*- C++ -*-===//
//
// A function is written in the runtime's own types, and without the JNIEnv:
//
//   static Class *getObjectClass(Object *object) { return object->type; }
//   table.GetObjectClass = entry<getObjectClass>;
//
// The entry makes the thread running, decodes the references, and makes a local
// one of the result. A parameter or result of the JNI's type passes unchanged.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_JNI_FUNCTIONS_H
#define DEXRT_JNI_FUNCTIONS_H

#include "jni/Env.h"
#include "vm/Classes.h"

#include <cstdlib>

/// Calls `action(Name, type)` for each primitive type.
#define DEXRT_EACH_JNI_PRIMITIVE(action)                                       \
  action(Boolean, jboolean) action(Byte, jbyte) action(Char, jchar)            \
      action(Short, jshort) action(Int, jint) action(Long, jlong)              \
          action(Float, jfloat) action(Double, jdouble)

namespace dexrt::jni {

using FunctionTable = JNINativeInterface_;

/// Each is in the file of that name.
void addArrayFunctions(FunctionTable &table);
void addBindingFunctions(FunctionTable &table);
void addClassFunctions(FunctionTable &table);
void addExceptionFunctions(FunctionTable &table);
void addFieldFunctions(FunctionTable &table);
void addMethodFunctions(FunctionTable &table);
void addReferenceFunctions(FunctionTable &table);
void addStringFunctions(FunctionTable &table);

template <typename T>
concept Reference = std::is_convertible_v<T, jobject>;

/// Converts between a type of the JNI and one of the runtime, either way.
template <typename To, typename From> To convert(From value) {
  if constexpr (std::is_same_v<To, From>)
    return value;
  else if constexpr (Reference<From> && Reference<To>)
    return static_cast<To>(value);
  else if constexpr (Reference<From>)
    return reinterpret_cast<To>(decode(value));
  else if constexpr (Reference<To>)
    return static_cast<To>(newLocal(value));
  else if constexpr (std::is_pointer_v<To>)
    return reinterpret_cast<To>(value);
  else
    return static_cast<To>(value);
}

template <auto Function> struct Entry;

template <typename Result, typename... Parameters,
          Result (*Function)(Parameters...)>
struct Entry<Function> {
  template <typename CResult, typename... CParameters>
  using Pointer = CResult (*)(JNIEnv *, CParameters...);

  template <typename CResult, typename... CParameters>
  operator Pointer<CResult, CParameters...>() const {
    return [](JNIEnv *, CParameters... arguments) -> CResult {
      CallFromC call;
      if constexpr (std::is_void_v<CResult>)
        Function(convert<Parameters>(arguments)...);
      else
        return convert<CResult>(Function(convert<Parameters>(arguments)...));
    };
  }
};

template <auto Function> inline constexpr Entry<Function> entry;

inline jint getStatus() { return isExceptionPending() ? JNI_ERR : JNI_OK; }

/// The runtime's form of what C passes as a value of this kind. C may leave
/// junk above a narrow one, and takes any byte but zero for true.
inline Value toValue(jvalue value, Kind kind) {
  switch (kind) {
  case Kind::Boolean:
    return value.z != 0;
  case Kind::Byte:
    return value.b;
  case Kind::Char:
    return value.c;
  case Kind::Short:
    return value.s;
  case Kind::Int:
  case Kind::Float:
    return value.i;
  case Kind::Long:
  case Kind::Double:
    return value.j;
  case Kind::Reference:
    return decode(value.l);
  case Kind::Void:
    return {};
  }
}

/// Memory that C gives back to a Release function; or null, having thrown.
template <typename T> T *copyForC(std::span<const T> values, jboolean *isCopy) {
  auto *copy = static_cast<T *>(std::malloc(values.size_bytes() + sizeof(T)));
  if (!copy)
    return throwOutOfMemory("C heap space");
  *std::copy(values.begin(), values.end(), copy) = 0;
  if (isCopy)
    *isCopy = JNI_TRUE;
  return copy;
}

} // namespace dexrt::jni

#endif // DEXRT_JNI_FUNCTIONS_H
