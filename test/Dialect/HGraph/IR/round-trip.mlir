// Every op prints as it is written here, and survives the generic syntax and
// bytecode.
// RUN: dex-opt %s -o %t && FileCheck %s < %t
// RUN: dex-opt %s --mlir-print-op-generic | dex-opt | diff %t -
// RUN: dex-opt %s --emit-bytecode | dex-opt | diff %t -

// CHECK-LABEL: hgraph.method public static "LT;->numbers(IJFD)I"(%arg0: i32, %arg1: i64, %arg2: f32, %arg3: f64) {
hgraph.method public static "LT;->numbers(IJFD)I"(%i: i32, %l: i64, %f: f32, %d: f64) {
  // CHECK-NEXT: hgraph.constant -2147483648 : i32
  %0 = hgraph.constant -2147483648 : i32
  // CHECK-NEXT: hgraph.constant -0.000000e+00 : f32
  %1 = hgraph.constant -0.0 : f32
  // CHECK-NEXT: hgraph.constant 0x7FF0000000000001 : f64
  %2 = hgraph.constant 0x7FF0000000000001 : f64
  // CHECK-NEXT: hgraph.constant null
  %3 = hgraph.constant null
  // CHECK-NEXT: hgraph.add %arg3, %arg3 : f64
  %4 = hgraph.add %d, %d : f64
  // CHECK-NEXT: hgraph.ushr %arg1, %arg0 : i64
  %5 = hgraph.ushr %l, %i : i64
  // CHECK-NEXT: hgraph.not %arg0 : i32
  %6 = hgraph.not %i : i32
  // CHECK-NEXT: hgraph.compare nan_greater %arg2, %arg2 : f32
  %7 = hgraph.compare nan_greater %f, %f : f32
  // CHECK-NEXT: hgraph.convert %arg1 : i64 to byte
  %8 = hgraph.convert %l : i64 to byte
  // CHECK-NEXT: hgraph.bitcast %arg2 : f32 to i32
  %9 = hgraph.bitcast %f : f32 to i32
  // CHECK-NEXT: hgraph.select uge %arg2, %arg2 : f32 then %arg1 else %5 : i64
  %10 = hgraph.select uge %f, %f : f32 then %l else %5 : i64
  // CHECK-NEXT: hgraph.intrinsic bit_count(%arg1) : (i64) -> i32
  %11 = hgraph.intrinsic bit_count(%l) : (i64) -> i32
  // CHECK-NEXT: hgraph.switch %arg0 [-1: ^bb1, 5: ^bb2] else ^bb1
  hgraph.switch %i [-1: ^one, 5: ^two] else ^one
^one:
  // CHECK: hgraph.if ult %arg0, %0 : i32 then ^bb1 else ^bb2
  hgraph.if ult %i, %0 : i32 then ^one else ^two
^two:
  hgraph.return %i : i32
}

