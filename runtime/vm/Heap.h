//===- Heap.h - Allocation and collection -----------------------*- C++ -*-===//
//
// Whatever allocates may collect. If it fails, it returns null with an
// exception pending.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_VM_HEAP_H
#define DEXRT_VM_HEAP_H

#include "vm/Classes.h"

namespace dexrt {

/// A zeroed instance. The caller has initialized the class.
Object *allocateInstance(Class *type);

/// Throws NegativeArraySizeException if need be.
AnyArray *allocateArray(Class *arrayType, int32_t length);

template <typename T> Array<T> *newPrimitiveArray(int32_t length) {
  static Class *type = getArrayClass(getPrimitiveClass(getKindOf<T>()));
  return static_cast<Array<T> *>(allocateArray(type, length));
}

template <typename T = Object *>
Array<T> *newObjectArray(Class *component, int32_t length) {
  return static_cast<Array<T> *>(
      allocateArray(getArrayClass(component), length));
}

/// A shallow copy, whether or not the object is Cloneable.
Object *cloneObject(Object *object);

/// Collects the whole heap.
void collectGarbage();

struct HeapUsage {
  size_t used, committed, limit;
};
HeapUsage getHeapUsage();

/// Zeroed memory below 4 GiB for metadata. It is never freed or collected.
void *allocateMetadata(size_t bytes);

} // namespace dexrt

#endif // DEXRT_VM_HEAP_H
