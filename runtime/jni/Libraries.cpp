//===- Libraries.cpp - Loading libraries, and finding their symbols -------===//
//
// dexrt.Libraries searches the path, and lets one thread load at a time.
//
//===----------------------------------------------------------------------===//

#include "dexmlir/ABI/Linking.h"
#include "jni/Binding.h"
#include "jni/Env.h"
#include "natives/Support.h"

#include <algorithm>
#include <dlfcn.h>
#include <sys/auxv.h>

using namespace dexrt;
using namespace dexrt::jni;

static constexpr const char *kError = "Ljava/lang/UnsatisfiedLinkError;";

static constinit std::mutex handleMutex;
[[clang::no_destroy]] static constinit std::vector<void *> handles;

void *jni::findSymbol(const std::string &name) {
  // The dynamic linker's lock may be held for long.
  BlockingRegion blocked;
  std::vector<void *> libraries;
  {
    std::lock_guard lock(handleMutex);
    libraries = handles;
  }
  libraries.push_back(RTLD_DEFAULT);
  for (void *library : libraries)
    if (void *symbol = dlsym(library, name.c_str()))
      return symbol;
  return nullptr;
}

static bool isLinkedStatically() { return !getauxval(AT_BASE); }

static void *openLibrary(const std::string &path, int flags) {
  BlockingRegion blocked;
  return dlopen(path.c_str(), RTLD_LAZY | flags);
}

static void *findIn(void *library, const std::string &name) {
  BlockingRegion blocked;
  return dlsym(library, name.c_str());
}

/// Calls a JNI_OnLoad, if there is one, until it has succeeded once.
static bool runOnLoad(void *function, const std::string &library) {
  [[clang::no_destroy]] static constinit std::vector<void *> started;
  if (!function || std::ranges::count(started, function))
    return true;
  started.push_back(function);
  jint version = CallToC().run([&] {
    return reinterpret_cast<decltype(&JNI_OnLoad)>(function)(&getJavaVM(),
                                                             nullptr);
  });
  if (!isExceptionPending() && !isSupportedVersion(version))
    throwNew(kError, "unsupported JNI version 0x%08X required by %s", version,
             library.c_str());
  if (isExceptionPending())
    std::erase(started, function);
  return !isExceptionPending();
}

/// Returns false if the library is not part of the program.
static bool loadLinked(String *string) {
  std::string name = toUtf8(string);
  void *onLoad = findIn(RTLD_DEFAULT, "JNI_OnLoad_" + name);
  if (!onLoad) {
    if (!findResource(abi::kLinkedLibraryPrefix + name, /*inCore=*/false))
      return false;
    void *shared = openLibrary("lib" + name + ".so", RTLD_NOLOAD);
    onLoad = findIn(shared ? shared : RTLD_DEFAULT, "JNI_OnLoad");
  }
  return runOnLoad(onLoad, name);
}

static void loadFile(String *string) {
  std::string path = toUtf8(string);
  if (isLinkedStatically()) {
    throwNew(kError,
             "%s: a statically linked program cannot load a library; compile "
             "it with --link=dynamic",
             path.c_str());
    return;
  }
  // The library's constructors may already attach a thread.
  Env::current();
  void *library = openLibrary(path, 0);
  if (!library) {
    throwNew(kError, "%s: %s", path.c_str(), dlerror());
    return;
  }
  if (std::lock_guard lock(handleMutex); !std::ranges::count(handles, library))
    handles.push_back(library);
  if (!runOnLoad(findIn(library, "JNI_OnLoad"), path)) {
    std::lock_guard lock(handleMutex);
    std::erase(handles, library);
  }
}

DEXRT_NATIVES(Libraries, native<loadLinked>("Ldexrt/Libraries;", "loadLinked"),
              native<loadFile>("Ldexrt/Libraries;", "loadFile"))
