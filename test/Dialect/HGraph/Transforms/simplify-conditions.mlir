// RUN: dex-opt %s --hgraph-simplify --hgraph-dce | FileCheck %s

// A NaN compares as -1, and so as less.
// CHECK-LABEL: "LT;->compare(DD)D"
// CHECK-NEXT: hgraph.if ult %arg0, %arg1 : f64
hgraph.method static "LT;->compare(DD)D"(%a: f64, %b: f64) {
  %zero = hgraph.constant 0 : i32
  %c = hgraph.compare %a, %b : f64
  hgraph.if gt %zero, %c : i32 then ^yes else ^no
^yes:
  hgraph.return %a : f64
^no:
  hgraph.return %b : f64
}

// if (!(a < b) == true)
// CHECK-LABEL: "LT;->booleans(FF)F"
// CHECK-NEXT: hgraph.if uge %arg0, %arg1 : f32
hgraph.method static "LT;->booleans(FF)F"(%a: f32, %b: f32) {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  %less = hgraph.select lt %a, %b : f32 then %one else %zero : i32
  %not = hgraph.xor %less, %one : i32
  hgraph.if eq %not, %one : i32 then ^yes else ^no
^yes:
  hgraph.return %a : f32
^no:
  hgraph.return %b : f32
}

// CHECK-LABEL: "LT;->unsigned(II)I"
// CHECK-NEXT: hgraph.select ult %arg0, %arg1
hgraph.method static "LT;->unsigned(II)I"(%a: i32, %b: i32) {
  %min = hgraph.constant -2147483648 : i32
  %x = hgraph.add %a, %min : i32
  %y = hgraph.add %b, %min : i32
  %r = hgraph.select lt %x, %y : i32 then %a else %b : i32
  hgraph.return %r : i32
}

// CHECK-LABEL: "LT;->idioms(II)I"
// CHECK-NEXT: %[[M:.*]] = hgraph.max %arg0, %arg1
// CHECK-NEXT: hgraph.abs %[[M]]
// CHECK-NEXT: hgraph.return
hgraph.method static "LT;->idioms(II)I"(%a: i32, %b: i32) {
  %zero = hgraph.constant 0 : i32
  %max = hgraph.select lt %a, %b : i32 then %b else %a : i32
  %neg = hgraph.neg %max : i32
  %abs = hgraph.select ge %max, %zero : i32 then %max else %neg : i32
  hgraph.return %abs : i32
}

// It differs from Math.min on NaN and zeros.
// CHECK-LABEL: "LT;->keepsFloatSelect(FF)F"
// CHECK-NEXT: hgraph.select
hgraph.method static "LT;->keepsFloatSelect(FF)F"(%a: f32, %b: f32) {
  %r = hgraph.select lt %a, %b : f32 then %a else %b : f32
  hgraph.return %r : f32
}

// CHECK-LABEL: "LT;->dominated(II)I"
// CHECK: hgraph.if gt %arg0,
// CHECK: hgraph.if lt %arg1, %arg0
// CHECK-NOT: hgraph.if
// CHECK-NOT: hgraph.div_zero_check
// CHECK: hgraph.div %arg1, %arg0
hgraph.method static "LT;->dominated(II)I"(%a: i32, %b: i32) {
  %five = hgraph.constant 5 : i32
  %ten = hgraph.constant 10 : i32
  hgraph.if gt %a, %ten : i32 then ^1 else ^out
^1:
  hgraph.if lt %b, %a : i32 then ^2 else ^out
^2:
  hgraph.if ge %a, %b : i32 then ^3 else ^out
^3:
  hgraph.if ult %a, %five : i32 then ^out else ^4
^4:
  %e = hgraph.env pc 0
  %d = hgraph.div_zero_check %a at %e : i32
  %q = hgraph.div %b, %d : i32
  hgraph.return %q : i32
^out:
  hgraph.return %a : i32
}

// Failing a < b does not prove a >= b, and the merge is not dominated.
// CHECK-LABEL: "LT;->keepsUnknown(FF)F"
// CHECK-COUNT-3: hgraph.if
hgraph.method static "LT;->keepsUnknown(FF)F"(%a: f32, %b: f32) {
  hgraph.if lt %a, %b : f32 then ^merge else ^1
^1:
  hgraph.if ge %a, %b : f32 then ^merge else ^out
^merge:
  hgraph.if lt %a, %b : f32 then ^out else ^other
^out:
  hgraph.return %a : f32
^other:
  hgraph.return %b : f32
}

// CHECK-LABEL: "LT;->equalsConstant(I)I"
// CHECK: %[[C:.*]] = hgraph.constant 49
// CHECK: hgraph.return %[[C]]
hgraph.method static "LT;->equalsConstant(I)I"(%x: i32) {
  %seven = hgraph.constant 7 : i32
  hgraph.if eq %x, %seven : i32 then ^yes else ^no
^yes:
  %r = hgraph.mul %x, %x : i32
  hgraph.return %r : i32
^no:
  hgraph.return %x : i32
}

// CHECK-LABEL: "LT;->switch(I)I"
// CHECK: hgraph.if eq
// CHECK-NOT: hgraph.switch
hgraph.method static "LT;->switch(I)I"(%x: i32) {
  %mask = hgraph.constant 3 : i32
  %k = hgraph.and %x, %mask : i32
  hgraph.switch %k [0: ^other, 2: ^case, 9: ^case] else ^other
^case:
  hgraph.return %x : i32
^other:
  hgraph.return %k : i32
}

// CHECK-LABEL: "LT;->suspendChecks(I)V"
// CHECK: hgraph.env pc 0
// CHECK-NEXT: hgraph.suspend_check
// CHECK-NOT: hgraph.env pc 1
// CHECK: hgraph.env pc 2
// CHECK-NEXT: hgraph.suspend_check
// CHECK-NOT: hgraph.suspend_check
hgraph.method static "LT;->suspendChecks(I)V"(%x: i32) {
  %e0 = hgraph.env pc 0
  hgraph.suspend_check at %e0
  hgraph.goto ^once
^once:
  %e1 = hgraph.env pc 1
  hgraph.suspend_check at %e1
  hgraph.goto ^loop
^loop:
  %e2 = hgraph.env pc 2
  hgraph.suspend_check at %e2
  hgraph.invoke static "LT;->suspendChecks(I)V"(%x) at %e2
  hgraph.suspend_check at %e2
  hgraph.goto ^loop
}

// CHECK-LABEL: "LT;->leaf()V"
// CHECK-NEXT: hgraph.return
hgraph.method static "LT;->leaf()V"() {
  %e = hgraph.env pc 0
  hgraph.suspend_check at %e
  hgraph.return
}
