// RUN: dex-opt %s --hgraph-print-control-flow --mlir-disable-threading -o /dev/null | FileCheck %s

// The exit comes first in the text and in the branch, but not inside the loops.
// CHECK-LABEL: nested(I)V
// CHECK-NEXT: 0: ^bb0
// CHECK-NEXT: 1: ^bb2, dominator 0, heads loop [1, 4)
// CHECK-NEXT: 2: ^bb3, dominator 1, heads loop [2, 3)
// CHECK-NEXT: 3: ^bb4, dominator 2
// CHECK-NEXT: 4: ^bb1, dominator 1
hgraph.method static "LT;->nested(I)V"(%c: i32) {
  hgraph.goto ^outer
^exit:
  hgraph.return
^outer:
  hgraph.if eq %c, %c : i32 then ^exit else ^inner
^inner:
  hgraph.if eq %c, %c : i32 then ^inner else ^latch
^latch:
  hgraph.goto ^outer
}

// Neither block of the loop dominates the other.
// CHECK-LABEL: irreducible(I)V
// CHECK-NEXT: 0: ^bb0
// CHECK-NEXT: 1: ^bb{{[12]}}, dominator 0, heads irreducible loop [1, 3)
// CHECK-NEXT: 2: ^bb{{[12]}}, dominator 0{{$}}
hgraph.method static "LT;->irreducible(I)V"(%c: i32) {
  hgraph.if eq %c, %c : i32 then ^a else ^b
^a:
  hgraph.goto ^b
^b:
  hgraph.goto ^a
}

// An exceptional edge closes a loop like any other.
// CHECK-LABEL: retry(Ljava/lang/Object;)V
// CHECK: ^bb1, dominator 0, heads loop
hgraph.method static "LT;->retry(Ljava/lang/Object;)V"(%o: !hgraph.ref) {
  %e = hgraph.env pc 0
  hgraph.monitor_enter %o at %e
  hgraph.try ^locked catch ^handler
^handler:
  %exception = hgraph.caught
  hgraph.monitor_exit %o at %e
  hgraph.try ^unlocked catch ^handler
^locked:
  hgraph.return
^unlocked:
  hgraph.return
}
