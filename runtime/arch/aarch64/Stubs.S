//===- Stubs.S - Between compiled code and the runtime on ARM64 -----------===//
//
// vm/Stubs.h and EntryPoints.def give the conventions. x28 is the Thread and
// x15 the scratch register. x16 and x17 are free, as after any call.
//
//===----------------------------------------------------------------------===//

#include "Stubs.inc"

.macro ADDRESS register, symbol
        adrp \register, \symbol
        add \register, \register, :lo12:\symbol
.endm

// Leaves the rest of the work to the C++ function `name`_handler.
.macro HANDLE name
        ADDRESS x16, \name\()_handler
        b .Ltransition
.endm

// Tells debuggers that a register has gone to the stack, or is back.
.macro DESCRIBE action, register, offset:vararg
        .ifc \action, stp
        .cfi_rel_offset \register, \offset
        .else
        .cfi_restore \register
        .endif
.endm

// `action` is stp or ldp. It goes through the list in pairs.
.macro TRANSFER action, base, offset, view, first, second, rest:vararg
        \action \view\first, \view\second, [\base, \offset + 8 * \first]
        .ifc \base, sp
        DESCRIBE \action, \view\first, \offset + 8 * \first
        DESCRIBE \action, \view\second, \offset + 8 * \second
        .endif
        .ifnb \rest
        TRANSFER \action, \base, \offset, \view, \rest
        .endif
.endm

#define ARGUMENTS 0, 1, 2, 3, 4, 5, 6, 7

// All but x16, x17, x30 and sp.
.macro TRANSFER_CONTEXT action
        .irp view, x, d
        TRANSFER \action, sp, .Loffset_of_\view, \view, ARGUMENTS, 8, 9, 10, 11, 12, 13, 14, 15
        TRANSFER \action, sp, .Loffset_of_\view, \view, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29
        .endr
        TRANSFER \action, sp, CONTEXT_FLOATS, d, 16, 17, 30, 31
.endm
        .set .Loffset_of_x, 0
        .set .Loffset_of_d, CONTEXT_FLOATS

// x16 is the handler.
FUNCTION dexrt_transition
.Ltransition:
        sub sp, sp, TRANSITION_SIZE
        .cfi_def_cfa_offset TRANSITION_SIZE
        TRANSFER_CONTEXT stp
        str x30, [sp, 8 * 30]
        .cfi_rel_offset x30, 8 * 30
        add x17, sp, TRANSITION_SIZE
        str x30, [sp, CONTEXT_PC]
        str x17, [sp, CONTEXT_SP]

        mov x0, sp
        mov x1, x16
        bl dexrt_handle

        TRANSFER_CONTEXT ldp
        ldr x30, [sp, 8 * 30]
        ldr x16, [sp, CONTEXT_PC]
        ldr x17, [sp, CONTEXT_SP]
        mov sp, x17
        .cfi_def_cfa_offset 0
        .cfi_restore x30
        ret x16
END dexrt_transition

        PLAIN_STUBS

FUNCTION dexrt_initialize_class
        add x16, x15, CLASS_STATE
        ldarb w16, [x16]
        cbnz w16, 1f
        ret
1:      HANDLE dexrt_initialize_class
END dexrt_initialize_class

FUNCTION dexrt_resolve
        ldar w16, [x15]
        cbz w16, 1f
        mov w15, w16
        ret
1:      HANDLE dexrt_resolve
END dexrt_resolve

//===----------------------------------------------------------------------===//
// Dispatch caches; see vm/Dispatch.cpp.
//===----------------------------------------------------------------------===//

// Falls through with the value for `key` in x17, and clobbers x16 and `temp`.
// The entries' addresses depend on the first load, which orders them after it.
.macro LOOK_UP class, key, temp, collided
        ldr x17, [\class, CLASS_DISPATCH_CACHE]
        ADDRESS x16, dexrt_metadata
        and w\temp, w17, \key
        add x16, x16, x17, lsr 32
        add x16, x16, x\temp
.Lprobe\collided:
        ldr x17, [x16], 8
        cmp w17, \key
        b.ne \collided
        lsr x17, x17, 32
.endm

// Tries the next entry, or falls through if the key is absent.
.macro COLLIDED collided
\collided:
        cbnz w17, .Lprobe\collided
.endm

FUNCTION dexrt_invoke_selector
        ldr w8, [x0]
        LOOK_UP x8, w15, 8, .Lother_selector
        br x17
        COLLIDED .Lother_selector
        HANDLE dexrt_invoke_selector
END dexrt_invoke_selector

#define CALLEE_SAVED 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30

