//===- Stubs.inc - What the stubs of all targets start with -----*- asm -*-===//

#include "Offsets.h"

        .section .note.GNU-stack, "", @progbits
        .text

.macro FUNCTION name
        .globl \name
        .type \name, @function
        .p2align 5
\name:
        .cfi_startproc
.endm

.macro END name
        .cfi_endproc
        .size \name, . - \name
.endm

// Those with no fast path. HANDLE is the target's way to a handler.
.macro PLAIN_STUBS
.irp name, dexrt_new_instance, dexrt_new_array, dexrt_throw, dexrt_throw_null_pointer, dexrt_throw_divide_by_zero, dexrt_throw_array_index, dexrt_throw_linkage_error, dexrt_throw_stack_overflow, dexrt_conflicting_method
FUNCTION \name
        HANDLE \name
END \name
.endr
.endm
