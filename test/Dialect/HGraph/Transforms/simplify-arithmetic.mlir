// RUN: dex-opt %s --hgraph-simplify --hgraph-dce | FileCheck %s

// CHECK-LABEL: "LT;->neutral(I)I"
// CHECK-NEXT: hgraph.return %arg0
hgraph.method static "LT;->neutral(I)I"(%x: i32) {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  %ones = hgraph.constant -1 : i32
  %width = hgraph.constant 32 : i32
  %a = hgraph.add %zero, %x : i32
  %b = hgraph.mul %a, %one : i32
  %c = hgraph.and %b, %ones : i32
  %d = hgraph.shl %c, %width : i32
  %e = hgraph.div %d, %ones : i32
  %f = hgraph.sub %zero, %e : i32
  %g = hgraph.xor %f, %ones : i32
  %h = hgraph.not %g : i32
  hgraph.return %h : i32
}

// CHECK-LABEL: "LT;->reassociates(I)I"
// CHECK-NEXT: %[[C:.*]] = hgraph.constant -4 : i32
// CHECK-NEXT: hgraph.add %arg0, %[[C]]
// CHECK-NEXT: hgraph.return
hgraph.method static "LT;->reassociates(I)I"(%x: i32) {
  %three = hgraph.constant 3 : i32
  %seven = hgraph.constant 7 : i32
  %a = hgraph.add %three, %x : i32
  %b = hgraph.sub %a, %seven : i32
  hgraph.return %b : i32
}

// CHECK-LABEL: "LT;->multiplies(J)J"
// CHECK-NEXT: %[[C:.*]] = hgraph.constant 5 : i32
// CHECK-NEXT: %[[S:.*]] = hgraph.shl %arg0, %[[C]]
// CHECK-NEXT: hgraph.sub %[[S]], %arg0
hgraph.method static "LT;->multiplies(J)J"(%x: i64) {
  %k = hgraph.constant 31 : i64
  %r = hgraph.mul %k, %x : i64
  hgraph.return %r : i64
}

// CHECK-LABEL: "LT;->deMorgan(II)I"
// CHECK-NEXT: %[[O:.*]] = hgraph.or %arg0, %arg1
// CHECK-NEXT: hgraph.not %[[O]]
// CHECK-NEXT: hgraph.return
hgraph.method static "LT;->deMorgan(II)I"(%x: i32, %y: i32) {
  %a = hgraph.not %x : i32
  %b = hgraph.not %y : i32
  %r = hgraph.and %a, %b : i32
  hgraph.return %r : i32
}

// CHECK-LABEL: "LT;->rotates(JI)J"
// CHECK-NEXT: %[[N:.*]] = hgraph.neg %arg1
// CHECK-NEXT: hgraph.ror %arg0, %[[N]]
// CHECK-NEXT: hgraph.return
hgraph.method static "LT;->rotates(JI)J"(%x: i64, %n: i32) {
  %width = hgraph.constant 64 : i32
  %mask = hgraph.constant 63 : i32
  %masked = hgraph.and %n, %mask : i32
  %left = hgraph.shl %x, %masked : i64
  %rest = hgraph.sub %width, %n : i32
  %right = hgraph.ushr %x, %rest : i64
  %r = hgraph.or %left, %right : i64
  hgraph.return %r : i64
}

// By zero, the halves would cancel.
// CHECK-LABEL: "LT;->keepsVariableXor(II)I"
// CHECK-NOT: hgraph.ror
// CHECK: hgraph.xor
hgraph.method static "LT;->keepsVariableXor(II)I"(%x: i32, %n: i32) {
  %left = hgraph.shl %x, %n : i32
  %rest = hgraph.neg %n : i32
  %right = hgraph.ushr %x, %rest : i32
  %r = hgraph.xor %left, %right : i32
  hgraph.return %r : i32
}

// CHECK-LABEL: "LT;->conversions(I)I"
// CHECK-NEXT: hgraph.convert %arg0 : i32 to byte
// CHECK-NEXT: hgraph.return
hgraph.method static "LT;->conversions(I)I"(%x: i32) {
  %mask = hgraph.constant 65535 : i32
  %a = hgraph.convert %x : i32 to long
  %b = hgraph.convert %a : i64 to int
  %c = hgraph.and %b, %mask : i32
  %d = hgraph.convert %c : i32 to byte
  %e = hgraph.convert %d : i32 to short
  %f = hgraph.convert %e : i32 to int
  hgraph.return %f : i32
}

// CHECK-LABEL: "LT;->keepsLossyConversions(I)I"
// CHECK-NEXT: to float
// CHECK-NEXT: to int
// CHECK-NEXT: to byte
// CHECK-NEXT: to char
hgraph.method static "LT;->keepsLossyConversions(I)I"(%x: i32) {
  %a = hgraph.convert %x : i32 to float
  %b = hgraph.convert %a : f32 to int
  %c = hgraph.convert %b : i32 to byte
  %d = hgraph.convert %c : i32 to char
  hgraph.return %d : i32
}

// CHECK-LABEL: "LT;->stores([B[SI)V"
// CHECK-NEXT: %[[B:.*]] = hgraph.convert %arg2 : i32 to byte
// CHECK-NEXT: hgraph.array_set byte %arg0[%arg2], %arg2
// CHECK-NEXT: hgraph.array_set short %arg1[%arg2], %[[B]]
hgraph.method static "LT;->stores([B[SI)V"(%bytes: !hgraph.ref, %shorts: !hgraph.ref, %x: i32) {
  %b = hgraph.convert %x : i32 to byte
  hgraph.array_set byte %bytes[%x], %b
  hgraph.array_set short %shorts[%x], %b
  hgraph.return
}

// Only a dividend that is not negative can be shifted.
// CHECK-LABEL: "LT;->divides([II)I"
// CHECK: %[[N:.*]] = hgraph.array_length
// CHECK-NEXT: hgraph.shr %[[N]]
// CHECK-NEXT: hgraph.div %arg1
hgraph.method static "LT;->divides([II)I"(%a: !hgraph.ref, %x: i32) {
  %four = hgraph.constant 4 : i32
  %n = hgraph.array_length %a
  %p = hgraph.div %n, %four : i32
  %q = hgraph.div %x, %four : i32
  %r = hgraph.add %p, %q : i32
  hgraph.return %r : i32
}

// A third has no exact inverse, and -0.0 + 0.0 is 0.0.
// CHECK-LABEL: "LT;->reals(D)D"
// CHECK: %[[Q:.*]] = hgraph.constant 2.5{{0*}}e-01
// CHECK: hgraph.mul %arg0, %[[Q]]
// CHECK-NEXT: hgraph.div
// CHECK-NEXT: hgraph.add
// CHECK-NEXT: hgraph.return
hgraph.method static "LT;->reals(D)D"(%x: f64) {
  %zero = hgraph.constant 0.0 : f64
  %three = hgraph.constant 3.0 : f64
  %four = hgraph.constant 4.0 : f64
  %a = hgraph.div %x, %four : f64
  %b = hgraph.div %a, %three : f64
  %c = hgraph.add %b, %zero : f64
  %d = hgraph.sub %c, %zero : f64
  hgraph.return %d : f64
}
