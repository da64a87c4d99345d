// RUN: dex-opt %s --hgraph-inline --hgraph-dce | FileCheck %s
// RUN: dex-opt %s --hgraph-inline --remarks-filter=inline -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK

hgraph.class "LT;" {
}
hgraph.class "LA;" {
  hgraph.declare static native "effect()V"
}

hgraph.method static "LA;->length([I)I"(%a: !hgraph.ref) {
  %e = hgraph.env pc 0 line 7 [v0 = %a : !hgraph.ref]
  hgraph.suspend_check at %e
  %n = hgraph.null_check %a at %e
  %length = hgraph.array_length %n
  hgraph.return %length : i32
}

hgraph.method static "LA;->wrapper([I)I"(%a: !hgraph.ref) {
  %e = hgraph.env pc 1 line 8
  hgraph.suspend_check at %e
  %r = hgraph.invoke static "LA;->length([I)I"(%a) at %e
  hgraph.return %r : i32
}

// The caller now holds code that is not safe against dead references.
// CHECK-LABEL: hgraph.method static "LT;->chain([I)I"(%arg0: !hgraph.ref) {
// CHECK-NEXT: %[[OUTER:.*]] = hgraph.env pc 2 line 9
// CHECK-NEXT: %[[MIDDLE:.*]] = hgraph.env pc 1 line 8 in "LA;->wrapper([I)I" from %[[OUTER]]
// CHECK-NEXT: %[[INNER:.*]] = hgraph.env pc 0 line 7 [v0 = %arg0 : !hgraph.ref] in "LA;->length([I)I" from %[[MIDDLE]]
// CHECK-NEXT: hgraph.null_check %arg0 at %[[INNER]]
// CHECK-NEXT: %[[N:.*]] = hgraph.array_length
// CHECK-NEXT: hgraph.return %[[N]]
hgraph.method static "LT;->chain([I)I"(%a: !hgraph.ref) dead_reference_safe {
  %e = hgraph.env pc 2 line 9
  %r = hgraph.invoke static "LA;->wrapper([I)I"(%a) at %e
  hgraph.return %r : i32
}

hgraph.method static "LA;->retry(Ljava/lang/Throwable;I)V"(%t: !hgraph.ref, %n: i32) {
  %zero = hgraph.constant 0 : i32
  %e = hgraph.env pc 3
  hgraph.goto ^loop
^loop:
  hgraph.suspend_check at %e
  hgraph.invoke static "LA;->effect()V"() at %e
  hgraph.try ^done catch ^handler
^done:
  hgraph.return
^handler:
  %exception = hgraph.caught
  hgraph.if eq %n, %zero : i32 then ^loop else ^give_up
^give_up:
  hgraph.throw %t at %e
  hgraph.unreachable
}

// The callee keeps its loop and handler. What it throws goes to the call's.
// CHECK-LABEL: hgraph.method static "LT;->guarded(Ljava/lang/Throwable;I)I"
// CHECK: hgraph.suspend_check
// CHECK-NEXT: hgraph.invoke static "LA;->effect()V"
// CHECK-NEXT: hgraph.try ^{{.*}} catch ^[[INNER:bb[0-9]+]]{{$}}
// CHECK: ^[[INNER]]:
// CHECK-NEXT: hgraph.caught
// CHECK: hgraph.throw %arg0
// CHECK-NEXT: hgraph.try ^{{.*}} catch ^[[OUTER:bb[0-9]+]]
// CHECK: ^[[OUTER]]:
// CHECK-NEXT: hgraph.caught
// CHECK-NEXT: hgraph.return %arg1
hgraph.method static "LT;->guarded(Ljava/lang/Throwable;I)I"(%t: !hgraph.ref, %n: i32) {
  %zero = hgraph.constant 0 : i32
  %e = hgraph.env pc 0
  hgraph.invoke static "LA;->retry(Ljava/lang/Throwable;I)V"(%t, %n) at %e
  hgraph.try ^next catch ^handler(%n : i32)
^next:
  hgraph.return %zero : i32
^handler(%p: i32):
  %exception = hgraph.caught
  hgraph.return %p : i32
}

