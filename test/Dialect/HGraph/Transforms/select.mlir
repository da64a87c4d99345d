// RUN: dex-opt %s --hgraph-select --hgraph-constant-folding | FileCheck %s

// r = 666; if (x < 0) r = -r; else r += 123;
// CHECK-LABEL: "LT;->diamond(I)I"
// CHECK-DAG: %[[A:.*]] = hgraph.constant -666
// CHECK-DAG: %[[B:.*]] = hgraph.constant 789
// CHECK: %[[R:.*]] = hgraph.select lt %arg0, %{{.*}} : i32 then %[[A]] else %[[B]]
// CHECK-NEXT: hgraph.return %[[R]]
hgraph.method static "LT;->diamond(I)I"(%x: i32) {
  %zero = hgraph.constant 0 : i32
  %r = hgraph.constant 666 : i32
  %k = hgraph.constant 123 : i32
  hgraph.if lt %x, %zero : i32 then ^a else ^b
^a:
  %n = hgraph.neg %r : i32
  hgraph.goto ^merge(%n : i32)
^b:
  %s = hgraph.add %r, %k : i32
  hgraph.goto ^merge(%s : i32)
^merge(%p: i32):
  hgraph.return %p : i32
}

// CHECK-LABEL: "LT;->nestedReturns(JJJ)J"
// CHECK-NEXT: %[[INNER:.*]] = hgraph.select eq %arg0, %arg2
// CHECK-NEXT: hgraph.select lt %arg0, %arg1 : i64 then %arg0 else %[[INNER]]
// CHECK-NEXT: hgraph.return
hgraph.method static "LT;->nestedReturns(JJJ)J"(%x: i64, %y: i64, %z: i64) {
  hgraph.if lt %x, %y : i64 then ^a else ^inner
^a:
  hgraph.return %x : i64
^inner:
  hgraph.if eq %x, %z : i64 then ^b else ^c
^b:
  hgraph.return %y : i64
^c:
  hgraph.return %z : i64
}

// The test may be what makes the load or the division safe.
// CHECK-LABEL: "LT;->keepsTraps([II)I"
// CHECK-NOT: hgraph.select
hgraph.method static "LT;->keepsTraps([II)I"(%a: !hgraph.ref, %x: i32) {
  %null = hgraph.constant null
  %zero = hgraph.constant 0 : i32
  hgraph.if eq %a, %null : !hgraph.ref then ^none else ^some
^none:
  hgraph.goto ^merge(%x : i32)
^some:
  %length = hgraph.array_length %a
  hgraph.goto ^merge(%length : i32)
^merge(%n: i32):
  hgraph.if eq %n, %zero : i32 then ^empty else ^divide
^empty:
  hgraph.return %zero : i32
^divide:
  %q = hgraph.div %x, %n : i32
  hgraph.return %q : i32
}

// CHECK-LABEL: "LT;->keepsTwoPhis(II)I"
// CHECK-NOT: hgraph.select
hgraph.method static "LT;->keepsTwoPhis(II)I"(%x: i32, %y: i32) {
  hgraph.if lt %x, %y : i32 then ^a else ^b
^a:
  hgraph.goto ^merge(%x, %y : i32, i32)
^b:
  hgraph.goto ^merge(%y, %x : i32, i32)
^merge(%low: i32, %high: i32):
  %r = hgraph.sub %high, %low : i32
  hgraph.return %r : i32
}
