// RUN: dex-opt %s --hgraph-simplify --hgraph-dce | FileCheck %s

hgraph.class interface abstract "LI;" {
}
hgraph.class "LA;" {
  hgraph.field "x:I"
}
hgraph.class "LB;" extends "LA;" implements "LI;" {
}
hgraph.class "LC;" {
  hgraph.field static final "LIMIT:I" = 100
  hgraph.field static "count:I" = 5
}
hgraph.class "LLate;" {
  hgraph.field static final "LIMIT:I"
  hgraph.declare static "<clinit>()V"
}

// CHECK-LABEL: "LT;->tested(Ljava/lang/Object;)I"
// CHECK: hgraph.instance_of
// CHECK-NOT: check
// CHECK: hgraph.field_get %arg0
hgraph.method static "LT;->tested(Ljava/lang/Object;)I"(%o: !hgraph.ref) {
  %zero = hgraph.constant 0 : i32
  %A = hgraph.load_class "LA;"
  %B = hgraph.load_class "LB;"
  %e = hgraph.env pc 0
  %t = hgraph.instance_of %o, %B
  hgraph.if eq %t, %zero : i32 then ^no else ^yes
^yes:
  %a = hgraph.check_cast %o, %A at %e
  %n = hgraph.null_check %a at %e
  %x = hgraph.field_get %n, "LA;->x:I"
  hgraph.return %x : i32
^no:
  hgraph.return %zero : i32
}

// The handler runs if the first check fails, so it must check again.
// CHECK-LABEL: "LT;->guarded(LA;)I"
// CHECK: %[[N:.*]] = hgraph.null_check
// CHECK-NEXT: hgraph.try
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: hgraph.field_get %[[N]]
// CHECK: hgraph.caught
// CHECK-NEXT: hgraph.null_check
hgraph.method static "LT;->guarded(LA;)I"(%o: !hgraph.ref) {
  %e = hgraph.env pc 0
  %first = hgraph.null_check %o at %e
  hgraph.try ^next catch ^handler
^next:
  %second = hgraph.null_check %o at %e
  hgraph.try ^last catch ^handler
^last:
  %x = hgraph.field_get %second, "LA;->x:I"
  hgraph.return %x : i32
^handler:
  %exception = hgraph.caught
  %third = hgraph.null_check %o at %e
  %y = hgraph.field_get %third, "LA;->x:I"
  hgraph.return %y : i32
}

// CHECK-LABEL: "LT;->lazy(LA;)LA;"
// CHECK-NOT: hgraph.null_check
hgraph.method static "LT;->lazy(LA;)LA;"(%o: !hgraph.ref) {
  %null = hgraph.constant null
  %e = hgraph.env pc 0
  hgraph.if eq %o, %null : !hgraph.ref then ^make else ^have
^make:
  %A = hgraph.load_class "LA;"
  %new = hgraph.new_instance %A at %e
  hgraph.goto ^merge(%new : !hgraph.ref)
^have:
  hgraph.goto ^merge(%o : !hgraph.ref)
^merge(%p: !hgraph.ref):
  %n = hgraph.null_check %p at %e
  hgraph.return %n : !hgraph.ref
}

// A B is an A unless it is null, and never a C.
// CHECK-LABEL: "LT;->instanceOf(LB;)I"
// CHECK-NOT: hgraph.instance_of
// CHECK: %[[R:.*]] = hgraph.select ne %arg0
// CHECK-NEXT: hgraph.return %[[R]]
hgraph.method static "LT;->instanceOf(LB;)I"(%o: !hgraph.ref) {
  %A = hgraph.load_class "LA;"
  %C = hgraph.load_class "LC;"
  %a = hgraph.instance_of %o, %A
  %c = hgraph.instance_of %o, %C
  %r = hgraph.add %a, %c : i32
  hgraph.return %r : i32
}

// A subclass of C may implement I, and a declared I may be anything.
// CHECK-LABEL: "LT;->keepsInterfaces(LC;LI;)I"
// CHECK: hgraph.check_cast
// CHECK: hgraph.instance_of
hgraph.method static "LT;->keepsInterfaces(LC;LI;)I"(%c: !hgraph.ref, %i: !hgraph.ref) {
  %I = hgraph.load_class "LI;"
  %e = hgraph.env pc 0
  %cast = hgraph.check_cast %i, %I at %e
  %r = hgraph.instance_of %c, %I
  hgraph.return %r : i32
}

// Only the last store can fail: the A[] may be a B[].
// CHECK-LABEL: "LT;->stores([LA;LA;I)I"
// CHECK: hgraph.new_array
// CHECK-NEXT: hgraph.store_check %arg0, %arg1
// CHECK-NEXT: hgraph.return %arg2
hgraph.method static "LT;->stores([LA;LA;I)I"(%old: !hgraph.ref, %a: !hgraph.ref, %n: i32) {
  %null = hgraph.constant null
  %As = hgraph.load_class "[LA;"
  %e = hgraph.env pc 0
  %new = hgraph.new_array %As, %n at %e
  hgraph.store_check %new, %a at %e
  hgraph.store_check %old, %null at %e
  %own = hgraph.array_get ref %old[%n]
  hgraph.store_check %old, %own at %e
  hgraph.store_check %old, %a at %e
  %length = hgraph.array_length %new
  hgraph.return %length : i32
}

// CHECK-LABEL: "LT;->classOf(Ljava/lang/String;LA;)Ljava/lang/Object;"
// CHECK-NEXT: hgraph.load_class "Ljava/lang/String;"
// CHECK-NEXT: hgraph.class_of %arg1
hgraph.method static "LT;->classOf(Ljava/lang/String;LA;)Ljava/lang/Object;"(%s: !hgraph.ref, %a: !hgraph.ref) {
  %exact = hgraph.class_of %s
  %open = hgraph.class_of %a
  hgraph.keep_alive %exact
  hgraph.return %open : !hgraph.ref
}

// CHECK-LABEL: "LT;->statics()I"
// CHECK: hgraph.constant 100
// CHECK-NOT: "LC;->LIMIT:I"
// CHECK: "LC;->count:I"
// CHECK: "LLate;->LIMIT:I"
hgraph.method static "LT;->statics()I"() {
  %C = hgraph.load_class "LC;"
  %Late = hgraph.load_class "LLate;"
  %a = hgraph.field_get %C, "LC;->LIMIT:I"
  %b = hgraph.field_get %C, "LC;->count:I"
  %c = hgraph.field_get %Late, "LLate;->LIMIT:I"
  %s = hgraph.add %a, %b : i32
  %r = hgraph.add %s, %c : i32
  hgraph.return %r : i32
}
