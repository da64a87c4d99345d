// RUN: dex-opt %s --hgraph-licm | FileCheck %s
// RUN: dex-opt %s --hgraph-licm --remarks-filter=licm -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK

hgraph.class "LT;" {
  hgraph.field "x:I"
  hgraph.field "wide:J"
  hgraph.field volatile "flag:I"
}

// The check keeps its pc, and sees the counter's first value.
// CHECK-LABEL: "LT;->header([II)V"
// CHECK-NEXT:    %[[ENV:.*]] = hgraph.env pc 2 line 5 [v0 = %arg1 : i32]
// CHECK-NEXT:    %[[A:.*]] = hgraph.null_check %arg0 at %[[ENV]]
// CHECK-NEXT:    hgraph.array_length %[[A]]
// CHECK-NEXT:    hgraph.goto
hgraph.method static "LT;->header([II)V"(%a: !hgraph.ref, %first: i32) {
  hgraph.goto ^loop(%first : i32)
^loop(%i: i32):
  %e = hgraph.env pc 2 line 5 [v0 = %i : i32]
  hgraph.suspend_check at %e
  %array = hgraph.null_check %a at %e
  %n = hgraph.array_length %array
  hgraph.if lt %i, %n : i32 then ^body else ^exit
^body:
  %next = hgraph.neg %i : i32
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}

// The store must happen before the exception, and the loop writes x.
// CHECK-LABEL: "LT;->order(LT;I)V"
// CHECK:         hgraph.field_get %this, "LT;->wide:J"
// CHECK:       ^bb1:
// CHECK-NEXT:    hgraph.field_get %this, "LT;->x:I"
// CHECK-NEXT:    hgraph.field_set
// CHECK-NEXT:    hgraph.null_check
// REMARK-DAG: the loop may write what it reads
// REMARK-DAG: it can throw, and is not the first thing that the loop does
hgraph.method "LT;->order(LT;I)V"(%this: !hgraph.ref, %o: !hgraph.ref, %i: i32) {
  %e = hgraph.env pc 0
  hgraph.goto ^loop
^loop:
  %x = hgraph.field_get %this, "LT;->x:I"
  hgraph.field_set %this, "LT;->x:I", %i
  %checked = hgraph.null_check %o at %e
  %wide = hgraph.field_get %this, "LT;->wide:J"
  hgraph.goto ^loop
}

// Tests inside the loop protect the load and the division.
// CHECK-LABEL: "LT;->protected(LT;I)V"
// CHECK:       ^bb2:
// CHECK-NEXT:    hgraph.field_get
// CHECK:       ^bb3:
// CHECK-NEXT:    hgraph.div
// REMARK-DAG: it might fault where the loop does not reach it
hgraph.method static "LT;->protected(LT;I)V"(%o: !hgraph.ref, %d: i32) {
  %null = hgraph.constant null
  %zero = hgraph.constant 0 : i32
  hgraph.goto ^loop
^loop:
  hgraph.if eq %o, %null : !hgraph.ref then ^loop else ^load
^load:
  %x = hgraph.field_get %o, "LT;->x:I"
  hgraph.if eq %d, %zero : i32 then ^loop else ^divide
^divide:
  %q = hgraph.div %d, %d : i32
  hgraph.goto ^loop
}

// A volatile read stays, and keeps other reads behind it.
// CHECK-LABEL: "LT;->spin()V"
// CHECK:       ^bb1:
// CHECK-NEXT:    "LT;->flag:I"
// CHECK-NEXT:    "LT;->wide:J"
hgraph.method "LT;->spin()V"(%this: !hgraph.ref) {
  hgraph.goto ^loop
^loop:
  %flag = hgraph.field_get %this, "LT;->flag:I"
  %wide = hgraph.field_get %this, "LT;->wide:J"
  hgraph.goto ^loop
}

// Out of two loops, the inner one with a handler and no preheader.
// CHECK-LABEL: "LT;->nested(LT;I)V"
// CHECK:         hgraph.mul
// CHECK-NEXT:    hgraph.goto ^bb1
// CHECK:         hgraph.null_check
// CHECK-NEXT:    hgraph.try
// REMARK-DAG: its handler may need the loop's values
hgraph.method static "LT;->nested(LT;I)V"(%o: !hgraph.ref, %i: i32) {
  %e = hgraph.env pc 0
  hgraph.goto ^outer
^outer:
  hgraph.if eq %i, %i : i32 then ^inner else ^exit
^inner:
  %checked = hgraph.null_check %o at %e
  hgraph.try ^body catch ^handler
^body:
  %square = hgraph.mul %i, %i : i32
  hgraph.if eq %square, %i : i32 then ^inner else ^outer
^handler:
  %exception = hgraph.caught
  hgraph.goto ^outer
^exit:
  hgraph.return
}

// Out of an irreducible loop, by way of the loop around it.
// CHECK-LABEL: "LT;->irreducible(I)V"
// CHECK-NEXT:    hgraph.mul
// REMARK-DAG: the loop has several entries
hgraph.method static "LT;->irreducible(I)V"(%i: i32) {
  hgraph.goto ^outer
^outer:
  hgraph.if eq %i, %i : i32 then ^a else ^b
^a:
  %square = hgraph.mul %i, %i : i32
  hgraph.if eq %square, %i : i32 then ^b else ^outer
^b:
  hgraph.goto ^a
}