// Calls a native that is already bound, with its arguments where they are. Of the
// registers, only the callee-saved ones can hold the caller's references.
FUNCTION dexrt_bodiless_method
        ldr w8, [x15]
        add w8, w8, w15
        add w9, w15, NATIVE_CODE_KEY
        LOOK_UP x8, w9, 8, .Lother_native
        mov x9, sp
        sub sp, sp, TRANSITION_SIZE
        .cfi_def_cfa_offset TRANSITION_SIZE
        TRANSFER stp, sp, 0, x, CALLEE_SAVED
        str x15, [sp, TRANSITION_NATIVE]
        str x30, [sp, CONTEXT_PC]
        str x9, [sp, CONTEXT_SP]
        ldr x8, [x28, THREAD_TRANSITION]
        str x8, [sp, TRANSITION_PREVIOUS]
        mov x9, sp
        str x9, [x28, THREAD_TRANSITION]
        blr x17
        ldr x8, [sp, TRANSITION_PREVIOUS]
        str x8, [x28, THREAD_TRANSITION]
        TRANSFER ldp, sp, 0, x, CALLEE_SAVED
        add sp, sp, TRANSITION_SIZE
        .cfi_def_cfa_offset 0
        ldrb w8, [x28, THREAD_IS_GUARD_OPEN]
        ldr w9, [x28, THREAD_EXCEPTION]
        orr w8, w8, w9
        cbnz w8, 1f
        ret
1:      HANDLE dexrt_finish_native
        COLLIDED .Lother_native
        HANDLE dexrt_bodiless_method
END dexrt_bodiless_method

.macro RESTORE_PAIR
        ldp x0, x1, [sp], 16
        .cfi_def_cfa_offset 0
.endm

// A failed check goes to the handler, and a failed test returns zero.
.macro SUBTYPE_STUB name, isTest
FUNCTION \name
        stp x0, x1, [sp, -16]!
        .cfi_def_cfa_offset 16
        ldr w0, [x28, THREAD_SECOND_ARGUMENT]
        LOOK_UP x15, w0, 1, .Lother_\name
        .if \isTest
        cbz w17, 1f
        .else
        cbz w17, 2f
        .endif
        // Threads that took turns to write here would fight over the line.
        adrp x16, dexrt_is_threaded
        ldrb w16, [x16, :lo12:dexrt_is_threaded]
        cbnz w16, 1f
        str w0, [x15, CLASS_LAST_SUPERTYPE]
1:
        .if \isTest
        mov w15, w17
        .endif
        RESTORE_PAIR
        ret
        .cfi_def_cfa_offset 16
        COLLIDED .Lother_\name
2:      RESTORE_PAIR
        HANDLE \name
END \name
.endm

SUBTYPE_STUB dexrt_is_subtype, 1
SUBTYPE_STUB dexrt_check_cast, 0
SUBTYPE_STUB dexrt_check_store, 0

//===----------------------------------------------------------------------===//
// Thin locks; see vm/LockWord.h. Entering acquires, and leaving releases.
//===----------------------------------------------------------------------===//

// Points x15 at the lock word, and reads that into w16 and our own into w17.
.macro BEGIN_LOCK_STUB name, load
FUNCTION \name
        add x15, x15, OBJECT_LOCK_WORD
1:      ldr w17, [x28, THREAD_THIN_LOCK]
        \load w16, [x15]
.endm

// Changes the lock word to w17 and returns. A jump to 3 goes to the handler.
.macro FINISH_LOCK_STUB name, store
2:      \store w16, w17, [x15]
        cbnz w16, 1b
        ret
3:      sub x15, x15, OBJECT_LOCK_WORD
        HANDLE \name
END \name
.endm

BEGIN_LOCK_STUB dexrt_monitor_enter, ldaxr
        cbz w16, 2f
        // What is left is the count, if the lock is thin and ours.
        eor w17, w17, w16
        tst w17, ~LOCK_COUNT_MASK
        b.ne 3f
        add w17, w16, LOCK_COUNT_ONE
        tst w17, LOCK_COUNT_MASK
        b.eq 3f
FINISH_LOCK_STUB dexrt_monitor_enter, stxr

BEGIN_LOCK_STUB dexrt_monitor_exit, ldxr
        eor w17, w17, w16
        cbz w17, 2f
        tst w17, ~LOCK_COUNT_MASK
        b.ne 3f
        sub w17, w16, LOCK_COUNT_ONE
FINISH_LOCK_STUB dexrt_monitor_exit, stlxr

//===----------------------------------------------------------------------===//
// Calling compiled code
//===----------------------------------------------------------------------===//

FUNCTION dexrt_call_java
        stp x29, x30, [sp, -32]!
        mov x29, sp
        .cfi_def_cfa x29, 32
        .cfi_offset x29, -32
        .cfi_offset x30, -24
        stp x28, x0, [sp, 16]
        .cfi_offset x28, -16
        mov x28, x3
        mov x16, x0

        sub x17, x29, x2, lsl 3
        and sp, x17, -16
        b 2f
1:      ldr x17, [x1, x2, lsl 3]
        str x17, [sp, x2, lsl 3]
2:      subs x2, x2, 1
        b.hs 1b

        TRANSFER ldp, x16, 0, x, ARGUMENTS
        TRANSFER ldp, x16, CONTEXT_FLOATS, d, ARGUMENTS
        ldr x16, [x16, CONTEXT_PC]
        blr x16

        .globl dexrt_return_from_java
dexrt_return_from_java:
        ldp x28, x16, [x29, 16]
        str x0, [x16]
        str d0, [x16, CONTEXT_FLOATS]
        mov sp, x29
        ldp x29, x30, [sp], 32
        .cfi_def_cfa sp, 0
        ret
END dexrt_call_java
