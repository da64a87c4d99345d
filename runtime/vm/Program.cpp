//===- Program.cpp - Starting and ending the runtime ----------------------===//

#include "vm/Program.h"
#include "Arch.h"
#include "heap/Spaces.h"
#include "vm/Classes.h"
#include "vm/Profile.h"
#include "vm/Signals.h"
#include "vm/World.h"

#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

using namespace dexrt;

static constinit std::atomic<bool> hasStarted;

void dexrt::haltProgram(int status) {
  writeProfile();
  // C code has buffers to flush, and its destructors may use the JNI. The
  // runtime itself has none, since other threads go on running.
  if (Thread *thread = Thread::currentThread)
    beginBlocking(*thread);
  std::exit(status);
}

bool dexrt::hasRuntimeStarted() { return hasStarted; }

void dexrt::refuseToStart(const char *format, ...) {
  std::fprintf(stderr, "%s: error: ", program_invocation_short_name);
  va_list arguments;
  va_start(arguments, format);
  std::vfprintf(stderr, format, arguments);
  va_end(arguments);
  std::fputc('\n', stderr);
  haltProgram(1);
}

void dexrt::startRuntime() {
  for (abi::Image *image : getImages())
    if (const char *feature = arch::findMissingCpuFeature(image->cpuLevel))
      refuseToStart("this processor lacks %s; compile the program with an "
                    "older --mcpu",
                    feature);
  heap::reserveSpaces();
  installSignalHandlers();
  Thread::currentThread = addThread();
  if (!Thread::currentThread)
    refuseToStart("cannot make the main thread: %m");
  beginRunning(Thread::current());
  hasStarted = true;
}