hgraph.method static "LA;->irreducible(II)I"(%m: i32, %n: i32) {
  %one = hgraph.constant 1 : i32
  %e = hgraph.env pc 0
  hgraph.if eq %m, %one : i32 then ^first else ^second
^first:
  hgraph.invoke static "LA;->effect()V"() at %e
  hgraph.goto ^second
^second:
  hgraph.if eq %n, %one : i32 then ^first else ^exit
^exit:
  hgraph.return %n : i32
}

// The constant skips ^first on the way in, but not from within the loop.
// CHECK-LABEL: hgraph.method static "LT;->entersSideways(I)I"
// CHECK-NOT: irreducible(II)I"(
// CHECK: hgraph.invoke static "LA;->effect()V"
hgraph.method static "LT;->entersSideways(I)I"(%n: i32) {
  %zero = hgraph.constant 0 : i32
  %e = hgraph.env pc 0
  %r = hgraph.invoke static "LA;->irreducible(II)I"(%zero, %n) at %e
  hgraph.return %r : i32
}

hgraph.method "LA;->sides()I"(%this: !hgraph.ref) {
  %four = hgraph.constant 4 : i32
  hgraph.return %four : i32
}

hgraph.method static "LA;->ask(LA;)I"(%a: !hgraph.ref) {
  %e = hgraph.env pc 0
  %r = hgraph.invoke virtual "LA;->sides()I"(%a) at %e
  hgraph.return %r : i32
}

// Only the caller knows the receiver's class.
// CHECK-LABEL: hgraph.method static "LT;->exactArgument()I"
// CHECK: %[[FOUR:.*]] = hgraph.constant 4
// CHECK-NOT: hgraph.invoke
// CHECK: hgraph.return %[[FOUR]]
hgraph.method static "LT;->exactArgument()I"() {
  %e = hgraph.env pc 0
  %A = hgraph.load_class "LA;"
  %a = hgraph.new_instance %A at %e
  %r = hgraph.invoke static "LA;->ask(LA;)I"(%a) at %e
  hgraph.return %r : i32
}

// CHECK-LABEL: hgraph.method static "LT;->recursive()V"
// CHECK: %[[INNER:.*]] = hgraph.env pc 0 in "LT;->recursive()V"
// CHECK-NEXT: hgraph.invoke static "LT;->recursive()V"() at %[[INNER]]
// CHECK-NEXT: hgraph.return
hgraph.method static "LT;->recursive()V"() {
  %e = hgraph.env pc 0
  hgraph.invoke static "LT;->recursive()V"() at %e
  hgraph.return
}

hgraph.method static "LA;->raise(Ljava/lang/Throwable;)V"(%t: !hgraph.ref) {
  %e = hgraph.env pc 0
  hgraph.throw %t at %e
  hgraph.unreachable
}

// CHECK-LABEL: hgraph.method static "LT;->neverReturns(Ljava/lang/Throwable;)V"
// CHECK: hgraph.invoke static "LA;->raise
// CHECK-NEXT: hgraph.unreachable
hgraph.method static "LT;->neverReturns(Ljava/lang/Throwable;)V"(%t: !hgraph.ref) {
  %e = hgraph.env pc 0
  hgraph.invoke static "LA;->raise(Ljava/lang/Throwable;)V"(%t) at %e
  hgraph.return
}

// CHECK-LABEL: hgraph.method static "LT;->keepsDebuggable([I)I"
// CHECK: hgraph.invoke static "LA;->length([I)I"
hgraph.method static "LT;->keepsDebuggable([I)I"(%a: !hgraph.ref) debuggable {
  %e = hgraph.env pc 0
  %r = hgraph.invoke static "LA;->length([I)I"(%a) at %e
  hgraph.return %r : i32
}

// REMARK-DAG: LA;->effect()V not inlined: the callee's code is not available
// REMARK-DAG: LA;->sides()I not inlined: the target is not known
// REMARK-DAG: LT;->recursive()V not inlined: the call is recursive
// REMARK-DAG: LA;->raise(Ljava/lang/Throwable;)V not inlined: the callee never returns
// REMARK-DAG: LA;->length([I)I not inlined: the caller is debuggable
