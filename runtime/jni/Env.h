//===- Env.h - A thread's JNIEnv, and passing between C and Java *- C++ -*-===//
//
// C code runs blocked, so the collector does not wait for it. Each function of
// the JNI makes the thread running for as long as it takes. In a critical
// region the thread stays running, which keeps every object where it is.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_JNI_ENV_H
#define DEXRT_JNI_ENV_H

#include "jni/ReferenceTable.h"
#include "vm/Exceptions.h"
#include "vm/World.h"

#include <utility>

namespace dexrt::jni {

inline constexpr jint kVersion = JNI_VERSION_24;
bool isSupportedVersion(jint version);

JavaVM &getJavaVM();

struct Env : JNIEnv {
  static Env &current() {
    Env *env = Thread::current().jniEnv;
    return env ? *env : create();
  }

  ReferenceTable locals{JNILocalRefType};
  /// Those of PushLocalFrame, of which outer calls own the first `firstFrame`.
  std::vector<ReferenceTable::Frame> frames;
  size_t firstFrame = 0;
  /// C may go on calling with an exception pending, and the runtime may not. So
  /// the exception waits here.
  Ptr<Object> pending;
  /// One for each MonitorEnter that has had no MonitorExit.
  std::vector<Ptr<Object>> locked;
  unsigned criticalDepth = 0;

private:
  static Env &create();
};

inline jobject newLocal(void *object) {
  return Env::current().locals.add(static_cast<Object *>(object));
}

/// Spans a function that C has called. May collect.
class CallFromC {
public:
  CallFromC() {
    if (!env.criticalDepth)
      beginRunning(thread);
  }
  ~CallFromC() {
    if (thread.exception)
      env.pending = takeException();
    if (!env.criticalDepth)
      beginBlocking(thread);
  }

private:
  Thread &thread = Thread::current();
  Env &env = *thread.jniEnv;
};

/// Spans a call of C and the local references that it needs. At the end, it
/// throws what C has left pending.
class CallToC {
public:
  CallToC() { env.pending = nullptr; }
  ~CallToC() {
    env.frames.resize(std::exchange(env.firstFrame, outerFirstFrame));
    env.locals.endFrame(frame);
    if (env.pending)
      throwObject(env.pending);
    env.pending = outerPending.get();
  }

  /// Makes the call. May collect.
  template <typename Callee> auto run(const Callee &callee) {
    BlockingRegion blocked;
    auto result = callee();
    env.criticalDepth = 0;
    return result;
  }

  Env &env = Env::current();

private:
  Handle<> outerPending = env.pending.get();
  ReferenceTable::Frame frame = env.locals.beginFrame();
  size_t outerFirstFrame = std::exchange(env.firstFrame, env.frames.size());
};

} // namespace dexrt::jni

#endif // DEXRT_JNI_ENV_H
