// RUN: dex-opt %s --hgraph-print-liveness --mlir-disable-threading -o /dev/null \
// RUN:   | FileCheck %s --match-full-lines

// L-a. Constants take no position and have no range.
// CHECK-LABEL: liveness of LT;->ordinary(II)I
// CHECK-NEXT:  0 ^bb0: frequency 1
// CHECK-NEXT:  2 %1 = hgraph.add
// CHECK-NEXT:  4 %2 = hgraph.mul
// CHECK-NEXT:  6 hgraph.return
// CHECK-NEXT:  %arg0: [0, 4) uses 2:0 4:1
// CHECK-NEXT:  %arg1: [0, 1) unused
// CHECK-NEXT:  %0: constant uses 2:1
// CHECK-NEXT:  %1: [2, 4) uses 4:0
// CHECK-NEXT:  %2: [4, 6) uses 6:0
hgraph.method static "LT;->ordinary(II)I"(%a: i32, %b: i32) {
  %one = hgraph.constant 1 : i32
  %sum = hgraph.add %a, %one : i32
  %product = hgraph.mul %sum, %a : i32
  hgraph.return %product : i32
}

// L-b and L-c: the reference lives through the environment's user, and the
// number does not. A caller's environment counts too.
// CHECK-LABEL: liveness of LT;->environment(LT;ILT;)V
// CHECK:       %arg0: [0, 5) uses 2:env 4:env
// CHECK-NEXT:  %arg1: [0, 1) unused
// CHECK-NEXT:  %arg2: [0, 5) uses 4:env
hgraph.method static "LT;->environment(LT;ILT;)V"(%o: !hgraph.ref, %i: i32, %p: !hgraph.ref) {
  %call = hgraph.env pc 0 [v0 = %o : !hgraph.ref, v1 = %i : i32]
  hgraph.suspend_check at %call
  %inlined = hgraph.env pc 0 [v0 = %p : !hgraph.ref] in "LT;->callee()V" from %call
  hgraph.suspend_check at %inlined
  hgraph.return
}

// CHECK-LABEL: liveness of LT;->debuggable(LT;I)V
// CHECK:       %arg0: [0, 3) uses 2:env
// CHECK-NEXT:  %arg1: [0, 3) uses 2:env
hgraph.method static "LT;->debuggable(LT;I)V"(%o: !hgraph.ref, %i: i32) debuggable {
  %e = hgraph.env pc 0 [v0 = %o : !hgraph.ref, v1 = %i : i32]
  hgraph.suspend_check at %e
  hgraph.return
}

// CHECK-LABEL: liveness of LT;->optedOut(LT;)V
// CHECK:       %arg0: [0, 1) unused
hgraph.method static "LT;->optedOut(LT;)V"(%o: !hgraph.ref) dead_reference_safe {
  %e = hgraph.env pc 0 [v0 = %o : !hgraph.ref]
  hgraph.suspend_check at %e
  hgraph.return
}

// CHECK-LABEL: liveness of LT;->hole(II)I
// CHECK:       %arg0: [0, 6) uses 2:0 6:0
// CHECK-NEXT:  %arg1: [0, 4) [8, 10) uses 2:1 10:0
hgraph.method static "LT;->hole(II)I"(%a: i32, %b: i32) {
  hgraph.if lt %a, %b : i32 then ^first else ^second
^first:
  hgraph.return %a : i32
^second:
  hgraph.return %b : i32
}

// %n lives all around the loop, and the phi only until its successor is made.
// CHECK-LABEL: liveness of LT;->loop(II)I
// CHECK:       4 ^bb1: frequency 8
// CHECK:       8 ^bb2: frequency 7
// CHECK:       14 ^bb3: frequency 1
// CHECK:       %arg1: [0, 14) uses 6:1
// CHECK-NEXT:  %0: [4, 10) [14, 16) uses 6:0 10:0 16:0
// CHECK-NEXT:  %1: [10, 12) uses 12:0
hgraph.method static "LT;->loop(II)I"(%first: i32, %n: i32) {
  hgraph.goto ^loop(%first : i32)
^loop(%i: i32):
  hgraph.if lt %i, %n : i32 then ^body else ^exit
^body:
  %next = hgraph.neg %i : i32
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return %i : i32
}

// %b is read in one half of the cycle, and must be live in the other.
// CHECK-LABEL: liveness of LT;->irreducible(II)V
// CHECK:       %arg1: [0, 14) uses {{[0-9]+}}:0
hgraph.method static "LT;->irreducible(II)V"(%a: i32, %b: i32) {
  hgraph.if eq %a, %a : i32 then ^left else ^right
^left:
  %x = hgraph.neg %b : i32
  hgraph.goto ^right
^right:
  hgraph.goto ^left
}

// What the handler reads is live across the guarded call.
// CHECK-LABEL: liveness of LT;->handler(I)I
// CHECK:       2 %1 = hgraph.invoke
// CHECK:       10 ^bb2: cold, frequency {{.*}}
// CHECK:       %arg0: [0, 6) [10, 14) uses 14:0
// CHECK-NEXT:  %1: [2, 8) uses 8:0
hgraph.method static "LT;->handler(I)I"(%a: i32) {
  %e = hgraph.env pc 0
  %r = hgraph.invoke static "LT;->f()I"() at %e
  hgraph.try ^next catch ^handler
^next:
  hgraph.return %r : i32
^handler:
  %exception = hgraph.caught
  hgraph.return %a : i32
}
