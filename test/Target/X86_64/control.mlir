// RUN: dex-translate --hgraph-to-asm --target=x86_64 -O0 %s | FileCheck %s

hgraph.class public interface abstract "LI;" {
  hgraph.declare public abstract "run()V"
}
hgraph.class "LT;" {
  hgraph.declare public native "work()V"
}

// The test is at the bottom, so that an iteration takes one branch.
// CHECK-LABEL: T.count(I)I":
// CHECK: jmp [[TEST:.*]]
// CHECK-NEXT: .p2align 5
// CHECK-NEXT: [[BODY:.*]]:
// CHECK-NEXT: incl %eax
// CHECK-NEXT: [[TEST]]:
// CHECK-NEXT: cmpl %edi, %eax
// CHECK-NEXT: jl [[BODY]]
// CHECK-NEXT: retq
hgraph.method static "LT;->count(I)I"(%n: i32) {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  hgraph.goto ^head(%zero : i32)
^head(%i: i32):
  hgraph.if ge %i, %n : i32 then ^exit else ^body
^body:
  %next = hgraph.add %i, %one : i32
  hgraph.goto ^head(%next : i32)
^exit:
  hgraph.return %i : i32
}

// CHECK-LABEL: T.calls(LT;LI;)V":
// CHECK: movl %eax, -14336(%rsp) # stack probe
// CHECK: movl (%rdi), %eax # safepoint
// CHECK-NEXT: callq *{{[0-9]+}}(%rax) # safepoint, handler [[HANDLER:[^,;]*]]
// CHECK: callq "dexrt_invoke_selector:I.run()V"
// CHECK: retq
// CHECK: [[HANDLER]]:
// CHECK: callq dexrt_throw
hgraph.method static "LT;->calls(LT;LI;)V"(%t: !hgraph.ref, %i: !hgraph.ref) {
  %e = hgraph.env pc 0
  %o = hgraph.null_check %t at %e
  hgraph.invoke virtual "LT;->work()V"(%o) at %e
  hgraph.try ^next catch ^handler
^handler:
  %exception = hgraph.caught
  hgraph.throw %exception at %e
  hgraph.unreachable
^next:
  hgraph.invoke interface "LI;->run()V"(%i) at %e
  hgraph.return
}

// CHECK-LABEL: T.pick(I)I":
// CHECK: leal -10(%rdi), %r11d
// CHECK-NEXT: cmpl $6, %r11d
// CHECK-NEXT: jae
// CHECK-NEXT: movl [[TABLE:.*]](,%r11,4), %r11d
// CHECK-NEXT: jmpq *%r11
// CHECK: [[TABLE]]:
// CHECK-COUNT-6: .long
hgraph.method static "LT;->pick(I)I"(%x: i32) {
  %zero = hgraph.constant 0 : i32
  hgraph.switch %x [10: ^a, 11: ^b, 12: ^a, 14: ^b, 15: ^a] else ^b
^a:
  hgraph.return %x : i32
^b:
  hgraph.return %zero : i32
}
