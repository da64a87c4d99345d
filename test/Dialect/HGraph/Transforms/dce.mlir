// RUN: dex-opt %s --hgraph-dce | FileCheck %s

hgraph.class "LA;" {
  hgraph.field "plain:LA;"
  hgraph.field volatile "shared:I"
}

// CHECK-LABEL: "LT;->keepsEffects(LA;)V"
// CHECK-NEXT: hgraph.env
// CHECK-NEXT: hgraph.null_check
// CHECK-NEXT: hgraph.field_get {{.*}}shared
// CHECK-NEXT: hgraph.return
hgraph.method static "LT;->keepsEffects(LA;)V"(%a: !hgraph.ref) {
  %e = hgraph.env pc 0
  %n = hgraph.null_check %a at %e
  %p = hgraph.field_get %n, "LA;->plain:LA;"
  %s = hgraph.field_get %n, "LA;->shared:I"
  %t = hgraph.add %s, %s : i32
  hgraph.return
}

// CHECK-LABEL: "LT;->environment(LA;I)V"
// CHECK-NEXT: %[[P:.*]] = hgraph.field_get
// CHECK-NEXT: hgraph.env pc 0 [v0 = %[[P]] : !hgraph.ref]
hgraph.method static "LT;->environment(LA;I)V"(%a: !hgraph.ref, %x: i32) {
  %p = hgraph.field_get %a, "LA;->plain:LA;"
  %t = hgraph.add %x, %x : i32
  %e = hgraph.env pc 0 [v0 = %p : !hgraph.ref, v1 = %t : i32]
  hgraph.suspend_check at %e
  hgraph.return
}

// CHECK-LABEL: "LT;->safe(LA;)V"
// CHECK-NEXT: hgraph.env pc 0{{$}}
hgraph.method static "LT;->safe(LA;)V"(%a: !hgraph.ref) dead_reference_safe {
  %p = hgraph.field_get %a, "LA;->plain:LA;"
  %e = hgraph.env pc 0 [v0 = %p : !hgraph.ref]
  hgraph.suspend_check at %e
  hgraph.return
}

// CHECK-LABEL: "LT;->debuggable(I)V"
// CHECK-NEXT: %[[T:.*]] = hgraph.add
// CHECK-NEXT: hgraph.env pc 0 [v1 = %[[T]] : i32]
hgraph.method static "LT;->debuggable(I)V"(%x: i32) debuggable {
  %t = hgraph.add %x, %x : i32
  %e = hgraph.env pc 0 [v1 = %t : i32]
  hgraph.suspend_check at %e
  hgraph.return
}

// The cycle goes, but a loop that never ends stays.
// CHECK-LABEL: "LT;->cycle(I)V"
// CHECK-NEXT: hgraph.goto ^bb1{{$}}
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: hgraph.goto ^bb1{{$}}
hgraph.method static "LT;->cycle(I)V"(%x: i32) {
  hgraph.goto ^loop(%x : i32)
^loop(%p: i32):
  %q = hgraph.mul %p, %x : i32
  hgraph.goto ^loop(%q : i32)
}

// CHECK-LABEL: "LT;->constantBranches(II)I"
// CHECK-NEXT: hgraph.return %arg1
hgraph.method static "LT;->constantBranches(II)I"(%x: i32, %y: i32) {
  %two = hgraph.constant 2 : i32
  hgraph.if ule %two, %two : i32 then ^a else ^dead
^dead:
  hgraph.if eq %x, %y : i32 then ^dead else ^b
^a:
  hgraph.goto ^merge(%two : i32)
^b:
  hgraph.goto ^merge(%x : i32)
^merge(%p: i32):
  hgraph.switch %p [1: ^other, 2: ^case] else ^other
^case:
  hgraph.return %y : i32
^other:
  hgraph.return %x : i32
}

// CHECK-LABEL: "LT;->emptyArms(II)V"
// CHECK-NEXT: hgraph.return
hgraph.method static "LT;->emptyArms(II)V"(%x: i32, %y: i32) {
  %s = hgraph.add %x, %y : i32
  hgraph.if lt %s, %y : i32 then ^a else ^b
^a:
  hgraph.goto ^merge
^b:
  hgraph.goto ^merge
^merge:
  hgraph.return
}