// CHECK-LABEL: hgraph.method "LT;->heap(IJ)V"(%this: !hgraph.ref, %arg0: i32, %arg1: i64) debuggable dead_reference_safe {
hgraph.method "LT;->heap(IJ)V"(%o: !hgraph.ref, %i: i32, %l: i64) debuggable dead_reference_safe {
  // CHECK-NEXT: %0 = hgraph.env pc 3 line 7 [v0 = %arg0 : i32, v4 = %this : !hgraph.ref]
  %call = hgraph.env pc 3 line 7 [v0 = %i : i32, v4 = %o : !hgraph.ref]
  // CHECK-NEXT: %1 = hgraph.env pc 0 in "LT;->callee()V" from %0
  %e = hgraph.env pc 0 in "LT;->callee()V" from %call
  // CHECK-NEXT: %2 = hgraph.load_class "[J"
  %c = hgraph.load_class "[J"
  // CHECK-NEXT: hgraph.load_string "a\22\C0\80"
  %s = hgraph.load_string "a\"\C0\80"
  // CHECK-NEXT: hgraph.check_cast non_null %this, %2 at %1
  %cast = hgraph.check_cast non_null %o, %c at %e
  // CHECK-NEXT: hgraph.div_zero_check %arg1 at %1 : i64
  %divisor = hgraph.div_zero_check %l at %e : i64
  // CHECK-NEXT: %[[A:.*]] = hgraph.new_array %2, %arg0 at %1
  %a = hgraph.new_array %c, %i at %e
  // CHECK-NEXT: hgraph.array_set ref %[[A]][%arg0], %this
  hgraph.array_set ref %a[%i], %o
  // CHECK-NEXT: hgraph.fill_array short %[[A]], "0100ffff"
  hgraph.fill_array short %a, "0100ffff"
  // CHECK-NEXT: %[[X:.*]] = hgraph.field_get %this, "LT;->x:D"
  %x = hgraph.field_get %o, "LT;->x:D"
  // CHECK-NEXT: hgraph.unsafe_set release double %this[%arg1], %[[X]]
  hgraph.unsafe_set release double %o[%l], %x
  // CHECK-NEXT: hgraph.compare_and_set %this[%arg1], %arg0, %arg0 : i32
  %swapped = hgraph.compare_and_set %o[%l], %i, %i : i32
  // CHECK-NEXT: hgraph.fence volatile
  hgraph.fence volatile
  // CHECK-NEXT: %[[M:.*]] = hgraph.resolve virtual_method "LAbsent;->f()I" from "LT;" at %1
  %m = hgraph.resolve virtual_method "LAbsent;->f()I" from "LT;" at %e
  // CHECK-NEXT: hgraph.invoke_resolved virtual %[[M]](%this) at %1 : (!hgraph.ref) -> i32
  %r = hgraph.invoke_resolved virtual %m(%o) at %e : (!hgraph.ref) -> i32
  // CHECK-NEXT: hgraph.invoke direct "LT;->heap(IJ)V"(%this, %arg0, %arg1) at %1
  hgraph.invoke direct "LT;->heap(IJ)V"(%o, %i, %l) at %e
  // CHECK-NEXT: hgraph.try ^bb1 catch ^bb2(%arg0 : i32)
  hgraph.try ^next catch ^handler(%i : i32)
^next:
  // CHECK: hgraph.fail NoSuchField "y" at %1
  hgraph.fail NoSuchField "y" at %e
  hgraph.unreachable
^handler(%before: i32):
  // CHECK: %[[E:.*]] = hgraph.caught
  %exception = hgraph.caught
  // CHECK-NEXT: hgraph.throw %[[E]] at %1
  hgraph.throw %exception at %e
  hgraph.unreachable
}

// CHECK-LABEL: "LT;->before(I)V"(%arg0: i32) locals {
hgraph.method static "LT;->before(I)V"(%i: i32) locals {
  // CHECK-NEXT: %0 = hgraph.local v7
  %v7 = hgraph.local v7
  // CHECK-NEXT: hgraph.local_store %0, %arg0 : i32
  hgraph.local_store %v7, %i : i32
  // CHECK-NEXT: hgraph.local_load %0 : f32
  %f = hgraph.local_load %v7 : f32
  hgraph.return
}

// CHECK-LABEL: "LT;->after(F)V"(%this: !hgraph.ref, %arg0: f32) allocated spill_slots 2 {
hgraph.method "LT;->after(F)V"(%o: !hgraph.ref, %f: f32) allocated spill_slots 2 {
  %e = hgraph.env pc 0
  // CHECK: hgraph.parallel_move %this, %arg0 : !hgraph.ref, f32 <s1, out0 = r7, f0>
  hgraph.parallel_move %o, %f : !hgraph.ref, f32 <s1, out0 = r7, f0>
  // CHECK-NEXT: <r0 = imm temps r1, r2 roots r7, s1 env none, in3>
  %n = hgraph.new_instance %o at %e <r0 = imm temps r1, r2 roots r7, s1 env none, in3>
  // CHECK-NEXT: hgraph.suspend_check at %0 <roots s1>
  hgraph.suspend_check at %e <roots s1>
  hgraph.return
}
