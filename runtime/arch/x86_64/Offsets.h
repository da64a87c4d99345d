//===- Offsets.h - Layouts for the assembler --------------------*- C++ -*-===//
//
// Arch.cpp checks each number against the C++ definition.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_ARCH_X86_64_OFFSETS_H
#define DEXRT_ARCH_X86_64_OFFSETS_H

#define OBJECT_LOCK_WORD 4
#define CLASS_DISPATCH_CACHE 80
#define CLASS_LAST_SUPERTYPE 112

#define THREAD_SECOND_ARGUMENT 16
#define THREAD_THIN_LOCK 28

#define LOCK_TAG_MASK 3
#define LOCK_COUNT_ONE 4
#define LOCK_COUNT_MASK 0xfffc

#define CONTEXT_FLOATS 128
#define CONTEXT_PC 256
#define CONTEXT_SP 264
#define TRANSITION_SIZE 288

#endif // DEXRT_ARCH_X86_64_OFFSETS_H
