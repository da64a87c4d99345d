// RUN: dex-opt %s --hgraph-lse | FileCheck %s
// RUN: dex-opt %s --hgraph-lse --remarks-filter=lse -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK

hgraph.class "LT;" {
  hgraph.field "x:I"
  hgraph.field "y:I"
  hgraph.field "small:B"
  hgraph.field "next:LT;"
  hgraph.field volatile "flag:I"
}

// CHECK-LABEL: "LT;->forward(I)I"
// CHECK-NEXT:    hgraph.field_set %this, "LT;->small:B", %arg0
// CHECK-NEXT:    %[[BYTE:.*]] = hgraph.convert %arg0 : i32 to byte
// CHECK-NEXT:    hgraph.field_set %this, "LT;->x:I", %[[BYTE]]
// CHECK-NEXT:    hgraph.return %[[BYTE]]
hgraph.method "LT;->forward(I)I"(%this: !hgraph.ref, %i: i32) {
  hgraph.field_set %this, "LT;->x:I", %i
  hgraph.field_set %this, "LT;->small:B", %i
  %narrow = hgraph.field_get %this, "LT;->small:B"
  hgraph.field_set %this, "LT;->x:I", %narrow
  %x = hgraph.field_get %this, "LT;->x:I"
  hgraph.field_set %this, "LT;->x:I", %x
  hgraph.return %x : i32
}

// Another name for the object, a possible exception, and a volatile access each
// stand in the way.
// CHECK-LABEL: "LT;->keep(LT;II)V"
// CHECK:         hgraph.field_set %this, "LT;->x:I", %arg1
// CHECK-NEXT:    hgraph.field_set %arg0, "LT;->x:I", %arg2
// CHECK-NEXT:    hgraph.field_get %this, "LT;->x:I"
// CHECK-NEXT:    hgraph.field_set %this, "LT;->y:I", %arg1
// CHECK-NEXT:    hgraph.null_check
// CHECK-NEXT:    hgraph.field_set %this, "LT;->y:I", %arg2
// CHECK-NEXT:    hgraph.field_set %this, "LT;->flag:I"
// CHECK-NEXT:    hgraph.field_get %this, "LT;->flag:I"
// CHECK-NEXT:    hgraph.field_get %this, "LT;->y:I"
hgraph.method "LT;->keep(LT;II)V"(%this: !hgraph.ref, %other: !hgraph.ref, %i: i32, %j: i32) {
  %e = hgraph.env pc 0
  hgraph.field_set %this, "LT;->x:I", %i
  hgraph.field_set %other, "LT;->x:I", %j
  %0 = hgraph.field_get %this, "LT;->x:I"
  hgraph.field_set %this, "LT;->y:I", %i
  %1 = hgraph.null_check %other at %e
  hgraph.field_set %this, "LT;->y:I", %j
  hgraph.field_set %this, "LT;->flag:I", %j
  %2 = hgraph.field_get %this, "LT;->flag:I"
  %3 = hgraph.field_get %this, "LT;->y:I"
  hgraph.return
}

// a[i] and a[i + 1] differ, but a[j] may be either.
// CHECK-LABEL: "LT;->elements([III)I"
// CHECK:         hgraph.array_set int %arg0[%arg2], %arg1
// CHECK-NEXT:    hgraph.array_get
hgraph.method static "LT;->elements([III)I"(%a: !hgraph.ref, %i: i32, %j: i32) {
  %one = hgraph.constant 1 : i32
  %next = hgraph.add %i, %one : i32
  hgraph.array_set int %a[%i], %i
  hgraph.array_set int %a[%next], %j
  %0 = hgraph.array_get int %a[%i]
  hgraph.array_set int %a[%j], %0
  %1 = hgraph.array_get int %a[%i]
  hgraph.return %1 : i32
}

// Two objects, one in the other, become a phi, in spite of a lock, a call and a
// handler.
// CHECK-LABEL: "LT;->scalars(I)I"
// CHECK-NOT:     {{new_instance|field_|monitor_}}
// CHECK:         hgraph.goto ^bb1(%{{.*}} : i32)
// CHECK:       ^bb1(%[[X:.*]]: i32):
// CHECK-NEXT:    %[[SUM:.*]] = hgraph.add %[[X]], %arg0
// CHECK-NOT:     {{field_|monitor_}}
// CHECK:         hgraph.caught
// CHECK-NEXT:    hgraph.return %[[SUM]]
hgraph.method static "LT;->scalars(I)I"(%i: i32) {
  %e = hgraph.env pc 0
  %class = hgraph.load_class "LT;"
  %outer = hgraph.new_instance %class at %e
  %inner = hgraph.new_instance %class at %e
  hgraph.field_set %outer, "LT;->next:LT;", %inner
  hgraph.monitor_enter %outer at %e
  hgraph.goto ^loop
^loop:
  %again = hgraph.field_get %outer, "LT;->next:LT;"
  %x = hgraph.field_get %again, "LT;->x:I"
  %sum = hgraph.add %x, %i : i32
  hgraph.field_set %again, "LT;->x:I", %sum
  %call = hgraph.env pc 9 [v0 = %outer : !hgraph.ref]
  %r = hgraph.invoke static "LT;->scalars(I)I"(%i) at %call
  hgraph.try ^latch catch ^handler
^latch:
  hgraph.goto ^loop
^handler:
  %exception = hgraph.caught
  hgraph.monitor_exit %outer at %e
  %last = hgraph.field_get %inner, "LT;->x:I"
  hgraph.return %last : i32
}

// CHECK-LABEL: "LT;->escapes()I"
// CHECK:         hgraph.new_instance
// CHECK-NEXT:    hgraph.constructor_fence
// CHECK-NEXT:    hgraph.invoke
// CHECK-NEXT:    hgraph.field_get
// REMARK-DAG: the object is used by hgraph.invoke
hgraph.method static "LT;->escapes()I"() {
  %e = hgraph.env pc 0
  %class = hgraph.load_class "LT;"
  %o = hgraph.new_instance %class at %e
  %zero = hgraph.field_get %o, "LT;->x:I"
  hgraph.constructor_fence %o
  %r = hgraph.invoke direct "LT;->forward(I)I"(%o, %zero) at %e
  %x = hgraph.field_get %o, "LT;->x:I"
  hgraph.return %x : i32
}

// The length may be negative.
// CHECK-LABEL: "LT;->unknown_length(I)V"
// CHECK:         hgraph.new_array
// REMARK-DAG: its length is not a small constant
hgraph.method static "LT;->unknown_length(I)V"(%n: i32) {
  %e = hgraph.env pc 0
  %class = hgraph.load_class "[I"
  %a = hgraph.new_array %class, %n at %e
  hgraph.return
}

// The loop writes the field through another name.
// CHECK-LABEL: "LT;->aliased_in_loop(LT;I)V"
// CHECK:       ^bb1:
// CHECK-NEXT:    hgraph.field_get
// REMARK-DAG: the loop may overwrite the location
hgraph.method "LT;->aliased_in_loop(LT;I)V"(%this: !hgraph.ref, %other: !hgraph.ref, %i: i32) {
  hgraph.field_set %this, "LT;->x:I", %i
  hgraph.goto ^loop
^loop:
  %x = hgraph.field_get %this, "LT;->x:I"
  %n = hgraph.neg %x : i32
  hgraph.field_set %other, "LT;->x:I", %n
  hgraph.goto ^loop
}
