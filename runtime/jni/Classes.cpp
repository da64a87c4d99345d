//===- Classes.cpp - The JNI's functions on classes -----------------------===//

#include "jni/Functions.h"
#include "vm/Heap.h"
#include "vm/Known.h"

using namespace dexrt;
using namespace dexrt::jni;

static Class *findByName(const char *name) {
  if (!name)
    return throwLinkageError(abi::LinkageError::NoClassDefFound,
                             "No class name given");
  Class *type =
      resolveClass(*name == '[' ? name : std::string("L") + name + ";");
  return type && initializeClass(type) ? type : nullptr;
}

static Class *refuseToDefine(const char *name, Object *, const jbyte *, jsize) {
  return throwNew("Ljava/lang/UnsupportedOperationException;",
                  "a program compiled ahead of time cannot define %s at run "
                  "time",
                  name ? name : "a class");
}

static Class *getSuperclass(Class *type) {
  return isInterface(type) ? nullptr : type->superclass.get();
}

static Class *getClassOf(Object *object) { return object->type; }

static bool isNullOrInstance(Object *object, Class *type) {
  return !object || isInstance(object, type);
}

static Object *getModule(Class *type) {
  static constinit KnownMethod get("Ljava/lang/Class;", "getModule");
  return get.call<Object *>(type);
}

static bool isVirtualThread(Object *object) {
  static constinit KnownClass base("Ljava/lang/BaseVirtualThread;");
  return object && isInstance(object, base);
}

void jni::addClassFunctions(FunctionTable &table) {
  table.FindClass = entry<findByName>;
  table.DefineClass = entry<refuseToDefine>;
  table.GetSuperclass = entry<getSuperclass>;
  table.IsAssignableFrom = entry<isSubtype>;
  table.GetObjectClass = entry<getClassOf>;
  table.IsInstanceOf = entry<isNullOrInstance>;
  table.AllocObject = entry<instantiate>;
  table.GetModule = entry<getModule>;
  table.IsVirtualThread = entry<isVirtualThread>;
}
