// RUN: dex-opt %s --hgraph-x86-simplify | FileCheck %s
// RUN: dex-opt %s --hgraph-x86-simplify=bmi=false | FileCheck %s --check-prefix=OLD

// CHECK-LABEL: "LT;->sum(II)I"
// CHECK-NOT: hgraph.{{shl|add}}
// CHECK: hgraph.intrinsic scaled_add(%arg0, %arg1,
// CHECK-NEXT: hgraph.return
hgraph.method static "LT;->sum(II)I"(%n: i32, %i: i32) {
  %two = hgraph.constant 2 : i32
  %five = hgraph.constant 5 : i32
  %s = hgraph.shl %i, %two : i32
  %u = hgraph.add %s, %n : i32
  %t = hgraph.add %u, %five : i32
  hgraph.return %t : i32
}

// CHECK-LABEL: "LT;->keepsWideShift(II)I"
// CHECK: hgraph.shl
// CHECK-NEXT: hgraph.add
hgraph.method static "LT;->keepsWideShift(II)I"(%n: i32, %i: i32) {
  %four = hgraph.constant 4 : i32
  %s = hgraph.shl %i, %four : i32
  %u = hgraph.add %n, %s : i32
  hgraph.return %u : i32
}

// CHECK-LABEL: "LT;->clear(JJ)J"
// CHECK-NEXT: hgraph.intrinsic and_not(%arg0, %arg1)
// OLD-NOT: and_not
hgraph.method static "LT;->clear(JJ)J"(%a: i64, %b: i64) {
  %n = hgraph.not %b : i64
  %r = hgraph.and %n, %a : i64
  hgraph.return %r : i64
}

// CHECK-LABEL: "LT;->gather([II)I"
// CHECK: %[[M:.*]] = hgraph.mul
// CHECK-NEXT: %[[X:.*]] = hgraph.array_get
// CHECK-NEXT: hgraph.xor %[[M]], %[[X]]
hgraph.method static "LT;->gather([II)I"(%a: !hgraph.ref, %i: i32) {
  %zero = hgraph.constant 0 : i32
  %x = hgraph.array_get int %a[%zero]
  %m = hgraph.mul %i, %i : i32
  %r = hgraph.xor %x, %m : i32
  hgraph.return %r : i32
}

// CHECK-LABEL: "LT;->keepsLoadAboveStore([II)I"
// CHECK: hgraph.array_get
// CHECK-NEXT: hgraph.array_set
hgraph.method static "LT;->keepsLoadAboveStore([II)I"(%a: !hgraph.ref, %i: i32) {
  %zero = hgraph.constant 0 : i32
  %x = hgraph.array_get int %a[%zero]
  hgraph.array_set int %a[%i], %i
  %r = hgraph.xor %i, %x : i32
  hgraph.return %r : i32
}
