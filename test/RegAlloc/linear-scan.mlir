// RUN: dex-opt %s --hgraph-linear-scan --hgraph-check-allocation | FileCheck %s
// RUN: dex-opt %s --hgraph-linear-scan=registers=2 | dex-opt --hgraph-check-allocation

// Arguments are in r7, r6, r2, r1, r8 and r9, and results in r0. The callee
// saves r3, r5 and r12 to r14.
module attributes {hgraph.target = "x86_64"} {

// The sum is made where the call wants it, and nothing moves.
// CHECK-LABEL: "LT;->hints(
// CHECK-NOT:     parallel_move
// CHECK:         hgraph.add {{.*}} <r2 = r7, r6>
// CHECK-NOT:     parallel_move
hgraph.method static "LT;->hints(II)I"(%a: i32, %b: i32) lowered {
  %e = hgraph.env pc 0
  %sum = hgraph.add %a, %b : i32
  %r = hgraph.invoke static "LT;->f(III)I"(%a, %b, %sum) at %e
  hgraph.return %r : i32
}

// CHECK-LABEL: "LT;->swap(
// CHECK:         hgraph.parallel_move {{.*}} <r6, r7 = r7, r6>
// CHECK-NEXT:    hgraph.invoke {{.*}} <r7, r6>
hgraph.method static "LT;->swap(II)V"(%a: i32, %b: i32) lowered {
  %e = hgraph.env pc 0
  hgraph.invoke static "LT;->f(II)V"(%b, %a) at %e
  hgraph.return
}

// A division destroys r2, so %c leaves it.
// CHECK-LABEL: "LT;->fixed(
// CHECK-NEXT:    hgraph.parallel_move %arg2 : i32 <[[C:r[0-9]+]] = r2>
// CHECK-NEXT:    hgraph.div {{.*}} <r0 =
// CHECK-NEXT:    hgraph.add {{.*}} <r0 = r0, [[C]]>
hgraph.method static "LT;->fixed(III)I"(%a: i32, %b: i32, %c: i32) lowered {
  %quotient = hgraph.div %a, %b : i32
  %sum = hgraph.add %quotient, %c : i32
  hgraph.return %sum : i32
}

// The call splits the interval. One read does not pay for a callee-saved
// register, and takes its operand from the slot.
// CHECK-LABEL: "LT;->spilled(
// CHECK:         hgraph.parallel_move %arg0 : i32 <s0 = r7>
// CHECK-NEXT:    hgraph.invoke
// CHECK-NEXT:    hgraph.add {{.*}} <r0 = r0, s0>
hgraph.method static "LT;->spilled(I)I"(%a: i32) lowered {
  %e = hgraph.env pc 0
  %r = hgraph.invoke static "LT;->f()I"() at %e
  %sum = hgraph.add %r, %a : i32
  hgraph.return %sum : i32
}

// Two reads do. The register is a root for as long as the value lives.
// CHECK-LABEL: "LT;->calleeSaved(
// CHECK-NOT:     spill_slots
// CHECK:         hgraph.parallel_move {{.*}} <r3 = r7>
// CHECK-NEXT:    hgraph.invoke {{.*}} <r7 roots r3>
// CHECK:         hgraph.invoke {{.*}} <r7 roots r3>
// CHECK:         hgraph.invoke {{.*}} <r7>
hgraph.method static "LT;->calleeSaved(LT;)V"(%o: !hgraph.ref) lowered {
  %e = hgraph.env pc 0
  hgraph.invoke static "LT;->f(LT;)V"(%o) at %e
  hgraph.invoke static "LT;->f(LT;)V"(%o) at %e
  hgraph.invoke static "LT;->f(LT;)V"(%o) at %e
  hgraph.return
}

// Two values take turns in one slot.
// CHECK-LABEL: "LT;->slots(
// CHECK-SAME:  spill_slots 1
// CHECK-COUNT-2: hgraph.parallel_move {{.*}} <s0 = f0>
hgraph.method static "LT;->slots(D)D"(%x: f64) lowered {
  %e = hgraph.env pc 0
  %a = hgraph.invoke static "LT;->f()D"() at %e
  %y = hgraph.add %a, %x : f64
  %b = hgraph.invoke static "LT;->f()D"() at %e
  %z = hgraph.add %b, %y : f64
  hgraph.return %z : f64
}

// A constant is made again, never stored, and is no root.
// CHECK-LABEL: "LT;->constants(
// CHECK:         hgraph.parallel_move {{.*}} <r7 = imm>
// CHECK-NEXT:    hgraph.invoke {{.*}} <r7>
// CHECK-NEXT:    hgraph.parallel_move {{.*}} <r7 = imm>
hgraph.method static "LT;->constants()V"() lowered {
  %text = hgraph.load_string "text"
  %e = hgraph.env pc 0 [v0 = %text : !hgraph.ref]
  hgraph.invoke static "LT;->f(LT;)V"(%text) at %e
  hgraph.invoke static "LT;->f(LT;)V"(%text) at %e
  hgraph.return
}

// A stack parameter stays where it is.
// CHECK-LABEL: "LT;->stack(
// CHECK-NOT:     spill_slots
// CHECK:         hgraph.parallel_move {{.*}} <out0 = in0>
// CHECK-NEXT:    hgraph.invoke {{.*}} out0 roots in0>
hgraph.method static "LT;->stack(IIIIIILT;)V"(%a: i32, %b: i32, %c: i32, %d: i32,
    %f: i32, %g: i32, %o: !hgraph.ref) lowered {
  %e = hgraph.env pc 0 [v0 = %o : !hgraph.ref]
  hgraph.invoke static "LT;->f(IIIIIILT;)V"(%a, %b, %c, %d, %f, %g, %o) at %e
  hgraph.return
}

// The reference is a root in both its places.
// CHECK-LABEL: "LT;->debuggable(
// CHECK:         hgraph.suspend_check {{.*}} <roots r7, s0 env r7, r6, imm>
// CHECK-NEXT:    hgraph.invoke {{.*}} <roots s0 env s0, s1, imm>
hgraph.method static "LT;->debuggable(LT;I)V"(%o: !hgraph.ref, %i: i32) lowered debuggable {
  %one = hgraph.constant 1 : i32
  %e = hgraph.env pc 0 [v0 = %o : !hgraph.ref, v1 = %i : i32, v2 = %one : i32]
  hgraph.suspend_check at %e
  hgraph.invoke static "LT;->f()V"() at %e
  hgraph.return
}

// The arm without a call pays nothing for the other.
// CHECK-LABEL: "LT;->oneArm(
// CHECK-NOT:     parallel_move
// CHECK:       ^bb1:
// CHECK-NEXT:    hgraph.parallel_move %arg0 : i32 <s0 = r7>
// CHECK:       ^bb2:
// CHECK-NEXT:    hgraph.sub {{.*}} <r0 = r7, r6>
hgraph.method static "LT;->oneArm(II)I"(%a: i32, %b: i32) lowered {
  %e = hgraph.env pc 0
  hgraph.if lt %a, %b : i32 then ^slow else ^fast
^slow:
  hgraph.invoke static "LT;->f()V"() at %e
  hgraph.return %a : i32
^fast:
  %difference = hgraph.sub %a, %b : i32
  hgraph.return %difference : i32
}

// The reloads and the wide constant come before the loop, and each phi has the
// register of its next value.
// CHECK-LABEL: "LT;->loop(
// CHECK:         hgraph.invoke
// CHECK-NEXT:    hgraph.parallel_move {{.*}} = s1, imm, s0, imm>
// CHECK:       ^bb1(
// CHECK-NOT:     {{parallel_move|s[0-9]>}}
// CHECK:         hgraph.return
hgraph.method static "LT;->loop(JJ)J"(%first: i64, %n: i64) lowered {
  %e = hgraph.env pc 0
  %one = hgraph.constant 1 : i64
  %prime = hgraph.constant 1099511628211 : i64
  hgraph.invoke static "LT;->f()V"() at %e
  hgraph.goto ^loop(%first, %one : i64, i64)
^loop(%i: i64, %hash: i64):
  hgraph.if lt %i, %n : i64 then ^body else ^exit
^body:
  %mixed = hgraph.xor %i, %hash : i64
  %product = hgraph.mul %mixed, %prime : i64
  %next = hgraph.add %i, %one : i64
  hgraph.goto ^loop(%next, %product : i64, i64)
^exit:
  hgraph.return %hash : i64
}

// L-b, where no use is the last.
// CHECK-LABEL: "LT;->forever(
// CHECK:         hgraph.suspend_check {{.*}} <roots r7>
hgraph.method static "LT;->forever(LT;)V"(%o: !hgraph.ref) lowered {
  %e = hgraph.env pc 0 [v0 = %o : !hgraph.ref]
  hgraph.goto ^loop
^loop:
  hgraph.suspend_check at %e
  hgraph.goto ^loop
}

// The argument is made in its register, and %o leaves that a little early.
// CHECK-LABEL: "LT;->clearedHint(
// CHECK:         hgraph.parallel_move {{.*}} <s0 = r7>
// CHECK-NEXT:    hgraph.class_of %arg0 <r7 = r7>
// CHECK-NEXT:    hgraph.invoke
hgraph.method static "LT;->clearedHint(LT;)LT;"(%o: !hgraph.ref) lowered {
  %e = hgraph.env pc 0
  %class = hgraph.class_of %o
  hgraph.invoke static "LT;->f(LT;)V"(%class) at %e
  hgraph.return %o : !hgraph.ref
}

// The handler goes last, and the stores that its call needs stay in it.
// CHECK-LABEL: "LT;->coldCall(
// CHECK-NOT:     parallel_move
// CHECK:         hgraph.caught
// CHECK-NEXT:    hgraph.parallel_move {{.*}} <s1, s0 = f0, r7>
// CHECK-NEXT:    hgraph.invoke {{.*}} <roots s0>
// CHECK-NEXT:    hgraph.parallel_move {{.*}} <r7, f0 = s0, s1>
hgraph.method static "LT;->coldCall(LT;D)V"(%o: !hgraph.ref, %first: f64) lowered {
  %e = hgraph.env pc 0
  hgraph.goto ^loop(%first : f64)
^loop(%x: f64):
  %next = hgraph.add %x, %x : f64
  %checked = hgraph.null_check %o at %e
  hgraph.try ^latch catch ^handler
^handler:
  %exception = hgraph.caught
  hgraph.invoke static "LT;->f()V"() at %e
  hgraph.goto ^loop(%next : f64)
^latch:
  hgraph.goto ^loop(%next : f64)
}

// Sites that need the same moves share a landing block.
// CHECK-LABEL: "LT;->landing(
// CHECK:         hgraph.null_check
// CHECK-NEXT:    hgraph.try {{.*}} catch ^[[ONE:bb[0-9]+]]{{$}}
// CHECK:         hgraph.try {{.*}} catch ^[[TWO:bb[0-9]+]]{{$}}
// CHECK:         hgraph.try {{.*}} catch ^[[TWO]]{{$}}
// CHECK:       ^[[ONE]]:
// CHECK-NEXT:    hgraph.parallel_move %0 : i32 <[[PHI:r[0-9]+]] = imm>
// CHECK-NEXT:    hgraph.goto ^[[HANDLER:bb[0-9]+]](%0 : i32) <[[PHI]]>
// CHECK:       ^[[TWO]]:
// CHECK-NEXT:    hgraph.parallel_move %1 : i32 <[[PHI]] = imm>
// CHECK-NEXT:    hgraph.goto ^[[HANDLER]](%1 : i32) <[[PHI]]>
hgraph.method static "LT;->landing(LT;LT;LT;)I"(%a: !hgraph.ref, %b: !hgraph.ref,
    %c: !hgraph.ref) lowered {
  %one = hgraph.constant 1 : i32
  %two = hgraph.constant 2 : i32
  %e = hgraph.env pc 0
  %0 = hgraph.null_check %a at %e
  hgraph.try ^second catch ^handler(%one : i32)
^second:
  %1 = hgraph.null_check %b at %e
  hgraph.try ^third catch ^handler(%two : i32)
^third:
  %2 = hgraph.null_check %c at %e
  hgraph.try ^done catch ^handler(%two : i32)
^done:
  hgraph.return %one : i32
^handler(%site: i32):
  %exception = hgraph.caught
  hgraph.return %site : i32
}
}
