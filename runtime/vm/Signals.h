//===- Signals.h - Faults, expected and not ---------------------*- C++ -*-===//

#ifndef DEXRT_VM_SIGNALS_H
#define DEXRT_VM_SIGNALS_H

#include <csignal>

namespace dexrt {

void installSignalHandlers();

/// Prints what is known of a fault that no compiled code meant, and dies of it.
[[noreturn]] void reportCrash(const siginfo_t &info, const void *signal);

} // namespace dexrt

#endif // DEXRT_VM_SIGNALS_H
