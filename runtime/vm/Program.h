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
/// Only before the runtime starts.
void setOptions(Options options);
/// Returns what is wrong with the option, or null.
const char *parseOption(std::string_view option, Options &options);

/// Starts the class library, or throws. On entry no class is initialized, and
/// this thread has a peer whose constructor is yet to be run. The natives
/// define this and the next.
void startLibrary();

/// Calls `main` of the class with this descriptor. `arguments` starts with the
/// program's name.
void runMain(const char *mainClass, std::span<char *> arguments);

/// Sets up the heap and the signal handlers, and makes this the first thread.
void startRuntime();
bool hasRuntimeStarted();

/// Says why the program cannot start, and exits with status 1.
[[noreturn, gnu::format(printf, 1, 2)]] void refuseToStart(const char *format,
                                                           ...);

/// Ends the process, with none of Java's shutdown but all of C's.
[[noreturn]] void haltProgram(int status);

} // namespace dexrt

#endif // DEXRT_VM_PROGRAM_H
