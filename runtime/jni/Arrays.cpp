//===- Arrays.cpp - The JNI's functions on arrays and direct buffers ------===//

#include "jni/Functions.h"
#include "vm/Heap.h"
#include "vm/Known.h"

#include <algorithm>

using namespace dexrt;
using namespace dexrt::jni;

static jsize getArrayLength(AnyArray *array) { return array->length; }

static ObjectArray *newFilledArray(jsize length, Class *component,
                                   jobject element) {
  ObjectArray *array =
      initializeClass(component) ? newObjectArray(component, length) : nullptr;
  for (jsize index = 0; array && element && index < length; ++index)
    array->set(index, decode(element));
  return array;
}

static bool checkIndex(AnyArray *array, jsize index) {
  return uint32_t(index) < uint32_t(array->length) ||
         throwArrayIndex(index, array->length);
}

static Object *getElement(ObjectArray *array, jsize index) {
  return checkIndex(array, index) ? array->get(index) : nullptr;
}

static void setElement(ObjectArray *array, jsize index, Object *value) {
  if (!checkIndex(array, index))
    return;
  Class *component = array->type->component;
  if (!value || isInstance(value, component))
    return array->set(index, value);
  throwNew("Ljava/lang/ArrayStoreException;",
           "type mismatch: can not store %s to %s[%d]",
           getClassName(value->type).c_str(), getClassName(component).c_str(),
           index);
}

/// The runtime would take a jboolean for a byte.
template <typename T>
using Element = std::conditional_t<std::is_same_v<T, jboolean>, bool, T>;

static bool checkRegion(AnyArray *array, jsize start, jsize count) {
  constexpr const char *kError = "Ljava/lang/ArrayIndexOutOfBoundsException;";
  if (count < 0)
    return throwNew(kError, "Length %d is negative", count);
  return (start >= 0 && start <= array->length - count) ||
         throwNew(kError, "Array region %d..%ld out of bounds for length %d",
                  start, int64_t(start) + count, array->length);
}

template <typename T>
static void getRegion(Array<T> *array, jsize start, jsize count, T *values) {
  if (checkRegion(array, start, count))
    std::copy_n(array->data() + start, count, values);
}

template <typename T>
static void setRegion(Array<T> *array, jsize start, jsize count,
                      const T *values) {
  if (checkRegion(array, start, count))
    std::copy_n(values, count, array->data() + start);
}

template <typename T> static T *getElements(Array<T> *array, jboolean *isCopy) {
  return copyForC<T>(array->elements(), isCopy);
}

template <typename T>
static void releaseElements(Array<T> *array, T *copy, jint mode) {
  if (mode != JNI_ABORT)
    std::copy_n(copy, array->length, array->data());
  if (mode != JNI_COMMIT)
    std::free(copy);
}

static void *beginCritical(AnyArray *array, jboolean *isCopy) {
  if (isCopy)
    *isCopy = JNI_FALSE;
  ++Env::current().criticalDepth;
  return array->getBytes();
}

static void endCritical(AnyArray *, void *, jint) {
  if (Env &env = Env::current(); env.criticalDepth)
    --env.criticalDepth;
}

static Object *newDirectBuffer(void *address, jlong capacity) {
  static constinit KnownMethod wrap("Ljava/nio/DirectByteBuffer;", "<init>",
                                    "(JJ)V");
  return wrap.construct(addressOf(address), capacity);
}

static constinit KnownClass directBuffer("Lsun/nio/ch/DirectBuffer;");

static void *getBufferAddress(Object *buffer) {
  static constinit KnownField<int64_t> address("Ljava/nio/Buffer;", "address");
  return isInstance(buffer, directBuffer) ? pointerTo(address.get(buffer))
                                          : nullptr;
}

static jlong getBufferCapacity(Object *buffer) {
  static constinit KnownField<int32_t> size("Ljava/nio/Buffer;", "capacity");
  return isInstance(buffer, directBuffer) ? size.get(buffer) : -1;
}

void jni::addArrayFunctions(FunctionTable &table) {
  table.GetArrayLength = entry<getArrayLength>;
  table.NewObjectArray = entry<newFilledArray>;
  table.GetObjectArrayElement = entry<getElement>;
  table.SetObjectArrayElement = entry<setElement>;
#define ADD_PRIMITIVE(Name, type)                                              \
  table.New##Name##Array = entry<newPrimitiveArray<Element<type>>>;            \
  table.Get##Name##ArrayRegion = entry<getRegion<type>>;                       \
  table.Set##Name##ArrayRegion = entry<setRegion<type>>;                       \
  table.Get##Name##ArrayElements = entry<getElements<type>>;                   \
  table.Release##Name##ArrayElements = entry<releaseElements<type>>;
  DEXRT_EACH_JNI_PRIMITIVE(ADD_PRIMITIVE)
  table.GetPrimitiveArrayCritical = entry<beginCritical>;
  table.ReleasePrimitiveArrayCritical = entry<endCritical>;
  table.NewDirectByteBuffer = entry<newDirectBuffer>;
  table.GetDirectBufferAddress = entry<getBufferAddress>;
  table.GetDirectBufferCapacity = entry<getBufferCapacity>;
}
