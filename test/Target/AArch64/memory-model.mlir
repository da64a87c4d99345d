// An emulator on x86-64 orders more than ARM64 does, so only these sequences show that the order
// is kept.

// RUN: dex-translate --hgraph-to-asm --target=aarch64 -O0 %s -o - \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LOOP
// RUN: dex-translate --hgraph-to-asm --target=aarch64 --mcpu=neoverse-n1 -O0 %s -o - \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LSE

hgraph.class "LT;" {
  hgraph.field final "x:I"
  hgraph.field "next:LT;"
  hgraph.field volatile "i:I"
  hgraph.field volatile "b:B"
  hgraph.field volatile "d:D"
  hgraph.field volatile "o:LT;"
}

// CHECK-LABEL: T.volatileLoads{{.*}}:
// CHECK:      add x16, x0, #
// CHECK-NEXT: ldarb [[B:w[0-9]+]], [x16] // safepoint
// CHECK-NEXT: sxtb [[B]], [[B]]
// CHECK-NEXT: add x16, x0, #
// CHECK-NEXT: ldar x17, [x16]
// CHECK-NEXT: fmov d0, x17
hgraph.method static "LT;->volatileLoads(LT;)D"(%t: !hgraph.ref) {
  %e = hgraph.env pc 0
  %o = hgraph.null_check %t at %e
  %b = hgraph.field_get %o, "LT;->b:B"
  %d = hgraph.field_get %o, "LT;->d:D"
  hgraph.return %d : f64
}

// CHECK-LABEL: T.volatileStores{{.*}}:
// CHECK:      stlr wzr, [x16]
// CHECK:      stlrb w1, [x16]
// CHECK-NEXT: fmov x17, d0
// CHECK:      stlr x17, [x16]
// CHECK:      stlr w0, [x16]
// CHECK-NEXT: lsr w15, w0, #9
// CHECK-NEXT: mov w17, #1
// CHECK-NEXT: adrp x16, dexrt_cards
// CHECK-NEXT: strb w17, [x16, x15]
hgraph.method static "LT;->volatileStores(LT;ID)V"(%t: !hgraph.ref, %i: i32, %d: f64) {
  %zero = hgraph.constant 0 : i32
  hgraph.field_set %t, "LT;->i:I", %zero
  hgraph.field_set %t, "LT;->b:B", %i
  hgraph.field_set %t, "LT;->d:D", %d
  hgraph.field_set %t, "LT;->o:LT;", %t
  hgraph.return
}

// CHECK-LABEL: T.unsafe{{.*}}:
// CHECK:      add x16, x0, x1
// CHECK-NEXT: ldarh [[C:w[0-9]+]], [x16]
// CHECK-NEXT: dmb ishld
// CHECK-NEXT: add x16, x0, x1
// CHECK-NEXT: stlrh [[C]], [x16]
// CHECK-NEXT: dmb ish{{$}}
// CHECK-NEXT: strh [[C]], [x0, x1]
// CHECK-NEXT: dmb ish{{$}}
hgraph.method static "LT;->unsafe(LT;J)V"(%t: !hgraph.ref, %at: i64) {
  %c = hgraph.unsafe_get acquire char %t[%at]
  hgraph.fence acquire
  hgraph.unsafe_set release char %t[%at], %c
  hgraph.fence release
  hgraph.unsafe_set plain char %t[%at], %c
  hgraph.fence volatile
  hgraph.return
}

