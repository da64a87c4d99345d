// RUN: dex-opt %s --hgraph-inline='max-callee-size=10 max-hot-callee-size=40 argument-bonus=20 load-factor=4' \
// RUN:   | FileCheck %s

hgraph.method static "LT;->mix(II)I"(%x: i32, %n: i32) {
  %a = hgraph.mul %x, %x : i32
  %b = hgraph.xor %a, %x : i32
  %c = hgraph.mul %b, %a : i32
  %d = hgraph.xor %c, %b : i32
  %e = hgraph.mul %d, %c : i32
  %f = hgraph.xor %e, %d : i32
  %g = hgraph.mul %f, %e : i32
  %h = hgraph.xor %g, %f : i32
  %i = hgraph.mul %h, %g : i32
  %j = hgraph.xor %i, %h : i32
  %k = hgraph.mul %j, %i : i32
  hgraph.if eq %n, %k : i32 then ^same else ^other
^same:
  hgraph.return %x : i32
^other:
  hgraph.return %k : i32
}

// CHECK-LABEL: "LT;->keepsOnce(I)I"
// CHECK: hgraph.invoke
hgraph.method static "LT;->keepsOnce(I)I"(%x: i32) {
  %e = hgraph.env pc 0
  %r = hgraph.invoke static "LT;->mix(II)I"(%x, %x) at %e
  hgraph.return %r : i32
}

// CHECK-LABEL: "LT;->testedConstant(I)I"
// CHECK-NOT: hgraph.invoke
hgraph.method static "LT;->testedConstant(I)I"(%x: i32) {
  %one = hgraph.constant 1 : i32
  %e = hgraph.env pc 0
  %r = hgraph.invoke static "LT;->mix(II)I"(%x, %one) at %e
  hgraph.return %r : i32
}

// The call in the loop is inlined, and that on the way to the throw is not.
// CHECK-LABEL: "LT;->loop(ILjava/lang/Throwable;)V"
// CHECK-NOT: hgraph.invoke
// CHECK: hgraph.mul
// CHECK: hgraph.invoke
// CHECK-NEXT: hgraph.throw
hgraph.method static "LT;->loop(ILjava/lang/Throwable;)V"(%x: i32, %t: !hgraph.ref) {
  %one = hgraph.constant 1 : i32
  %e = hgraph.env pc 0
  hgraph.goto ^loop(%x : i32)
^loop(%p: i32):
  %r = hgraph.invoke static "LT;->mix(II)I"(%p, %x) at %e
  hgraph.if eq %r, %x : i32 then ^fail else ^latch
^latch:
  hgraph.goto ^loop(%r : i32)
^fail:
  %s = hgraph.invoke static "LT;->mix(II)I"(%x, %one) at %e
  hgraph.throw %t at %e
  hgraph.unreachable
}
