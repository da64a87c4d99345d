// RUN: dex-opt %s --hgraph-aarch64-simplify --hgraph-gvn | FileCheck %s
// RUN: dex-opt %s --hgraph-aarch64-simplify --hgraph-gvn -o %t.mlir
// RUN: dex-translate --hgraph-to-asm --target=aarch64 -O0 %t.mlir -o - | FileCheck %s --check-prefix=ASM
// RUN: not dex-translate --hgraph-to-asm --target=x86_64 -O0 %t.mlir -o - 2>&1 \
// RUN:   | FileCheck %s --check-prefix=X86
// X86: error: 'hgraph.intrinsic' op is for another target

hgraph.class "LT;" {}

// CHECK-LABEL: "LT;->products(III)I"
// CHECK-NOT: hgraph.mul
// CHECK: add_product(%arg0, %arg1, %arg2)
// CHECK: sub_product
// ASM-LABEL: T.products{{.*}}:
// ASM:      madd w0, w1, w2, w0
// ASM-NEXT: mneg w0, w0, w1
hgraph.method static "LT;->products(III)I"(%a: i32, %b: i32, %c: i32) {
  %p = hgraph.mul %b, %c : i32
  %s = hgraph.add %p, %a : i32
  %q = hgraph.mul %s, %b : i32
  %n = hgraph.neg %q : i32
  hgraph.return %n : i32
}

// ASM-LABEL: T.operands{{.*}}:
// ASM:      sub x0, x0, x1, asr #3
// ASM-NEXT: eor x0, x0, x1, ror #3
// ASM-NEXT: add x0, x0, w2, sxtw #3
// ASM-NEXT: sub x0, x0, w3, uxtw
// ASM-NEXT: orn x0, x0, x1
// ASM-NEXT: ret
hgraph.method static "LT;->operands(JJII)J"(%a: i64, %b: i64, %i: i32, %j: i32) {
  %three = hgraph.constant 3 : i32
  %low = hgraph.constant 0xffffffff : i64
  %shifted = hgraph.shr %b, %three : i64
  %c = hgraph.sub %a, %shifted : i64
  %rotated = hgraph.ror %b, %three : i64
  %d = hgraph.xor %rotated, %c : i64
  %wide = hgraph.convert %i : i32 to long
  %scaled = hgraph.shl %wide, %three : i64
  %e = hgraph.add %d, %scaled : i64
  %signed = hgraph.convert %j : i32 to long
  %unsigned = hgraph.and %signed, %low : i64
  %f = hgraph.sub %e, %unsigned : i64
  %not = hgraph.not %b : i64
  %g = hgraph.or %not, %f : i64
  hgraph.return %g : i64
}

// A rotation in a sum, the left side of a difference, a shared shift and floating point.
// CHECK-LABEL: "LT;->unchanged(IID)D"
// CHECK-NOT: intrinsic
hgraph.method static "LT;->unchanged(IID)D"(%a: i32, %b: i32, %x: f64) {
  %three = hgraph.constant 3 : i32
  %rotated = hgraph.ror %b, %three : i32
  %c = hgraph.add %a, %rotated : i32
  %left = hgraph.shl %c, %three : i32
  %d = hgraph.sub %left, %b : i32
  %shared = hgraph.shr %d, %three : i32
  %e = hgraph.add %a, %shared : i32
  %f = hgraph.xor %e, %shared : i32
  %y = hgraph.convert %f : i32 to double
  %product = hgraph.mul %x, %y : f64
  %sum = hgraph.add %x, %product : f64
  hgraph.return %sum : f64
}

// The address lasts through a check that leaves the method, but not through a suspend check.
// CHECK-LABEL: "LT;->arrays([JIII)V"
// CHECK:      [[DATA:%.*]] = hgraph.intrinsic array_data(%arg0,
// CHECK-NEXT: array_get long [[DATA]][
// CHECK-NEXT: bounds_check
// CHECK-NEXT: array_set long [[DATA]][
// CHECK-NEXT: suspend_check
// CHECK-NEXT: [[AGAIN:%.*]] = hgraph.intrinsic array_data(%arg0,
// CHECK-NEXT: array_set long [[AGAIN]][
// ASM-LABEL: T.arrays{{.*}}:
// ASM:      add w[[DATA:[0-9]+]], w0, #16
// ASM-NEXT: ldr [[X:x[0-9]+]], [x[[DATA]], x1, lsl #3]
// ASM:      str [[X]], [x[[DATA]], x2, lsl #3]
// ASM-NEXT: suspend check: safepoint, roots r0; dex pc
hgraph.method static "LT;->arrays([JIII)V"(%a: !hgraph.ref, %i: i32, %j: i32, %n: i32) {
  %e = hgraph.env pc 0
  %x = hgraph.array_get long %a[%i]
  %k = hgraph.bounds_check %j, %n at %e
  hgraph.array_set long %a[%k], %x
  hgraph.suspend_check at %e
  hgraph.array_set long %a[%i], %x
  hgraph.return
}

// Making the exception may move the array.
// CHECK-LABEL: "LT;->handler([III)I"
// CHECK:      array_data
// CHECK:      hgraph.caught
// CHECK-NEXT: array_data
hgraph.method static "LT;->handler([III)I"(%a: !hgraph.ref, %i: i32, %j: i32) {
  %e = hgraph.env pc 0
  %x = hgraph.array_get int %a[%i]
  %k = hgraph.div_zero_check %x at %e : i32
  hgraph.try ^next catch ^handler
^next:
  hgraph.return %k : i32
^handler:
  %thrown = hgraph.caught
  %y = hgraph.array_get int %a[%j]
  hgraph.return %y : i32
}

// In a debuggable method, the array may move at any check.
// CHECK-LABEL: "LT;->debuggable([JIII)V"
// CHECK-NOT: array_data
// CHECK:     hgraph.return
hgraph.method static "LT;->debuggable([JIII)V"(%a: !hgraph.ref, %i: i32, %j: i32, %n: i32) debuggable {
  %e = hgraph.env pc 0
  %x = hgraph.array_get long %a[%i]
  %k = hgraph.bounds_check %j, %n at %e
  hgraph.array_set long %a[%k], %x
  hgraph.return
}
