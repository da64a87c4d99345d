// RUN: dex-translate --hgraph-to-asm --target=x86_64 -O0 %s | FileCheck %s

hgraph.class public interface abstract "LI;" {}
hgraph.class final "LLeaf;" {}
hgraph.class "LT;" {
  hgraph.field "count:I"
  hgraph.field "left:LT;"
  hgraph.field "right:LT;"
  hgraph.field volatile "shared:I"
}

// One instruction checks, loads, adds and stores.
// CHECK-LABEL: T.bump(LT;)V":
// CHECK-NEXT: .cfi_startproc
// CHECK-NEXT: incl {{[0-9]+}}(%rdi) # safepoint, line 7
// CHECK-NEXT: retq
hgraph.method static "LT;->bump(LT;)V"(%t: !hgraph.ref) {
  %e = hgraph.env pc 0 line 7
  %one = hgraph.constant 1 : i32
  %o = hgraph.null_check %t at %e
  %old = hgraph.field_get %o, "LT;->count:I"
  %new = hgraph.add %old, %one : i32
  hgraph.field_set %o, "LT;->count:I", %new
  hgraph.return
}

// CHECK-LABEL: T.element([BI)I":
// CHECK: cmpl 8(%rdi), %esi # safepoint
// CHECK-NEXT: jae [[OUT:.*]]
// CHECK-NEXT: movzbl 12(%rdi,%rsi), %eax
// CHECK-NEXT: retq
// CHECK-NEXT: [[OUT]]:
// CHECK: callq dexrt_throw_array_index
hgraph.method static "LT;->element([BI)I"(%array: !hgraph.ref, %i: i32) {
  %e = hgraph.env pc 0
  %mask = hgraph.constant 255 : i32
  %a = hgraph.null_check %array at %e
  %n = hgraph.array_length %a
  %j = hgraph.bounds_check %i, %n at %e
  %b = hgraph.array_get byte %a[%j]
  %r = hgraph.and %b, %mask : i32
  hgraph.return %r : i32
}

// The address has 32 bits, since %i may be -1.
// CHECK-LABEL: T.next([II)I":
// CHECK: movl 16(%edi,%esi,4), %eax
hgraph.method static "LT;->next([II)I"(%a: !hgraph.ref, %i: i32) {
  %one = hgraph.constant 1 : i32
  %j = hgraph.add %i, %one : i32
  %r = hgraph.array_get int %a[%j]
  hgraph.return %r : i32
}

// One mark serves both stores, but none lasts over a safepoint.
// CHECK-LABEL: T.link(LT;LT;)V":
// CHECK: dexrt_cards
// CHECK-NOT: dexrt_cards
// CHECK: testl %eax, -8(%r15) # suspend check: safepoint, roots r6 r7
// CHECK: dexrt_cards
hgraph.method static "LT;->link(LT;LT;)V"(%t: !hgraph.ref, %u: !hgraph.ref) {
  %e = hgraph.env pc 0
  hgraph.field_set %t, "LT;->left:LT;", %u
  hgraph.field_set %t, "LT;->right:LT;", %u
  hgraph.suspend_check at %e
  hgraph.field_set %t, "LT;->left:LT;", %u
  hgraph.return
}

// CHECK-LABEL: T.make(LT;)LT;":
// CHECK: movq (%r15), %rax
// CHECK-NEXT: leaq 24(%rax), %r11
// CHECK-NEXT: cmpq 8(%r15), %r11
// CHECK-NEXT: ja
// CHECK-NOT: dexrt_cards
// CHECK: retq
// CHECK: callq "dexrt_new_instance:LT;" # safepoint, roots r7
// CHECK: {{^}}"dexrt_new_instance:LT;":
// CHECK-NEXT: .cfi_startproc
// CHECK-NEXT: movl $"class:LT;", %r11d
// CHECK-NEXT: jmp dexrt_new_instance
hgraph.method static "LT;->make(LT;)LT;"(%left: !hgraph.ref) {
  %e = hgraph.env pc 0
  %T = hgraph.load_class "LT;"
  %t = hgraph.new_instance %T at %e
  hgraph.field_set %t, "LT;->left:LT;", %left
  hgraph.return %t : !hgraph.ref
}

// CHECK-LABEL: T.publish(LT;I)V":
// CHECK: xchgl %r11d, {{[0-9]+}}(%rdi)
hgraph.method static "LT;->publish(LT;I)V"(%t: !hgraph.ref, %x: i32) {
  hgraph.field_set %t, "LT;->shared:I", %x
  hgraph.return
}

// A final class by its address, a class by the display, an interface by the
// last supertype.
// CHECK-LABEL: T.cast(LT;)V":
// CHECK: cmpl ${{.*}}Leaf{{.*}}, (%rdi)
// CHECK: cmpl ${{.*}}T{{.*}}, 128(%r11)
// CHECK: cmpl ${{.*}}I{{.*}}, 120(%r11)
hgraph.method static "LT;->cast(LT;)V"(%x: !hgraph.ref) {
  %e = hgraph.env pc 0
  %Leaf = hgraph.load_class "LLeaf;"
  %T = hgraph.load_class "LT;"
  %I = hgraph.load_class "LI;"
  %0 = hgraph.check_cast %x, %Leaf at %e
  %1 = hgraph.check_cast %x, %T at %e
  %2 = hgraph.check_cast %x, %I at %e
  hgraph.return
}
