// RUN: dex-opt %s --hgraph-sharpening | FileCheck %s

hgraph.class public interface abstract "LI;" {
  hgraph.declare public abstract "run()V"
}
hgraph.class "LA;" implements "LI;" {
  hgraph.declare static "<clinit>()V"
  hgraph.declare public "run()V"
  hgraph.declare final "last()V"
}
hgraph.class "LB;" extends "LA;" {
  hgraph.declare public "run()V"
}

// CHECK-LABEL: "LT;->calls(LA;LI;)V"
// CHECK: hgraph.invoke direct "LA;->last()V"
// CHECK: hgraph.invoke direct "LB;->run()V"
// CHECK: hgraph.invoke virtual "LA;->run()V"(%arg0)
// CHECK: hgraph.invoke virtual "LA;->run()V"(%arg0)
// CHECK: hgraph.invoke interface "LI;->run()V"(%arg1)
hgraph.method static "LT;->calls(LA;LI;)V"(%a: !hgraph.ref, %i: !hgraph.ref) {
  %e = hgraph.env pc 0
  %B = hgraph.load_class "LB;"
  %b = hgraph.new_instance %B at %e
  hgraph.invoke virtual "LA;->last()V"(%a) at %e
  hgraph.invoke interface "LI;->run()V"(%b) at %e
  hgraph.invoke interface "LI;->run()V"(%a) at %e
  hgraph.invoke virtual "LA;->run()V"(%a) at %e
  hgraph.invoke interface "LI;->run()V"(%i) at %e
  hgraph.return
}

// The call must throw, since a String is no I.
// CHECK-LABEL: "LT;->keepsMismatch()V"
// CHECK: hgraph.invoke interface
hgraph.method static "LT;->keepsMismatch()V"() {
  %e = hgraph.env pc 0
  %s = hgraph.load_string "text"
  hgraph.invoke interface "LI;->run()V"(%s) at %e
  hgraph.return
}

// CHECK-LABEL: "LT;->dominated()V"
// CHECK: hgraph.clinit_check
// CHECK-NOT: hgraph.clinit_check
// CHECK: hgraph.caught
// CHECK-NEXT: hgraph.clinit_check
hgraph.method static "LT;->dominated()V"() {
  %e = hgraph.env pc 0
  %A = hgraph.load_class "LA;"
  %first = hgraph.clinit_check %A at %e
  hgraph.try ^next catch ^handler
^next:
  %second = hgraph.clinit_check %A at %e
  hgraph.return
^handler:
  %exception = hgraph.caught
  %third = hgraph.clinit_check %A at %e
  hgraph.return
}

// CHECK-LABEL: hgraph.method static "LA;->own()V"
// CHECK-NOT: hgraph.clinit_check
hgraph.method static "LA;->own()V"() {
  %e = hgraph.env pc 0
  %A = hgraph.load_class "LA;"
  %c = hgraph.clinit_check %A at %e
  hgraph.return
}

// The instance may have escaped from an initializer that then failed.
// CHECK-LABEL: hgraph.method "LA;->keepsInInstanceMethod()V"
// CHECK: hgraph.clinit_check
hgraph.method "LA;->keepsInInstanceMethod()V"(%this: !hgraph.ref) {
  %e = hgraph.env pc 0
  %A = hgraph.load_class "LA;"
  %c = hgraph.clinit_check %A at %e
  hgraph.return
}
