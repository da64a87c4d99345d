//===- Offsets.h - Layouts for the assembler --------------------*- C++ -*-===//
//
// Offsets.cpp checks each number against the C++ definition.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_ARCH_OFFSETS_H
#define DEXRT_ARCH_OFFSETS_H

#include "Machine.h"

#define OBJECT_LOCK_WORD 4
#define CLASS_DISPATCH_CACHE 88
#define CLASS_STATE 112
#define CLASS_LAST_SUPERTYPE 120

#define THREAD_SECOND_ARGUMENT 16
#define THREAD_EXCEPTION 20
#define THREAD_THIN_LOCK 28
#define THREAD_TRANSITION 32
#define THREAD_IS_GUARD_OPEN 50

#define NATIVE_CODE_KEY 16

#define LOCK_TAG_MASK 3
#define LOCK_COUNT_ONE 4
#define LOCK_COUNT_MASK 0xfffc

#define CONTEXT_FLOATS (8 * NUM_REGISTERS)
#define CONTEXT_PC (16 * NUM_REGISTERS)
#define CONTEXT_SP (CONTEXT_PC + 8)
#define TRANSITION_PREVIOUS (CONTEXT_PC + 16)
#define TRANSITION_NATIVE (CONTEXT_PC + 24)
#define TRANSITION_SIZE (CONTEXT_PC + 32)

#endif // DEXRT_ARCH_OFFSETS_H
