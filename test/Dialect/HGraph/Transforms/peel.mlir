// RUN: dex-opt %s --hgraph-peel --hgraph-simplify | FileCheck %s

// CHECK-LABEL: "LT;->invariant(
// The loop itself comes first, and has lost its check.
// CHECK: hgraph.suspend_check
// CHECK-NOT: hgraph.null_check
// CHECK: hgraph.array_set
// CHECK: hgraph.null_check
// CHECK: hgraph.array_set
hgraph.method static "LT;->invariant([II)V"(%a: !hgraph.ref, %n: i32) heat 3 {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  %e = hgraph.env pc 0
  hgraph.goto ^loop(%zero : i32)
^loop(%i: i32):
  hgraph.suspend_check at %e
  hgraph.if ne %i, %n : i32 then ^body else ^exit
^body:
  %c = hgraph.null_check %a at %e
  hgraph.array_set int %c[%i], %i
  %next = hgraph.add %i, %one : i32
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}

// CHECK-LABEL: "LT;->varies(
// CHECK: hgraph.bounds_check
// CHECK-NOT: hgraph.bounds_check
hgraph.method static "LT;->varies([II)V"(%a: !hgraph.ref, %n: i32) heat 3 {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  %e = hgraph.env pc 0
  hgraph.goto ^loop(%zero : i32)
^loop(%i: i32):
  hgraph.suspend_check at %e
  hgraph.if ne %i, %n : i32 then ^body else ^exit
^body:
  %j = hgraph.bounds_check %i, %n at %e
  hgraph.array_set int %a[%j], %i
  %next = hgraph.add %i, %one : i32
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}

// CHECK-LABEL: "LT;->calls(
// CHECK: hgraph.invoke
// CHECK-NOT: hgraph.invoke
hgraph.method static "LT;->calls([II)V"(%a: !hgraph.ref, %n: i32) heat 3 {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  %e = hgraph.env pc 0
  hgraph.goto ^loop(%zero : i32)
^loop(%i: i32):
  hgraph.suspend_check at %e
  hgraph.if ne %i, %n : i32 then ^body else ^exit
^body:
  %c = hgraph.null_check %a at %e
  hgraph.invoke static "LT;->f([I)V"(%c) at %e
  %next = hgraph.add %i, %one : i32
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}