// CHECK-LABEL: "LT;->phiOfConstants(II)I"
// CHECK-NEXT: hgraph.if lt %arg0, %arg1 : i32 then ^bb1 else ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: hgraph.return %arg0
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: hgraph.return %arg1
hgraph.method static "LT;->phiOfConstants(II)I"(%x: i32, %y: i32) {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  hgraph.if lt %x, %y : i32 then ^a else ^b
^a:
  hgraph.goto ^merge(%one : i32)
^b:
  hgraph.goto ^merge(%zero : i32)
^merge(%p: i32):
  hgraph.if ne %p, %zero : i32 then ^yes else ^no
^yes:
  hgraph.return %x : i32
^no:
  hgraph.return %y : i32
}

// The way in that knows its value skips the test, and takes the value along.
// CHECK-LABEL: "LT;->usedBeyond(II)I"
// CHECK: %[[FIVE:.*]] = hgraph.constant 5
// CHECK: hgraph.goto ^[[YES:bb[0-9]+]](%[[FIVE]] : i32)
// CHECK: hgraph.if gt %arg0,
// CHECK: hgraph.goto ^[[YES]](%arg0 : i32)
// CHECK-NEXT: ^[[YES]](%[[P:.*]]: i32):
// CHECK-NEXT: hgraph.return %[[P]]
hgraph.method static "LT;->usedBeyond(II)I"(%x: i32, %y: i32) {
  %zero = hgraph.constant 0 : i32
  %five = hgraph.constant 5 : i32
  hgraph.if lt %x, %y : i32 then ^a else ^b
^a:
  hgraph.goto ^merge(%five : i32)
^b:
  hgraph.goto ^merge(%x : i32)
^merge(%p: i32):
  hgraph.if gt %p, %zero : i32 then ^yes else ^no
^yes:
  hgraph.return %p : i32
^no:
  hgraph.return %y : i32
}

// CHECK-LABEL: "LT;->emptyLoop(I)V"
// CHECK-NEXT: hgraph.return
hgraph.method static "LT;->emptyLoop(I)V"(%n: i32) {
  %one = hgraph.constant 1 : i32
  hgraph.goto ^loop(%one : i32)
^loop(%i: i32):
  hgraph.if ge %i, %n : i32 then ^exit else ^body
^body:
  %next = hgraph.add %i, %one : i32
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}

// i <= n holds for ever if n is the largest int.
// CHECK-LABEL: "LT;->keepsEndlessLoop(I)V"
// CHECK: hgraph.if
// CHECK: hgraph.add
hgraph.method static "LT;->keepsEndlessLoop(I)V"(%n: i32) {
  %one = hgraph.constant 1 : i32
  hgraph.goto ^loop(%one : i32)
^loop(%i: i32):
  hgraph.if gt %i, %n : i32 then ^exit else ^body
^body:
  %next = hgraph.add %i, %one : i32
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}

// The rethrow becomes a jump. The parameter may be null, so its throw stays.
// CHECK-LABEL: "LT;->localThrow(Ljava/lang/Throwable;)Ljava/lang/Object;"
// CHECK: hgraph.throw %arg0
// CHECK: %[[E:.*]] = hgraph.caught
// CHECK-NEXT: hgraph.return %[[E]]
// CHECK-NOT: hgraph.caught
hgraph.method static "LT;->localThrow(Ljava/lang/Throwable;)Ljava/lang/Object;"(%t: !hgraph.ref) {
  %e = hgraph.env pc 0
  hgraph.throw %t at %e
  hgraph.try ^never catch ^inner
^never:
  hgraph.unreachable
^inner:
  %first = hgraph.caught
  hgraph.throw %first at %e
  hgraph.try ^nor catch ^outer
^nor:
  hgraph.unreachable
^outer:
  %second = hgraph.caught
  hgraph.return %second : !hgraph.ref
}
