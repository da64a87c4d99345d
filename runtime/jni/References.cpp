//===- References.cpp - Local, global and weak references, and locks ------===//

#include "jni/Functions.h"
#include "vm/Monitor.h"

#include <algorithm>

using namespace dexrt;
using namespace dexrt::jni;

namespace {
struct SharedTable {
  explicit SharedTable(jobjectRefType type) : table(type) {}

  std::mutex mutex;
  ReferenceTable table;
};
} // namespace

template <jobjectRefType Type> static SharedTable &getShared() {
  [[clang::no_destroy]] static SharedTable shared(Type);
  return shared;
}

void dexrt::visitJniRoots(RootVisitor &visitor) {
  getShared<JNIGlobalRefType>().table.visit(visitor);
  for (Thread *thread : getThreads()) {
    if (Env *env = thread->jniEnv) {
      env->locals.visit(visitor);
      visitor.visit(env->pending);
      for (Ptr<Object> &object : env->locked)
        visitor.visit(object);
    }
  }
}

void dexrt::sweepWeakJniRoots(RootVisitor &visitor) {
  getShared<JNIWeakGlobalRefType>().table.visit(visitor);
}

void dexrt::releaseJniRoots(Thread &thread) {
  Env *env = thread.jniEnv;
  if (!env)
    return;
  for (Object *object : std::exchange(env->locked, {}))
    if (holdsLock(object))
      monitorExit(object);
  env->pending = nullptr;
  env->frames.clear();
  env->locals.endFrame({});
}

template <jobjectRefType Type> static jobject addShared(Object *object) {
  std::lock_guard lock(getShared<Type>().mutex);
  return getShared<Type>().table.add(object);
}

template <jobjectRefType Type> static void removeShared(jobject reference) {
  std::lock_guard lock(getShared<Type>().mutex);
  getShared<Type>().table.remove(reference);
}

static Object *copyLocal(Object *object) { return object; }
static void removeLocal(jobject local) { Env::current().locals.remove(local); }
static bool isSame(Object *first, Object *second) { return first == second; }

/// The table grows as it must.
static jint ensureCapacity(jint count) { return count < 0 ? JNI_ERR : JNI_OK; }

static jint pushFrame(jint capacity) {
  if (Env &env = Env::current(); capacity >= 0)
    env.frames.push_back(env.locals.beginFrame());
  return ensureCapacity(capacity);
}

static Object *popFrame(Object *result) {
  if (Env &env = Env::current(); env.frames.size() > env.firstFrame) {
    env.locals.endFrame(env.frames.back());
    env.frames.pop_back();
  }
  return result;
}

static jint enterMonitor(Object *object) {
  if (object) {
    Env::current().locked.emplace_back(object);
    monitorEnter(object);
  } else {
    throwNullPointer();
  }
  return getStatus();
}

static jint exitMonitor(Object *object) {
  std::vector<Ptr<Object>> &locked = Env::current().locked;
  if (auto found = std::ranges::find(locked, object, &Ptr<Object>::get);
      found != locked.end())
    locked.erase(found);
  if (object)
    monitorExit(object);
  else
    throwNullPointer();
  return getStatus();
}

void jni::addReferenceFunctions(FunctionTable &table) {
  table.NewGlobalRef = entry<addShared<JNIGlobalRefType>>;
  table.DeleteGlobalRef = entry<removeShared<JNIGlobalRefType>>;
  table.NewWeakGlobalRef = entry<addShared<JNIWeakGlobalRefType>>;
  table.DeleteWeakGlobalRef = entry<removeShared<JNIWeakGlobalRefType>>;
  table.NewLocalRef = entry<copyLocal>;
  table.DeleteLocalRef = entry<removeLocal>;
  table.EnsureLocalCapacity = entry<ensureCapacity>;
  table.PushLocalFrame = entry<pushFrame>;
  table.PopLocalFrame = entry<popFrame>;
  table.IsSameObject = entry<isSame>;
  table.GetObjectRefType = entry<getRefType>;
  table.MonitorEnter = entry<enterMonitor>;
  table.MonitorExit = entry<exitMonitor>;
}
