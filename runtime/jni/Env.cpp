//===- Env.cpp - A thread's JNIEnv ----------------------------------------===//

#include "jni/Functions.h"
#include "vm/Stubs.h"

#include <algorithm>

using namespace dexrt;
using namespace dexrt::jni;

bool jni::isSupportedVersion(jint version) {
  constexpr jint known[] = {JNI_VERSION_1_1, JNI_VERSION_1_2, JNI_VERSION_1_4,
                            JNI_VERSION_1_6, JNI_VERSION_1_8, JNI_VERSION_9,
                            JNI_VERSION_10,  JNI_VERSION_19,  JNI_VERSION_20,
                            JNI_VERSION_21,  JNI_VERSION_24};
  return std::ranges::count(known, version);
}

static FunctionTable makeTable() {
  FunctionTable table = {};
  table.GetVersion = [](JNIEnv *) { return kVersion; };
  table.GetJavaVM = [](JNIEnv *, JavaVM **machine) {
    *machine = &getJavaVM();
    return JNI_OK;
  };
  addArrayFunctions(table);
  addBindingFunctions(table);
  addClassFunctions(table);
  addExceptionFunctions(table);
  addFieldFunctions(table);
  addMethodFunctions(table);
  addReferenceFunctions(table);
  addStringFunctions(table);
  return table;
}

Env &Env::create() {
  static const FunctionTable table = makeTable();
  // From now on, C may attach a thread at any moment.
  if (!dexrt_is_threaded)
    dexrt_is_threaded = true;
  auto *env = new Env();
  env->functions = &table;
  return *(Thread::current().jniEnv = env);
}