// CHECK-LABEL: T.compareAndSet{{.*}}:
// CHECK:      add x16, x0, x1
// LOOP-NEXT: [[AGAIN:.L.*]]:
// LOOP-NEXT:  ldaxr x17, [x16]
// LOOP-NEXT:  cmp x17, x2
// LOOP-NEXT:  b.ne [[DONE:.L.*]]
// LOOP-NEXT:  stlxr w17, x3, [x16]
// LOOP-NEXT:  cbnz w17, [[AGAIN]]
// LOOP-NEXT: [[DONE]]:
// LSE-NEXT:   mov x17, x2
// LSE-NEXT:   casal x17, x3, [x16]
// LSE-NEXT:   cmp x17, x2
// CHECK-NEXT: cset w0, eq
hgraph.method static "LT;->compareAndSet(LT;JJJ)I"(%t: !hgraph.ref, %at: i64, %old: i64, %new: i64) {
  %done = hgraph.compare_and_set %t[%at], %old, %new : i64
  hgraph.return %done : i32
}

// CHECK-LABEL: T.getAndAdd{{.*}}:
// LOOP:      ldaxr w17, [x16]
// LOOP-NEXT: add w17, w17, w2
// LOOP-NEXT: stlxr w15, w17, [x16]
// LOOP-NEXT: cbnz w15,
// LOOP-NEXT: sub w0, w17, w2
// LSE:       ldaddal w2, w0, [x16]
hgraph.method static "LT;->getAndAdd(LT;JI)I"(%t: !hgraph.ref, %at: i64, %i: i32) {
  %old = hgraph.get_and_add %t[%at], %i : i32
  hgraph.return %old : i32
}

// CHECK-LABEL: T.getAndSet{{.*}}:
// LOOP:      ldaxr w17, [x16]
// LOOP-NEXT: stlxr w15, w2, [x16]
// LOOP-NEXT: cbnz w15,
// LOOP-NEXT: mov w0, w17
// LSE:       swpal w2, w0, [x16]
hgraph.method static "LT;->getAndSet(LT;JI)I"(%t: !hgraph.ref, %at: i64, %i: i32) {
  %old = hgraph.get_and_set %t[%at], %i : i32
  hgraph.return %old : i32
}

// Who sees that a class is initialized, or that a slot is filled, sees what came before.
// CHECK-LABEL: T.initialize{{.*}}:
// CHECK:      ldarb w17, [x16]
// CHECK-NEXT: cbnz w17,
// CHECK:      ldar [[SLOT:w[0-9]+]], [x16]
// CHECK-NEXT: cbz [[SLOT]],
hgraph.method static "LT;->initialize(Ljava/lang/Class;)V"(%c: !hgraph.ref) {
  %e = hgraph.env pc 0
  %ready = hgraph.clinit_check %c at %e
  hgraph.goto ^loop
^loop:
  %m = hgraph.resolve virtual_method "LAbsent;->f()I" from "LT;" at %e
  hgraph.goto ^loop
}

// Even a race must find the header of an object.
// CHECK-LABEL: T.allocate{{.*}}:
// CHECK:      str w17, [x[[NEW:[0-9]+]]]
// CHECK-NEXT: dmb ishst
// CHECK:      str w[[NEW]], [x0,
hgraph.method static "LT;->allocate(LT;)V"(%t: !hgraph.ref) {
  %e = hgraph.env pc 0
  %class = hgraph.load_class "LT;"
  %new = hgraph.new_instance %class at %e
  hgraph.field_set %t, "LT;->next:LT;", %new
  hgraph.constructor_fence %new
  hgraph.return
}

// One fence serves the header and the final fields.
// CHECK-LABEL: T.construct{{.*}}:
// CHECK-NOT:  dmb
// CHECK:      str w17, [x[[NEW:[0-9]+]]]
// CHECK-NOT:  dmb
// CHECK:      str w1, [x[[NEW]],
// CHECK-NEXT: dmb ishst
// CHECK-NEXT: str w[[NEW]], [x0,
hgraph.method static "LT;->construct(LT;I)V"(%t: !hgraph.ref, %x: i32) {
  %e = hgraph.env pc 0
  %class = hgraph.load_class "LT;"
  %new = hgraph.new_instance %class at %e
  hgraph.field_set %new, "LT;->x:I", %x
  hgraph.constructor_fence %new
  hgraph.field_set %t, "LT;->next:LT;", %new
  hgraph.return
}
