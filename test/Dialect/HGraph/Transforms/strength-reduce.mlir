// RUN: dex-opt %s --hgraph-strength-reduce | FileCheck %s

// i = 0; while (i < 10) { j = i * 9 + 3; a[j] += 5; i += 3; }
// CHECK-LABEL: "LT;->reduced([I)V"
// CHECK-DAG:     %[[FIRST:.*]] = hgraph.constant 3 : i32
// CHECK-DAG:     %[[STEP:.*]] = hgraph.constant 27 : i32
// CHECK-DAG:     %[[END:.*]] = hgraph.constant 111 : i32
// CHECK:         hgraph.goto ^bb1(%[[FIRST]] : i32)
// CHECK:       ^bb1(%[[S:[^:]*]]: i32):
// CHECK:         hgraph.if ge %[[S]], %[[END]]
// CHECK-NOT:     hgraph.mul
// CHECK:         hgraph.bounds_check %[[S]]
// CHECK:         %[[NEXT:.*]] = hgraph.add %[[S]], %[[STEP]]
// CHECK-NEXT:    hgraph.goto ^bb1(%[[NEXT]] : i32)
hgraph.method static "LT;->reduced([I)V"(%a: !hgraph.ref) {
  %c0 = hgraph.constant 0 : i32
  %c3 = hgraph.constant 3 : i32
  %c5 = hgraph.constant 5 : i32
  %c9 = hgraph.constant 9 : i32
  %c10 = hgraph.constant 10 : i32
  hgraph.goto ^loop(%c0 : i32)
^loop(%i: i32):
  %e = hgraph.env pc 0 [v0 = %i : i32]
  hgraph.suspend_check at %e
  hgraph.if ge %i, %c10 : i32 then ^exit else ^body
^body:
  %product = hgraph.mul %i, %c9 : i32
  %j = hgraph.add %product, %c3 : i32
  %length = hgraph.array_length %a
  %index = hgraph.bounds_check %j, %length at %e
  %old = hgraph.array_get int %a[%index]
  %new = hgraph.add %old, %c5 : i32
  hgraph.array_set int %a[%index], %new
  %next = hgraph.add %i, %c3 : i32
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}

// The product passes Integer.MAX_VALUE, so the test stays with i.
// CHECK-LABEL: "LT;->overflows([I)V"
// CHECK:       ^bb1(%[[I:[^:]*]]: i32, %[[S:[^:]*]]: i32):
// CHECK-NEXT:    hgraph.if lt %[[I]]
// CHECK-NOT:     hgraph.mul
// CHECK:         hgraph.array_set int %arg0[%{{.*}}], %[[S]]
hgraph.method static "LT;->overflows([I)V"(%a: !hgraph.ref) {
  %c0 = hgraph.constant 0 : i32
  %c1 = hgraph.constant 1 : i32
  %c10 = hgraph.constant 10 : i32
  %big = hgraph.constant 1000000000 : i32
  hgraph.goto ^loop(%c0 : i32)
^loop(%i: i32):
  hgraph.if lt %i, %c10 : i32 then ^body else ^exit
^body:
  %product = hgraph.mul %i, %big : i32
  hgraph.array_set int %a[%c0], %product
  %next = hgraph.add %i, %c1 : i32
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}

// CHECK-LABEL: "LT;->not_linear([I)V"
// CHECK:       ^bb1(%[[I:[^:]*]]: i32):
// CHECK-NEXT:    hgraph.mul %[[I]], %[[I]]
hgraph.method static "LT;->not_linear([I)V"(%a: !hgraph.ref) {
  %c1 = hgraph.constant 1 : i32
  hgraph.goto ^loop(%c1 : i32)
^loop(%i: i32):
  %square = hgraph.mul %i, %i : i32
  hgraph.array_set int %a[%c1], %square
  %next = hgraph.add %i, %c1 : i32
  hgraph.goto ^loop(%next : i32)
}
