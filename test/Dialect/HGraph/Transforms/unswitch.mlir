// RUN: dex-opt %s --hgraph-unswitch | FileCheck %s

// CHECK-LABEL: "LT;->invariant(
// CHECK: hgraph.if lt %arg1
// CHECK: hgraph.suspend_check
// CHECK-NOT: hgraph.if lt
// CHECK: hgraph.array_set
// CHECK: hgraph.suspend_check
// CHECK-NOT: {{hgraph.if lt|hgraph.array_set}}
hgraph.method static "LT;->invariant([II)V"(%a: !hgraph.ref, %n: i32) heat 3 {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  %e = hgraph.env pc 0
  hgraph.goto ^loop(%zero : i32)
^loop(%i: i32):
  hgraph.suspend_check at %e
  hgraph.if ne %i, %n : i32 then ^body else ^exit
^body:
  hgraph.if lt %n, %one : i32 then ^set else ^latch
^set:
  hgraph.array_set int %a[%i], %one
  hgraph.goto ^latch
^latch:
  %next = hgraph.add %i, %one : i32
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}

// CHECK-LABEL: "LT;->varies(
// CHECK: hgraph.suspend_check
// CHECK-NOT: hgraph.suspend_check
hgraph.method static "LT;->varies([II)V"(%a: !hgraph.ref, %n: i32) heat 3 {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  %e = hgraph.env pc 0
  hgraph.goto ^loop(%zero : i32)
^loop(%i: i32):
  hgraph.suspend_check at %e
  hgraph.if ne %i, %n : i32 then ^body else ^exit
^body:
  hgraph.if lt %i, %one : i32 then ^set else ^latch
^set:
  hgraph.array_set int %a[%i], %one
  hgraph.goto ^latch
^latch:
  %next = hgraph.add %i, %one : i32
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}

// CHECK-LABEL: "LT;->seldomCalled(
// CHECK: hgraph.suspend_check
// CHECK-NOT: hgraph.suspend_check
hgraph.method static "LT;->seldomCalled([II)V"(%a: !hgraph.ref, %n: i32) {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  %e = hgraph.env pc 0
  hgraph.goto ^loop(%zero : i32)
^loop(%i: i32):
  hgraph.suspend_check at %e
  hgraph.if ne %i, %n : i32 then ^body else ^exit
^body:
  hgraph.if lt %n, %one : i32 then ^set else ^latch
^set:
  hgraph.array_set int %a[%i], %one
  hgraph.goto ^latch
^latch:
  %next = hgraph.add %i, %one : i32
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}
