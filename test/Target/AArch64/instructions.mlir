// RUN: dex-translate --hgraph-to-asm --target=aarch64 -O0 %s -o %t.s
// RUN: FileCheck %s < %t.s

// The listing assembles to the code of the object.
// RUN: dex-translate --hgraph-to-object --target=aarch64 -O0 %s -o %t.o
// RUN: llvm-mc -triple=aarch64 -filetype=obj %t.s -o %t.again.o
// RUN: llvm-objcopy -O binary -j .text %t.o %t.text
// RUN: llvm-objcopy -O binary -j .text %t.again.o %t.again.text
// RUN: cmp %t.text %t.again.text

// Constants and tables are marked as data.
// RUN: llvm-objdump -d %t.o | FileCheck %s --check-prefix=DATA --implicit-check-not=unknown \
// RUN:   --implicit-check-not=udf
// DATA: .word 0x9999999a

hgraph.class "LT;" {
  hgraph.field "x:I"
  hgraph.field "y:I"
  hgraph.declare static "use(JD)V"
}

// CHECK-LABEL: T.immediates{{.*}}:
// CHECK:      and x0, x0, #0xff00ff00ff00ff
// CHECK-NEXT: sub x0, x0, #5, lsl #12
// CHECK-NEXT: mov [[R:x[0-9]+]], #-60876
// CHECK-NEXT: movk [[R]], #22135, lsl #32
// CHECK-NEXT: eor x0, x0, [[R]]
// CHECK-NEXT: ret
hgraph.method static "LT;->immediates(J)J"(%a: i64) {
  %mask = hgraph.constant 0x00ff00ff00ff00ff : i64
  %addend = hgraph.constant -20480 : i64
  %other = hgraph.constant -186401580707276 : i64
  %b = hgraph.and %a, %mask : i64
  %c = hgraph.add %b, %addend : i64
  %d = hgraph.xor %c, %other : i64
  hgraph.return %d : i64
}

// CHECK-LABEL: T.floats{{.*}}:
// CHECK:      fmov d{{[0-9]+}}, #-2.5
// CHECK:      adrp x16, [[TENTH:.L.*]]
// CHECK-NEXT: ldr d{{[0-9]+}}, [x16, :lo12:[[TENTH]]]
// CHECK-NEXT: fmin d0,
hgraph.method static "LT;->floats(D)D"(%a: f64) {
  %small = hgraph.constant -2.5 : f64
  %tenth = hgraph.constant 0.1 : f64
  %b = hgraph.mul %a, %small : f64
  %c = hgraph.min %b, %tenth : f64
  hgraph.return %c : f64
}

// CHECK-LABEL: T.branches{{.*}}:
// CHECK:      cb{{n?}}z w0,
// CHECK:      tb{{n?}}z w0, #31,
// CHECK:      tb{{n?}}z x1, #40,
// CHECK:      cmn w0, #7
// CHECK-NEXT: b.{{eq|ne}}
hgraph.method static "LT;->branches(IJ)I"(%i: i32, %l: i64) {
  %zero = hgraph.constant 0 : i32
  %longZero = hgraph.constant 0 : i64
  %bit = hgraph.constant 0x10000000000 : i64
  %number = hgraph.constant -7 : i32
  hgraph.if ne %i, %zero : i32 then ^sign else ^no
^sign:
  hgraph.if lt %i, %zero : i32 then ^bit else ^no
^bit:
  %masked = hgraph.and %l, %bit : i64
  hgraph.if eq %masked, %longZero : i64 then ^other else ^no
^other:
  hgraph.if eq %i, %number : i32 then ^yes else ^no
^yes:
  hgraph.return %i : i32
^no:
  hgraph.return %zero : i32
}

// CHECK-LABEL: T.selects{{.*}}:
// CHECK:      fcmp d0, #0.0
// CHECK-NEXT: csel [[A:w[0-9]+]], w0, wzr, mi
// CHECK-NEXT: cmp [[A]], w1
// CHECK-NEXT: csinc w{{[0-9]+}}, w1, wzr, le
hgraph.method static "LT;->selects(IID)I"(%i: i32, %j: i32, %d: f64) {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  %none = hgraph.constant 0.0 : f64
  %a = hgraph.select lt %d, %none : f64 then %i else %zero : i32
  %b = hgraph.select gt %a, %j : i32 then %one else %j : i32
  hgraph.return %b : i32
}

// CHECK-LABEL: T.pairs{{.*}}:
// CHECK:      stp xzr, x30, [sp, #-16]!
// CHECK:      ldp [[X:w[0-9]+]], [[Y:w[0-9]+]], [x0, #8] // safepoint
// CHECK-NEXT: stp [[Y]], [[X]], [x0, #8]
// CHECK-NEXT: ldp xzr, x30, [sp], #16
hgraph.method static "LT;->pairs(LT;)V"(%t: !hgraph.ref) {
  %e = hgraph.env pc 0
  %o = hgraph.null_check %t at %e
  %x = hgraph.field_get %o, "LT;->x:I"
  %y = hgraph.field_get %o, "LT;->y:I"
  hgraph.field_set %o, "LT;->y:I", %x
  hgraph.field_set %o, "LT;->x:I", %y
  hgraph.return
}

// CHECK-LABEL: T.saves{{.*}}:
// CHECK:      sub x16, sp, #4, lsl #12
// CHECK:      ldr wzr, [x16]
// CHECK-NEXT: stp d31, d8, [sp, #-32]!
// CHECK-NEXT: .cfi_def_cfa_offset 32
// CHECK-NEXT: stp x19, x30, [sp, #16]
// CHECK-NEXT: .cfi_offset w30, -8
// CHECK-NEXT: .cfi_offset w19, -16
// CHECK-NEXT: .cfi_offset b8, -24
// CHECK:      ldp x19, x30, [sp, #16]
// CHECK-NEXT: ldp d31, d8, [sp], #32
hgraph.method static "LT;->saves(JD)V"(%l: i64, %a: f64) {
  %e = hgraph.env pc 0
  hgraph.invoke static "LT;->use(JD)V"(%l, %a) at %e
  hgraph.invoke static "LT;->use(JD)V"(%l, %a) at %e
  hgraph.invoke static "LT;->use(JD)V"(%l, %a) at %e
  hgraph.return
}

// CHECK-LABEL: T.table{{.*}}:
// CHECK:      cmp w0, #5
// CHECK-NEXT: b.hs
// CHECK:      ldr w15, [x16, x0, lsl #2]
// CHECK-NEXT: br x15
hgraph.method static "LT;->table(II)I"(%i: i32, %j: i32) {
  hgraph.switch %i [0: ^a, 1: ^b, 2: ^a, 3: ^b, 4: ^b] else ^a
^a:
  hgraph.return %i : i32
^b:
  hgraph.return %j : i32
}
