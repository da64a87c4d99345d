// RUN: dex-opt %s --hgraph-constant-folding --hgraph-dce | FileCheck %s

// CHECK-LABEL: "LT;->overflow()I"
// CHECK-NEXT: %[[C:.*]] = hgraph.constant -2147483648 : i32
// CHECK-NEXT: hgraph.return %[[C]]
hgraph.method static "LT;->overflow()I"() {
  %min = hgraph.constant -2147483648 : i32
  %m = hgraph.constant -1 : i32
  %e = hgraph.env pc 0
  %d = hgraph.div_zero_check %m at %e : i32
  %q = hgraph.div %min, %d : i32
  %r = hgraph.rem %min, %d : i32
  %s = hgraph.add %q, %r : i32
  hgraph.return %s : i32
}

// The distance is taken modulo the width: -1L >>> 97 is 2^31 - 1.
// CHECK-LABEL: "LT;->shift()J"
// CHECK-NEXT: hgraph.constant 2147483647 : i64
// CHECK-NEXT: hgraph.return
hgraph.method static "LT;->shift()J"() {
  %m = hgraph.constant -1 : i64
  %d = hgraph.constant 97 : i32
  %r = hgraph.ushr %m, %d : i64
  hgraph.return %r : i64
}

// 1e30 saturates and narrows to -1, NaN converts to 0, and compares as 1.
// CHECK-LABEL: "LT;->conversions()I"
// CHECK-NEXT: hgraph.constant -2 : i32
// CHECK-NEXT: hgraph.return
hgraph.method static "LT;->conversions()I"() {
  %big = hgraph.constant 1.0e30 : f32
  %zero = hgraph.constant 0.0 : f64
  %i = hgraph.convert %big : f32 to int
  %b = hgraph.convert %i : i32 to byte
  %nan = hgraph.div %zero, %zero : f64
  %n = hgraph.convert %nan : f64 to int
  %c = hgraph.compare nan_greater %nan, %zero : f64
  %s = hgraph.add %b, %n : i32
  %r = hgraph.sub %s, %c : i32
  hgraph.return %r : i32
}

// CHECK-LABEL: "LT;->zeros()D"
// CHECK-NEXT: hgraph.constant -0.0{{.*}} : f64
// CHECK-NEXT: hgraph.return
hgraph.method static "LT;->zeros()D"() {
  %zero = hgraph.constant 0.0 : f64
  %minus = hgraph.neg %zero : f64
  %r = hgraph.min %zero, %minus : f64
  hgraph.return %r : f64
}

// CHECK-LABEL: "LT;->absorbing(I)I"
// CHECK-NEXT: hgraph.constant -1 : i32
// CHECK-NEXT: hgraph.return
hgraph.method static "LT;->absorbing(I)I"(%x: i32) {
  %zero = hgraph.sub %x, %x : i32
  %a = hgraph.mul %x, %zero : i32
  %b = hgraph.shl %a, %x : i32
  %not = hgraph.not %x : i32
  %ones = hgraph.or %x, %not : i32
  %r = hgraph.xor %ones, %b : i32
  hgraph.return %r : i32
}

// A check that cannot throw takes its handler with it.
// CHECK-LABEL: "LT;->guarded(I)I"
// CHECK-NOT: hgraph.try
// CHECK: hgraph.div
// CHECK-NOT: hgraph.caught
hgraph.method static "LT;->guarded(I)I"(%x: i32) {
  %seven = hgraph.constant 7 : i32
  %e = hgraph.env pc 0
  %d = hgraph.div_zero_check %seven at %e : i32
  hgraph.try ^next catch ^handler
^next:
  %q = hgraph.div %x, %d : i32
  hgraph.return %q : i32
^handler:
  %exception = hgraph.caught
  hgraph.return %x : i32
}

// CHECK-LABEL: "LT;->keepsDivisionByZero()I"
// CHECK: hgraph.div_zero_check
// CHECK: hgraph.div
hgraph.method static "LT;->keepsDivisionByZero()I"() {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  %e = hgraph.env pc 0
  %d = hgraph.div_zero_check %zero at %e : i32
  %q = hgraph.div %one, %d : i32
  hgraph.return %q : i32
}

// The operand may be NaN or infinite.
// CHECK-LABEL: "LT;->keepsFloats(F)I"
// CHECK: hgraph.mul
// CHECK: hgraph.sub
// CHECK: hgraph.compare nan_greater
hgraph.method static "LT;->keepsFloats(F)I"(%x: f32) {
  %zero = hgraph.constant 0.0 : f32
  %a = hgraph.mul %x, %zero : f32
  %b = hgraph.sub %a, %a : f32
  %c = hgraph.compare nan_greater %b, %b : f32
  hgraph.return %c : i32
}
