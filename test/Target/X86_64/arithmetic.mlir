// RUN: dex-translate --hgraph-to-asm --target=x86_64 -O0 %s | FileCheck %s --check-prefixes=CHECK,V3
// RUN: dex-translate --hgraph-to-asm --target=x86_64 -O0 --mcpu=x86-64-v2 %s | FileCheck %s --check-prefixes=CHECK,V2

hgraph.class "LT;" {}

// A leaf has no frame.
// CHECK-LABEL: T.sum(II)I":
// CHECK-NEXT: .cfi_startproc
// CHECK-NEXT: leal (%rdi,%rsi), %eax
// CHECK-NEXT: retq
hgraph.method static "LT;->sum(II)I"(%a: i32, %b: i32) {
  %r = hgraph.add %a, %b : i32
  hgraph.return %r : i32
}

// CHECK-LABEL: T.shift(JI)J":
// V3: shlxq %rsi, %rdi, %rax
// V2: movl %esi, %ecx
// V2: shlq %cl, %rax
hgraph.method static "LT;->shift(JI)J"(%a: i64, %n: i32) {
  %r = hgraph.shl %a, %n : i64
  hgraph.return %r : i64
}

// CHECK-LABEL: T.tenth(I)I":
// CHECK-NOT: idiv
// CHECK: imulq $1717986919
// CHECK-NEXT: sarq $34
// CHECK-NOT: idiv
// CHECK: retq
hgraph.method static "LT;->tenth(I)I"(%a: i32) {
  %ten = hgraph.constant 10 : i32
  %r = hgraph.div %a, %ten : i32
  hgraph.return %r : i32
}

// MIN_VALUE / -1 must not trap.
// CHECK-LABEL: T.divide(II)I":
// CHECK: cmpl $-1, %esi
// CHECK-NEXT: je [[MINUS_ONE:.*]]
// CHECK-NEXT: cltd
// CHECK-NEXT: idivl %esi
// CHECK: [[MINUS_ONE]]:
// CHECK-NEXT: negl %eax
hgraph.method static "LT;->divide(II)I"(%a: i32, %b: i32) {
  %r = hgraph.div %a, %b : i32
  hgraph.return %r : i32
}

// CHECK-LABEL: T.choose(I)I":
// CHECK-NOT: {{^.j}}
// CHECK: testl %edi, %edi
// CHECK-NOT: {{^.j}}
// CHECK: cmov
// CHECK-NEXT: retq
hgraph.method static "LT;->choose(I)I"(%x: i32) {
  %zero = hgraph.constant 0 : i32
  %a = hgraph.constant -666 : i32
  %b = hgraph.constant 789 : i32
  %r = hgraph.select lt %x, %zero : i32 then %a else %b : i32
  hgraph.return %r : i32
}

// With the operands exchanged, NaN needs no test of its own.
// CHECK-LABEL: T.less(DD)Z":
// CHECK: ucomisd %xmm0, %xmm1
// CHECK-NEXT: seta %al
hgraph.method static "LT;->less(DD)Z"(%a: f64, %b: f64) {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  %r = hgraph.select lt %a, %b : f64 then %one else %zero : i32
  hgraph.return %r : i32
}

// The conversion does not wait for the old value of its register.
// CHECK-LABEL: T.half(I)D":
// CHECK: xorps %xmm0, %xmm0
// CHECK-NEXT: cvtsi2sd %edi, %xmm0
// V3-NEXT: vmulsd [[HALF:.*]](%rip), %xmm0, %xmm0
// V2-NEXT: mulsd [[HALF:.*]](%rip), %xmm0
// CHECK: [[HALF]]:
hgraph.method static "LT;->half(I)D"(%a: i32) {
  %half = hgraph.constant 0.5 : f64
  %d = hgraph.convert %a : i32 to double
  %r = hgraph.mul %d, %half : f64
  hgraph.return %r : f64
}

// CHECK-LABEL: T.fused(DDD)D":
// V3: vfmadd231sd
// V2: callq fma
hgraph.method static "LT;->fused(DDD)D"(%a: f64, %b: f64, %c: f64) {
  %r = hgraph.intrinsic fma(%a, %b, %c) : (f64, f64, f64) -> f64
  hgraph.return %r : f64
}

// CHECK-LABEL: T.zeros(J)I":
// V3: lzcntq %rdi, %rax
// V2: bsrq %rdi, %rax
hgraph.method static "LT;->zeros(J)I"(%a: i64) {
  %r = hgraph.intrinsic leading_zeros(%a) : (i64) -> i32
  hgraph.return %r : i32
}
