//===- Stubs.S - Between compiled code and the runtime on x86-64 ----------===//
//
// vm/Stubs.h and EntryPoints.def give the conventions. r15 is the Thread and
// r11 the scratch register.
//
//===----------------------------------------------------------------------===//

#include "Stubs.inc"

        .intel_syntax noprefix

.macro SAVE register
        push \register
        .cfi_adjust_cfa_offset 8
.endm

.macro RESTORE register
        pop \register
        .cfi_adjust_cfa_offset -8
.endm

// Leaves the rest of the work to the C++ function `name`_handler.
.macro HANDLE name
        push offset \name\()_handler
        jmp dexrt_transition
.endm

.macro STORE_GENERAL register, number
        mov [rsp + 8 * \number], \register
        .cfi_rel_offset \register, 8 * \number
.endm
.macro LOAD_GENERAL register, number
        mov \register, [rsp + 8 * \number]
        .cfi_restore \register
.endm

.macro EACH_GENERAL action
        .set number, 0
        .irp register, rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15
        .ifnc \register, rsp
        \action \register, number
        .endif
        .set number, number + 1
        .endr
.endm

// On the stack: the handler, then the return address.
FUNCTION dexrt_transition
        .cfi_def_cfa_offset 16
        sub rsp, TRANSITION_SIZE
        .cfi_adjust_cfa_offset TRANSITION_SIZE
        EACH_GENERAL STORE_GENERAL
        .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        movlps [rsp + CONTEXT_FLOATS + 8 * \n], xmm\n
        .cfi_rel_offset xmm\n, CONTEXT_FLOATS + 8 * \n
        .endr
        mov rsi, [rsp + TRANSITION_SIZE]
        mov rax, [rsp + TRANSITION_SIZE + 8]
        mov [rsp + CONTEXT_PC], rax
        lea rax, [rsp + TRANSITION_SIZE + 16]
        mov [rsp + CONTEXT_SP], rax

        mov rdi, rsp
        mov rbx, rsp
        .cfi_def_cfa_register rbx
        and rsp, -16
        call dexrt_handle
        mov rsp, rbx
        .cfi_def_cfa_register rsp

        // Push the pc on the stack that is resumed, and return to it.
        mov rax, [rsp + CONTEXT_SP]
        mov rcx, [rsp + CONTEXT_PC]
        sub rax, 8
        mov [rax], rcx
        mov [rsp + CONTEXT_SP], rax
        .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        movsd xmm\n, [rsp + CONTEXT_FLOATS + 8 * \n]
        .cfi_restore xmm\n
        .endr
        EACH_GENERAL LOAD_GENERAL
        mov rsp, [rsp + CONTEXT_SP]
        .cfi_def_cfa_offset 8
        ret
END dexrt_transition

        PLAIN_STUBS

FUNCTION dexrt_initialize_class
        cmp byte ptr [r11 + CLASS_STATE], 0
        jne 1f
        ret
1:      HANDLE dexrt_initialize_class
END dexrt_initialize_class

FUNCTION dexrt_resolve
        cmp dword ptr [r11], 0
        je 1f
        mov r11d, [r11]
        ret
1:      HANDLE dexrt_resolve
END dexrt_resolve

//===----------------------------------------------------------------------===//
// Dispatch caches; see vm/Dispatch.cpp.
//===----------------------------------------------------------------------===//

// Falls through with the value for `key` in rax, and clobbers r10.
.macro LOOK_UP class, key, collided
        mov r10, [\class + CLASS_DISPATCH_CACHE]
        mov eax, r10d
        shr r10, 32
        and eax, \key
        add r10d, eax
.Lprobe\collided:
        mov rax, [r10 + dexrt_metadata]
        cmp eax, \key
        jne \collided
        shr rax, 32
.endm

// Tries the next entry, or falls through if the key is absent.
.macro COLLIDED collided
\collided:
        add r10d, 8
        test eax, eax
        jnz .Lprobe\collided
.endm

FUNCTION dexrt_invoke_selector
        mov eax, [rdi]
        LOOK_UP rax, r11d, .Lother_selector
        jmp rax
        COLLIDED .Lother_selector
        HANDLE dexrt_invoke_selector
END dexrt_invoke_selector

.macro EACH_CALLEE_SAVED action
        \action rbx, 3
        \action rbp, 5
        .irp n, 12, 13, 14
        \action r\n, \n
        .endr
.endm

// Calls a native that is already bound, with its arguments where they are. Of the
// registers, only the callee-saved ones can hold the caller's references.
FUNCTION dexrt_bodiless_method
        mov eax, [r11]
        add eax, r11d
        add r11d, NATIVE_CODE_KEY
        LOOK_UP rax, r11d, .Lother_native
        sub r11d, NATIVE_CODE_KEY
        sub rsp, TRANSITION_SIZE + 8
        .cfi_adjust_cfa_offset TRANSITION_SIZE + 8
        EACH_CALLEE_SAVED STORE_GENERAL
        mov [rsp + TRANSITION_NATIVE], r11
        mov r10, [rsp + TRANSITION_SIZE + 8]
        mov [rsp + CONTEXT_PC], r10
        lea r10, [rsp + TRANSITION_SIZE + 16]
        mov [rsp + CONTEXT_SP], r10
        mov r10, [r15 + THREAD_TRANSITION]
        mov [rsp + TRANSITION_PREVIOUS], r10
        mov [r15 + THREAD_TRANSITION], rsp
        call rax
        mov r10, [rsp + TRANSITION_PREVIOUS]
        mov [r15 + THREAD_TRANSITION], r10
        EACH_CALLEE_SAVED LOAD_GENERAL
        add rsp, TRANSITION_SIZE + 8
        .cfi_def_cfa_offset 8
        movzx r10d, byte ptr [r15 + THREAD_IS_GUARD_OPEN]
        or r10d, [r15 + THREAD_EXCEPTION]
        jnz 1f
        ret
