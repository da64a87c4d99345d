//===- Stubs.h - What each target defines in assembly -----------*- C++ -*-===//
//
// A stub for an entry point `dexrt_x` handles the common cases, if there are
// any. For the rest it stores every register in a Transition, calls
// `dexrt_handle(transition, dexrt_x_handler)`, and resumes whatever the
// Transition then holds. So a handler returns a value, or delivers an
// exception, by editing it.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_VM_STUBS_H
#define DEXRT_VM_STUBS_H

#include "Arch.h"
#include "vm/Thread.h"

extern "C" {

void dexrt_bodiless_method();
void dexrt_conflicting_method();
void dexrt_throw_null_pointer();
/// A trampoline with no hidden argument.
void dexrt_throw_stack_overflow();

/// Calls `context->pc` with the argument registers of `context` and these words
/// on the stack, and stores the result registers back.
void dexrt_call_java(dexrt::arch::Context *context, const uint64_t *stack,
                     size_t stackWords, dexrt::Thread *thread);
/// Where that call returns.
extern const uint8_t dexrt_return_from_java[];

/// Whether a second thread has ever run. Until then locks need no bus lock.
extern bool dexrt_is_threaded;

/// The start of the memory that allocateMetadata hands out.
extern uint8_t dexrt_metadata[];
}

#endif // DEXRT_VM_STUBS_H
