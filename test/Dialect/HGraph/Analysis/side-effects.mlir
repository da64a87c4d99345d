// RUN: dex-opt %s --hgraph-print-side-effects -o /dev/null | FileCheck %s

hgraph.class "LT;" {
  hgraph.field "count:I"
  hgraph.field volatile "flag:I"
}

// CHECK:      block 0: reads all; writes all; can trigger GC;
// CHECK-NEXT:   env: none
// CHECK-NEXT:   field_get: reads all; writes all;{{$}}
// CHECK-NEXT:   monitor_enter: reads all; writes all; can trigger GC;
// CHECK-NEXT: loop 1: reads byte[]; writes int; can trigger GC;
// CHECK-NEXT: block 1: reads byte[]; can trigger GC;
// CHECK-NEXT:   suspend_check: can trigger GC;
// CHECK-NEXT:   array_get: reads byte[];
// CHECK-NEXT: loop 2: writes int;
// CHECK-NEXT: block 2: writes int;
// CHECK-NEXT:   neg: none
// CHECK-NEXT:   field_set: writes int;
hgraph.method "LT;->f([B)V"(%this: !hgraph.ref, %a: !hgraph.ref) {
  %e = hgraph.env pc 0
  %i = hgraph.field_get %this, "LT;->flag:I"
  hgraph.monitor_enter %this at %e
  hgraph.goto ^outer
^outer:
  hgraph.suspend_check at %e
  %b = hgraph.array_get byte %a[%i]
  hgraph.goto ^inner
^inner:
  %n = hgraph.neg %b : i32
  hgraph.field_set %this, "LT;->count:I", %n
  hgraph.if eq %n, %i : i32 then ^inner else ^outer
}
