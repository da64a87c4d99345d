//===- Program.h - Options, start-up and exit -------------------*- C++ -*-===//

#ifndef DEXRT_VM_PROGRAM_H
#define DEXRT_VM_PROGRAM_H

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace dexrt {

/// What DEXRT_OPTIONS says. A size of zero is the default.
struct Options {
  size_t maxHeapSize = 0;
  size_t initialHeapSize = 0;
  size_t stackSize = 0;
  bool stressCollector = false;
  bool verifyHeap = false;
  bool logCollections = false;
  /// Each `key=value` or `key` of a -D, in order.
  std::vector<std::string> properties;
};
const Options &getOptions();

/// Starts the class library and calls `main` of the class with this descriptor.
/// The natives define it. `arguments` starts with the program's name.
///
/// On entry no class is initialized, and Thread.currentThread() is a bare
/// instance, alive and of normal priority, whose constructor is yet to be run.
/// If it leaves an exception pending, that goes to the thread's handler and the
/// exit status is 1. The runtime then ends the thread, waits for the others
/// that are not daemons, and calls Shutdown.shutdown().
void runMain(const char *mainClass, std::span<char *> arguments);

/// Sets up the heap and the signal handlers, and makes this the first thread.
void startRuntime();

/// Says why the program cannot start, and exits with status 1.
[[noreturn, gnu::format(printf, 1, 2)]] void refuseToStart(const char *format,
                                                           ...);

/// Ends the process at once.
[[noreturn]] void haltProgram(int status);

} // namespace dexrt

#endif // DEXRT_VM_PROGRAM_H
