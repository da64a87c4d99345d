module {
  hgraph.method public static "LT;->numbers(IJFD)I"(%arg0: i32, %arg1: i64, %arg2: f32, %arg3: f64) {
    %0 = hgraph.constant -2147483648 : i32
    %1 = hgraph.constant -0.000000e+00 : f32
    %2 = hgraph.constant 0x7FF0000000000001 : f64
    %3 = hgraph.constant null
    %4 = hgraph.add %arg3, %arg3 : f64
    %5 = hgraph.ushr %arg1, %arg0 : i64
    %6 = hgraph.not %arg0 : i32
    %7 = hgraph.compare nan_greater %arg2, %arg2 : f32
    %8 = hgraph.convert %arg1 : i64 to byte
    %9 = hgraph.bitcast %arg2 : f32 to i32
    %10 = hgraph.select uge %arg2, %arg2 : f32 then %arg1 else %5 : i64
    %11 = hgraph.intrinsic bit_count(%arg1) : (i64) -> i32
    hgraph.switch %arg0 [-1: ^bb1, 5: ^bb2] else ^bb1
  ^bb1:  // 3 preds: ^bb0, ^bb0, ^bb1
    hgraph.if ult %arg0, %0 : i32 then ^bb1 else ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    hgraph.return %arg0 : i32
  }
  hgraph.method "LT;->heap(IJ)V"(%this: !hgraph.ref, %arg0: i32, %arg1: i64) debuggable dead_reference_safe {
    %0 = hgraph.env pc 3 line 7 [v0 = %arg0 : i32, v4 = %this : !hgraph.ref]
    %1 = hgraph.env pc 0 in "LT;->callee()V" from %0
    %2 = hgraph.load_class "[J"
    %3 = hgraph.load_string "a\22\C0\80"
    %4 = hgraph.check_cast non_null %this, %2 at %1
    %5 = hgraph.div_zero_check %arg1 at %1 : i64
    %6 = hgraph.new_array %2, %arg0 at %1
    hgraph.array_set ref %6[%arg0], %this
    hgraph.fill_array short %6, "0100ffff"
    %7 = hgraph.field_get %this, "LT;->x:D"
    hgraph.unsafe_set release double %this[%arg1], %7
    %8 = hgraph.compare_and_set %this[%arg1], %arg0, %arg0 : i32
    hgraph.fence volatile
    %9 = hgraph.resolve virtual_method "LAbsent;->f()I" from "LT;" at %1
    %10 = hgraph.invoke_resolved virtual %9(%this) at %1 : (!hgraph.ref) -> i32
    hgraph.invoke direct "LT;->heap(IJ)V"(%this, %arg0, %arg1) at %1
    hgraph.try ^bb1 catch ^bb2(%arg0 : i32)
  ^bb1:  // pred: ^bb0
    hgraph.fail NoSuchField "y" at %1
    hgraph.unreachable
  ^bb2(%11: i32):  // pred: ^bb0
    %12 = hgraph.caught
    hgraph.throw %12 at %1
    hgraph.unreachable
  }
  hgraph.method static "LT;->before(I)V"(%arg0: i32) locals {
    %0 = hgraph.local v7
    hgraph.local_store %0, %arg0 : i32
    %1 = hgraph.local_load %0 : f32
    hgraph.return
  }
  hgraph.method "LT;->after(F)V"(%this: !hgraph.ref, %arg0: f32) allocated spill_slots 2 {
    %0 = hgraph.env pc 0
    hgraph.parallel_move %this, %arg0 : !hgraph.ref, f32 <s1, out0 = r7, f0>
    %1 = hgraph.new_instance %this at %0 <r0 = imm temps r1, r2 roots r7, s1 env none, in3>
    hgraph.suspend_check at %0 <roots s1>
    hgraph.return
  }
}

