// RUN: dex-opt %s --hgraph-prepare-for-allocation | FileCheck %s

// CHECK-LABEL: "LT;->checks([II)I"
// CHECK-SAME:  lowered
// CHECK-NEXT:    hgraph.env pc 2 [v1 = %arg0 : !hgraph.ref]
// CHECK-NEXT:    hgraph.null_check %arg0
// CHECK-NEXT:    %[[N:.*]] = hgraph.array_length %arg0
// CHECK-NEXT:    hgraph.bounds_check %arg1, %[[N]]
// CHECK-NEXT:    hgraph.array_get int %arg0[%arg1]
hgraph.method static "LT;->checks([II)I"(%a: !hgraph.ref, %i: i32) {
  %one = hgraph.constant 1 : i32
  %j = hgraph.add %i, %one : i32
  %e = hgraph.env pc 2 [v0 = %j : i32, v1 = %a : !hgraph.ref]
  %array = hgraph.null_check %a at %e
  %n = hgraph.array_length %array
  %index = hgraph.bounds_check %i, %n at %e
  %x = hgraph.array_get int %array[%index]
  hgraph.return %x : i32
}

// CHECK-LABEL: "LT;->debuggable(I)V"
// CHECK-NEXT:    %[[J:.*]] = hgraph.neg
// CHECK-NEXT:    hgraph.env pc 2 [v0 = %[[J]] : i32]
hgraph.method static "LT;->debuggable(I)V"(%i: i32) debuggable {
  %j = hgraph.neg %i : i32
  %e = hgraph.env pc 2 [v0 = %j : i32]
  hgraph.suspend_check at %e
  hgraph.return
}

// The string leaves the loop, and the step follows the store.
// CHECK-LABEL: "LT;->fill([Ljava/lang/String;I)V"
// CHECK:         hgraph.load_string
// CHECK:       ^bb1(%[[I:.*]]: i32):
// CHECK-NEXT:    hgraph.array_set
// CHECK-NEXT:    hgraph.add %[[I]]
hgraph.method static "LT;->fill([Ljava/lang/String;I)V"(%a: !hgraph.ref, %first: i32) {
  %one = hgraph.constant 1 : i32
  hgraph.goto ^loop(%first : i32)
^loop(%i: i32):
  %next = hgraph.add %i, %one : i32
  %text = hgraph.load_string "text"
  hgraph.array_set ref %a[%i], %text
  hgraph.goto ^loop(%next : i32)
}
