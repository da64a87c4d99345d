// RUN: dex-opt %s --hgraph-gvn | FileCheck %s

hgraph.class "LT;" {
  hgraph.field "x:I"
  hgraph.field "wide:J"
  hgraph.field volatile "flag:I"
}

// Kind, data, result type and inputs must all agree; the order of the inputs
// only if it matters.
// CHECK-LABEL: "LT;->equality(II)V"
// CHECK-NEXT:    hgraph.add
// CHECK-NEXT:    hgraph.sub %arg0, %arg1
// CHECK-NEXT:    hgraph.sub %arg1, %arg0
// CHECK-NEXT:    to byte
// CHECK-NEXT:    to short
// CHECK-NEXT:    hgraph.constant 1 : i32
// CHECK-NEXT:    hgraph.constant 1 : i64
// CHECK-NEXT:    hgraph.return
hgraph.method static "LT;->equality(II)V"(%a: i32, %b: i32) {
  %0 = hgraph.add %a, %b : i32
  %1 = hgraph.add %b, %a : i32
  %2 = hgraph.sub %a, %b : i32
  %3 = hgraph.sub %b, %a : i32
  %4 = hgraph.convert %a : i32 to byte
  %5 = hgraph.convert %a : i32 to short
  %6 = hgraph.convert %a : i32 to byte
  %7 = hgraph.constant 1 : i32
  %8 = hgraph.constant 1 : i64
  hgraph.return
}

// Stores of other types leave a load available. One to the same field of another
// object, a volatile read and a lock do not.
// CHECK-LABEL: "LT;->loads(LT;[IJ)V"
// CHECK:         %[[X:.*]] = hgraph.field_get %this, "LT;->x:I"
// CHECK-NEXT:    hgraph.field_set %this, "LT;->wide:J"
// CHECK-NEXT:    hgraph.array_set
// CHECK-NEXT:    hgraph.field_set %arg0, "LT;->x:I", %[[X]]
// CHECK-NEXT:    hgraph.field_get %this, "LT;->x:I"
// CHECK-NEXT:    hgraph.field_get %this, "LT;->flag:I"
// CHECK-NEXT:    hgraph.field_get %this, "LT;->flag:I"
// CHECK-NEXT:    hgraph.field_get %this, "LT;->x:I"
// CHECK-NEXT:    hgraph.monitor_enter
// CHECK-NEXT:    hgraph.field_get %this, "LT;->x:I"
hgraph.method "LT;->loads(LT;[IJ)V"(%this: !hgraph.ref, %other: !hgraph.ref, %a: !hgraph.ref, %l: i64) {
  %e = hgraph.env pc 0
  %0 = hgraph.field_get %this, "LT;->x:I"
  hgraph.field_set %this, "LT;->wide:J", %l
  hgraph.array_set int %a[%0], %0
  %1 = hgraph.field_get %this, "LT;->x:I"
  hgraph.field_set %other, "LT;->x:I", %1
  %2 = hgraph.field_get %this, "LT;->x:I"
  %3 = hgraph.field_get %this, "LT;->flag:I"
  %4 = hgraph.field_get %this, "LT;->flag:I"
  %5 = hgraph.field_get %this, "LT;->x:I"
  hgraph.monitor_enter %this at %e
  %6 = hgraph.field_get %this, "LT;->x:I"
  hgraph.return
}

// The store at the end of the loop kills x at its start, but not wide.
// CHECK-LABEL: "LT;->loop()V"
// CHECK:       ^bb1:
// CHECK-NEXT:    hgraph.field_get %this, "LT;->x:I"
// CHECK-NEXT:    hgraph.neg
hgraph.method "LT;->loop()V"(%this: !hgraph.ref) {
  %0 = hgraph.field_get %this, "LT;->x:I"
  %1 = hgraph.field_get %this, "LT;->wide:J"
  hgraph.goto ^loop
^loop:
  %2 = hgraph.field_get %this, "LT;->x:I"
  %3 = hgraph.field_get %this, "LT;->wide:J"
  %4 = hgraph.neg %2 : i32
  hgraph.field_set %this, "LT;->x:I", %4
  hgraph.goto ^loop
}

// The store lies on the way to the loop's second entry. Arithmetic is numbered
// all the same.
// CHECK-LABEL: "LT;->irreducible(I)V"
// CHECK-COUNT-1: hgraph.neg
// CHECK-NOT:     hgraph.neg
// CHECK:       ^bb2:
// CHECK-NEXT:    hgraph.field_get
// CHECK-NEXT:    hgraph.goto
hgraph.method "LT;->irreducible(I)V"(%this: !hgraph.ref, %c: i32) {
  %0 = hgraph.field_get %this, "LT;->x:I"
  %1 = hgraph.neg %c : i32
  hgraph.if eq %c, %0 : i32 then ^store else ^a
^store:
  hgraph.field_set %this, "LT;->x:I", %c
  hgraph.goto ^b
^a:
  %2 = hgraph.field_get %this, "LT;->x:I"
  %3 = hgraph.neg %c : i32
  hgraph.goto ^b
^b:
  hgraph.goto ^a
}

// A check holds after its normal edge, and has failed in its handler.
// CHECK-LABEL: "LT;->guarded(LT;)V"
// CHECK:         hgraph.null_check
// CHECK-NEXT:    hgraph.try
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    hgraph.goto ^bb2
// CHECK:         hgraph.caught
// CHECK-NEXT:    hgraph.null_check
hgraph.method static "LT;->guarded(LT;)V"(%o: !hgraph.ref) {
  %e = hgraph.env pc 0
  %0 = hgraph.null_check %o at %e
  hgraph.try ^one catch ^handler
^one:
  %1 = hgraph.null_check %o at %e
  hgraph.try ^two catch ^handler
^two:
  hgraph.return
^handler:
  %exception = hgraph.caught
  %2 = hgraph.null_check %o at %e
  hgraph.return
}
