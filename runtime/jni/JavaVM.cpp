//===- JavaVM.cpp - The invocation interface ------------------------------===//

#include "jni/Env.h"
#include "vm/Known.h"
#include "vm/Peer.h"
#include "vm/Program.h"
#include "vm/Stack.h"
#include "vm/Strings.h"

#include <climits>
#include <cstdio>
#include <pthread.h>

using namespace dexrt;
using namespace dexrt::jni;

static constinit std::atomic<bool> isDestroyed;

static jint detach(JavaVM *) {
  Thread *thread = Thread::currentThread;
  if (!thread)
    return JNI_OK;
  if (thread->transition)
    return JNI_ERR;
  beginRunning(*thread);
  thread->exception = std::exchange(Env::current().pending, nullptr);
  endPeer();
  endThread();
  return JNI_OK;
}

/// A thread that ended while attached would leave guards in a stack that the C
/// library uses again.
static void detachAtExit() {
  static pthread_key_t key;
  static std::once_flag created;
  std::call_once(created, pthread_key_create, &key, [](void *round) {
    // The destructors of the program's own keys may still need the thread.
    if (addressOf(round) < PTHREAD_DESTRUCTOR_ITERATIONS)
      pthread_setspecific(key, pointerTo(addressOf(round) + 1));
    else
      detach(nullptr);
  });
  pthread_setspecific(key, pointerTo(1));
}

/// Goes back to C from a thread that is new to Java.
static jint finishAttaching(void **env) {
  if (takeException()) {
    abandonPeer();
    endThread();
    return JNI_ERR;
  }
  *env = &Env::current();
  beginBlocking(Thread::current());
  detachAtExit();
  return JNI_OK;
}

template <bool IsDaemon>
static jint attach(JavaVM *, void **env, void *argument) {
  static constinit KnownMethod construct("Ljava/lang/Thread;",
                                         "constructAttached");
  if (Thread::currentThread) {
    *env = &Env::current();
    return JNI_OK;
  }
  if (isDestroyed)
    return JNI_ERR;
  JavaVMAttachArgs wishes = {};
  if (auto *given = static_cast<JavaVMAttachArgs *>(argument);
      given && isSupportedVersion(given->version))
    wishes = *given;

  Thread *thread = addThread();
  if (!thread)
    return JNI_ENOMEM;
  if (!adoptStack(*thread)) {
    removeThread(*thread);
    return JNI_ENOMEM;
  }
  Thread::currentThread = thread;
  beginRunning(*thread);
  createPeer(IsDaemon);
  String *name = wishes.name ? newString(wishes.name) : nullptr;
  if (!isExceptionPending())
    construct.call(decode(wishes.group), name, IsDaemon);
  return finishAttaching(env);
}

static jint getEnv(JavaVM *, void **env, jint version) {
  *env = nullptr;
  if (!Thread::currentThread)
    return JNI_EDETACHED;
  return isSupportedVersion(version) ? attach<false>(nullptr, env, nullptr)
                                     : JNI_EVERSION;
}

static jint destroy(JavaVM *machine) {
  void *env;
  JavaVMAttachArgs wishes = {kVersion, const_cast<char *>("DestroyJavaVM"), {}};
  if (attach<false>(machine, &env, &wishes) != JNI_OK ||
      Thread::current().transition)
    return JNI_ERR;
  beginRunning(Thread::current());
  shutDown();
  isDestroyed = true;
  // The daemons never go on.
  [[clang::no_destroy]] static StoppedWorld forever;
  detachStack(Thread::current());
  Thread::currentThread = nullptr;
  return JNI_OK;
}

JavaVM &jni::getJavaVM() {
  static constexpr JNIInvokeInterface_ functions = {
      nullptr,       nullptr, nullptr, destroy,
      attach<false>, detach,  getEnv,  attach<true>};
  static constinit JavaVM machine = {&functions};
  return machine;
}

static jint checkVersion(const JavaVMInitArgs &arguments) {
  return isSupportedVersion(arguments.version) &&
                 arguments.version != JNI_VERSION_1_1
             ? JNI_OK
             : JNI_EVERSION;
}

jint JNI_GetDefaultJavaVMInitArgs(void *arguments) {
  return checkVersion(*static_cast<JavaVMInitArgs *>(arguments));
}

static bool applyOptions(const JavaVMInitArgs &arguments) {
  Options options = getOptions();
  for (JavaVMOption &option :
       std::span(arguments.options, arguments.nOptions)) {
    const char *problem = parseOption(option.optionString, options);
    if (problem && !arguments.ignoreUnrecognized) {
      std::fprintf(stderr, "JNI_CreateJavaVM: '%s' %s\n", option.optionString,
                   problem);
      return false;
    }
  }
  setOptions(std::move(options));
  return true;
}

jint JNI_CreateJavaVM(JavaVM **machine, void **env, void *argument) {
  static constinit std::mutex mutex;
  std::lock_guard lock(mutex);
  const auto &arguments = *static_cast<JavaVMInitArgs *>(argument);
  if (jint status = checkVersion(arguments))
    return status;
  if (hasRuntimeStarted())
    return isDestroyed ? JNI_ERR : JNI_EEXIST;
  if (!applyOptions(arguments))
    return JNI_ERR;

  startRuntime();
  if (!adoptStack(Thread::current()))
    refuseToStart("the stack of the thread that creates the VM is too small");
  createPeer(/*isDaemon=*/false);
  startLibrary();
  *machine = &getJavaVM();
  return finishAttaching(env);
}

jint JNI_GetCreatedJavaVMs(JavaVM **machines, jsize capacity, jsize *count) {
  bool exists = hasRuntimeStarted() && !isDestroyed;
  if (exists && capacity > 0)
    *machines = &getJavaVM();
  if (count)
    *count = exists;
  return JNI_OK;
}
