// RUN: dex-opt %s --hgraph-print-induction --mlir-disable-threading -o /dev/null | FileCheck %s

// CHECK-LABEL: classes(I)V
// CHECK-NEXT: loop ^bb1: stays while %[[I:.*]] lt %{{.*}}, 4 times
// CHECK-NEXT:   %[[I]]: linear from 0 by 3, within [0, 12]
// CHECK-NEXT:   wrap-around 10, from 0 by 3, within [0, 10]
// CHECK-NEXT:   periodic 0, 3, and again, within [0, 3]
// CHECK-NEXT:   periodic 3, 0, and again, within [0, 3]
// CHECK-NEXT:   periodic 0, 10, and again, within [0, 10]
// CHECK-NEXT:   linear from 0 by 30, within [0, 90]
// CHECK-NEXT:   linear from %arg0 by 30{{$}}
// CHECK-NEXT:   linear from 0 by 3 * %arg0{{$}}
// CHECK-NEXT:   linear from 3 by 3, within [3, 12]
// CHECK-NOT:    linear
hgraph.method static "LT;->classes(I)V"(%n: i32) {
  %c0 = hgraph.constant 0 : i32
  %c3 = hgraph.constant 3 : i32
  %c10 = hgraph.constant 10 : i32
  hgraph.goto ^loop(%c0, %c10, %c0, %c3, %c0, %c3 : i32, i32, i32, i32, i32, i32)
^loop(%i: i32, %previous: i32, %a: i32, %b: i32, %toggle: i32, %power: i32):
  hgraph.if ge %i, %c10 : i32 then ^exit else ^body
^body:
  %scaled = hgraph.mul %i, %c10 : i32
  %shifted = hgraph.add %scaled, %n : i32
  %row = hgraph.mul %n, %i : i32
  %next = hgraph.add %i, %c3 : i32
  %square = hgraph.mul %i, %i : i32
  %flipped = hgraph.sub %c10, %toggle : i32
  %doubled = hgraph.add %power, %power : i32
  hgraph.goto ^loop(%next, %i, %b, %a, %flipped, %doubled : i32, i32, i32, i32, i32, i32)
^exit:
  hgraph.return
}

// The counter steps over the limit and wraps, so it has no trip count or range.
// CHECK-LABEL: overflow()V
// CHECK-NEXT: loop ^bb1: stays while %{{.*}} lt %{{[0-9]+$}}
// CHECK-NEXT:   linear from 0 by 2{{$}}
hgraph.method static "LT;->overflow()V"() {
  %c0 = hgraph.constant 0 : i32
  %c2 = hgraph.constant 2 : i32
  %max = hgraph.constant 2147483647 : i32
  hgraph.goto ^loop(%c0 : i32)
^loop(%i: i32):
  hgraph.if lt %i, %max : i32 then ^body else ^exit
^body:
  %next = hgraph.add %i, %c2 : i32
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}
