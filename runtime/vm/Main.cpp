//===- Main.cpp - The entry of a compiled program -------------------------===//

#include "Arch.h"
#include "heap/Spaces.h"
#include "vm/Classes.h"
#include "vm/Exceptions.h"
#include "vm/Peer.h"
#include "vm/Program.h"
#include "vm/Stack.h"

#include <sys/auxv.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

using namespace dexrt;

static constinit std::span<char *> arguments;

static const char *findMainClass() {
  for (abi::Image *image : getImages())
    if (image->mainClass)
      return image->mainClass;
  refuseToStart("the program has no main class; name one with --main");
}

static void runMainThread() {
  arch::endBacktraces();
  const char *mainClass = findMainClass();
  createPeer(/*isDaemon=*/false);
  startLibrary();
  if (!isExceptionPending())
    runMain(mainClass, arguments);
  int status = isExceptionPending() ? 1 : 0;
  shutDown();
  haltProgram(status);
}

int main(int argc, char **argv) {
  arguments = {argv, size_t(argc)};
  if (heap::isCrampedByBreak())
    execv(pointerTo(getauxval(AT_EXECFN)), argv);
  startRuntime();

  // The first stack grows on demand up to a limit that is not ours to set.
  size_t size = getStackMappingSize(0);
  void *stack = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED)
    refuseToStart("cannot make the main thread's stack: %m");
  attachStack(Thread::current(), stack);
  ucontext_t context;
  getcontext(&context);
  context.uc_stack = {stack, 0, size};
  context.uc_link = nullptr;
  makecontext(&context, runMainThread, 0);
  return setcontext(&context);
}