1:      HANDLE dexrt_finish_native
        COLLIDED .Lother_native
        sub r11d, NATIVE_CODE_KEY
        HANDLE dexrt_bodiless_method
END dexrt_bodiless_method

// A failed check goes to the handler, and a failed test returns zero.
.macro SUBTYPE_STUB name, isTest
FUNCTION \name
        SAVE rax
        SAVE rcx
        SAVE r10
        mov ecx, [r15 + THREAD_SECOND_ARGUMENT]
        LOOK_UP r11, ecx, .Lother_\name
        .if \isTest
        jz 1f
        .else
        jz 2f
        .endif
        // Threads that took turns to write here would fight over the line.
        cmp byte ptr [dexrt_is_threaded], 0
        jne 1f
        mov [r11 + CLASS_LAST_SUPERTYPE], ecx
1:
        .if \isTest
        mov r11d, eax
        .endif
        .cfi_remember_state
        RESTORE r10
        RESTORE rcx
        RESTORE rax
        ret
        .cfi_restore_state
        COLLIDED .Lother_\name
2:      RESTORE r10
        RESTORE rcx
        RESTORE rax
        HANDLE \name
END \name
.endm

SUBTYPE_STUB dexrt_is_subtype, 1
SUBTYPE_STUB dexrt_check_cast, 0
SUBTYPE_STUB dexrt_check_store, 0

//===----------------------------------------------------------------------===//
// Thin locks; see vm/LockWord.h.
//===----------------------------------------------------------------------===//

// Changes the lock word from eax to ecx and returns; or else goes to the
// handler, as does a jump to 3.
.macro FINISH_LOCK_STUB name
        .cfi_remember_state
        cmp byte ptr [dexrt_is_threaded], 0
        jne 2f
        mov [r11 + OBJECT_LOCK_WORD], ecx
4:      RESTORE rcx
        RESTORE rax
        ret
        .cfi_restore_state
2:      lock cmpxchg [r11 + OBJECT_LOCK_WORD], ecx
        je 4b
3:      RESTORE rcx
        RESTORE rax
        HANDLE \name
END \name
.endm

FUNCTION dexrt_monitor_enter
        SAVE rax
        SAVE rcx
        mov eax, [r11 + OBJECT_LOCK_WORD]
        mov ecx, [r15 + THREAD_THIN_LOCK]
        test eax, eax
        jz 1f
        // What is left is the count, if the lock is thin and ours.
        xor ecx, eax
        test cl, LOCK_TAG_MASK
        jnz 3f
        cmp ecx, LOCK_COUNT_MASK
        jae 3f
        lea ecx, [rax + LOCK_COUNT_ONE]
1:      FINISH_LOCK_STUB dexrt_monitor_enter

FUNCTION dexrt_monitor_exit
        SAVE rax
        SAVE rcx
        mov eax, [r11 + OBJECT_LOCK_WORD]
        mov ecx, [r15 + THREAD_THIN_LOCK]
        xor ecx, eax
        jz 1f
        test ecx, ~LOCK_COUNT_MASK
        jnz 3f
        lea ecx, [rax - LOCK_COUNT_ONE]
1:      FINISH_LOCK_STUB dexrt_monitor_exit

//===----------------------------------------------------------------------===//
// Calling compiled code
//===----------------------------------------------------------------------===//

FUNCTION dexrt_call_java
        SAVE rbp
        .cfi_offset rbp, -16
        mov rbp, rsp
        .cfi_def_cfa_register rbp
        push r15
        .cfi_offset r15, -24
        push rdi
        mov r15, rcx
        mov rax, rdi

        // An odd number of words needs one of padding.
        mov ecx, edx
        and ecx, 1
        shl ecx, 3
        sub rsp, rcx
        jmp 2f
1:      push qword ptr [rsi + 8 * rdx]
2:      sub rdx, 1
        jae 1b

        .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        movsd xmm\n, [rax + CONTEXT_FLOATS + 8 * \n]
        .endr
        mov rdi, [rax + 8 * 7]
        mov rsi, [rax + 8 * 6]
        mov rdx, [rax + 8 * 2]
        mov rcx, [rax + 8 * 1]
        mov r8, [rax + 8 * 8]
        mov r9, [rax + 8 * 9]
        call qword ptr [rax + CONTEXT_PC]

        .globl dexrt_return_from_java
dexrt_return_from_java:
        mov rdi, [rbp - 16]
        mov [rdi], rax
        movsd [rdi + CONTEXT_FLOATS], xmm0
        mov r15, [rbp - 8]
        leave
        .cfi_def_cfa rsp, 8
        ret
END dexrt_call_java
