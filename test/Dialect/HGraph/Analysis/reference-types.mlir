// RUN: dex-opt %s --mlir-disable-threading --hgraph-print-reference-types -o /dev/null | FileCheck %s

hgraph.class interface abstract "LI;" {
}
hgraph.class "LA;" {
  hgraph.field "items:[LI;"
}
hgraph.class "LB;" extends "LA;" {
}
hgraph.class final "LC;" extends "LA;" {
}

// CHECK-LABEL: reference types of LA;->declared
// CHECK-NEXT: %this: non-null LA;
// CHECK-NEXT: %arg0: exact LC;
// CHECK-NEXT: %arg1: unknown
// CHECK-NEXT: %arg2: unknown
// CHECK-NEXT: %arg3: [LB;
// CHECK-NEXT: %0: [Ljava/lang/Object;
// CHECK-NEXT: %1: LB;
hgraph.method "LA;->declared(LC;LI;LAbsent;[LB;I)V"(
    %this: !hgraph.ref, %c: !hgraph.ref, %i: !hgraph.ref, %absent: !hgraph.ref,
    %bs: !hgraph.ref, %n: i32) {
  %items = hgraph.field_get %this, "LA;->items:[LI;"
  %b = hgraph.array_get ref %bs[%n]
  hgraph.return
}

// The loop is entered at both blocks, and swaps two of its phis.
// CHECK-LABEL: reference types of LT;->cycles
// CHECK: %3: null
// CHECK-NEXT: %4: non-null exact LB;
// CHECK-NEXT: %5: LA;
// CHECK-NEXT: %6: LA;
hgraph.method static "LT;->cycles(LC;I)V"(%c: !hgraph.ref, %n: i32) {
  %e = hgraph.env pc 0
  %B = hgraph.load_class "LB;"
  %b = hgraph.new_instance %B at %e
  %null = hgraph.constant null
  hgraph.switch %n [0: ^first] else ^second
^first:
  hgraph.goto ^one(%b, %b, %c : !hgraph.ref, !hgraph.ref, !hgraph.ref)
^one(%same: !hgraph.ref, %p: !hgraph.ref, %q: !hgraph.ref):
  hgraph.goto ^two(%same, %q, %p : !hgraph.ref, !hgraph.ref, !hgraph.ref)
^second:
  hgraph.goto ^two(%b, %null, %null : !hgraph.ref, !hgraph.ref, !hgraph.ref)
^two(%again: !hgraph.ref, %r: !hgraph.ref, %s: !hgraph.ref):
  hgraph.goto ^one(%again, %r, %s : !hgraph.ref, !hgraph.ref, !hgraph.ref)
}

// CHECK-LABEL: reference types of LT;->tested
// CHECK: %arg0 at hgraph.return in ^bb1: non-null LB;
// CHECK-NOT: %arg0 at
hgraph.method static "LT;->tested(LA;)LA;"(%a: !hgraph.ref) {
  %zero = hgraph.constant 0 : i32
  %B = hgraph.load_class "LB;"
  %t = hgraph.instance_of %a, %B
  hgraph.if ne %t, %zero : i32 then ^yes else ^no
^yes:
  hgraph.return %a : !hgraph.ref
^no:
  hgraph.return %a : !hgraph.ref
}
