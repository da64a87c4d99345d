// RUN: dex-opt %s --hgraph-thin-suspend-checks | FileCheck %s

// CHECK-LABEL: "LT;->steps(
// CHECK-NOT: hgraph.suspend_check
hgraph.method static "LT;->steps([II)V"(%a: !hgraph.ref, %n: i32) {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  %e = hgraph.env pc 0
  hgraph.goto ^loop(%zero : i32)
^loop(%i: i32):
  hgraph.suspend_check at %e
  hgraph.if ne %i, %n : i32 then ^body else ^exit
^body:
  hgraph.array_set int %a[%i], %n
  %next = hgraph.add %i, %one : i32
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}

// CHECK-LABEL: "LT;->spins(
// CHECK: hgraph.suspend_check
hgraph.method static "LT;->spins([II)V"(%a: !hgraph.ref, %n: i32) {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  %e = hgraph.env pc 0
  hgraph.goto ^loop(%zero : i32)
^loop(%i: i32):
  hgraph.suspend_check at %e
  hgraph.if ne %i, %n : i32 then ^body else ^exit
^body:
  hgraph.array_set int %a[%zero], %i
  %next = hgraph.add %i, %one : i32
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}

// CHECK-LABEL: "LT;->unknownStep(
// CHECK: hgraph.suspend_check
hgraph.method static "LT;->unknownStep([II)V"(%a: !hgraph.ref, %n: i32) {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  %e = hgraph.env pc 0
  hgraph.goto ^loop(%zero : i32)
^loop(%i: i32):
  hgraph.suspend_check at %e
  hgraph.if ne %i, %n : i32 then ^body else ^exit
^body:
  hgraph.array_set int %a[%i], %n
  %next = hgraph.add %i, %n : i32
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}

// CHECK-LABEL: "LT;->calls(
// CHECK: hgraph.suspend_check
hgraph.method static "LT;->calls([II)V"(%a: !hgraph.ref, %n: i32) {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  %e = hgraph.env pc 0
  hgraph.goto ^loop(%zero : i32)
^loop(%i: i32):
  hgraph.suspend_check at %e
  hgraph.if ne %i, %n : i32 then ^body else ^exit
^body:
  hgraph.array_set int %a[%i], %n
  hgraph.invoke static "LT;->f()V"() at %e
  %next = hgraph.add %i, %one : i32
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}

// The loop around it has no other check.
// CHECK-LABEL: "LT;->reliedOn(
// CHECK: hgraph.suspend_check
hgraph.method static "LT;->reliedOn([II)V"(%a: !hgraph.ref, %n: i32) {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  %e = hgraph.env pc 0
  hgraph.goto ^outer
^outer:
  hgraph.goto ^loop(%zero : i32)
^loop(%i: i32):
  hgraph.suspend_check at %e
  hgraph.if lt %i, %n : i32 then ^body else ^outer
^body:
  hgraph.array_set int %a[%i], %n
  %next = hgraph.add %i, %one : i32
  hgraph.goto ^loop(%next : i32)
}
