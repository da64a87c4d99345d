// RUN: dex-opt %s --hgraph-vectorize=vector-size=32 | dex-opt | FileCheck %s
// RUN: dex-opt %s --hgraph-vectorize --remarks-filter=vectorize -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK

// CHECK-LABEL: "LT;->sum
// CHECK:   %[[ZEROS:.*]] = hgraph.vector_splat
// CHECK:   hgraph.goto ^[[LOOP:.*]](%{{.*}}, %[[ZEROS]] :
// CHECK: ^[[LOOP]](%[[I:.*]]: i32, %[[SUMS:.*]]: vector<8xi32>):
// CHECK:   %[[X:.*]] = hgraph.vector_get int %arg0[%[[I]]] : vector<8xi32>
// CHECK:   %[[MORE:.*]] = hgraph.vector_compute add %[[SUMS]], %[[X]]
// CHECK:   hgraph.vector_reduce add %[[MORE]]
// CHECK:   hgraph.vector_end
// CHECK:   hgraph.array_get int
hgraph.method static "LT;->sum([I[II)I"(%a: !hgraph.ref, %b: !hgraph.ref, %n: i32) {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  %start = hgraph.constant 0 : i32
  hgraph.goto ^loop(%zero, %start : i32, i32)
^loop(%i: i32, %s: i32):
  hgraph.if lt %i, %n : i32 then ^body else ^exit
^body:
  %next = hgraph.add %i, %one : i32
  %x = hgraph.array_get int %a[%i]
  %t = hgraph.add %s, %x : i32
  hgraph.goto ^loop(%next, %t : i32, i32)
^exit:
  hgraph.return %s : i32
}

// Only the low bits matter, so the lanes stay narrow.
// CHECK-LABEL: "LT;->bytes
// CHECK-NOT: hgraph.vector_convert
// CHECK: hgraph.vector_compute add {{.*}} : vector<32xi8>
hgraph.method static "LT;->bytes([B[BI)V"(%a: !hgraph.ref, %b: !hgraph.ref, %n: i32) {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  hgraph.goto ^loop(%zero : i32)
^loop(%i: i32):
  hgraph.if lt %i, %n : i32 then ^body else ^exit
^body:
  %next = hgraph.add %i, %one : i32
  %x = hgraph.array_get byte %a[%i]
  %y = hgraph.add %x, %n : i32
  hgraph.array_set byte %b[%i], %y
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}

// CHECK-LABEL: "LT;->halves
// CHECK: hgraph.vector_convert unsigned {{.*}} : vector<8xi16> to vector<8xi32>
// CHECK: hgraph.vector_compute shr
// CHECK: hgraph.vector_convert {{.*}} : vector<8xi32> to vector<8xi16>
hgraph.method static "LT;->halves([C[CI)V"(%a: !hgraph.ref, %b: !hgraph.ref, %n: i32) {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  hgraph.goto ^loop(%zero : i32)
^loop(%i: i32):
  hgraph.if lt %i, %n : i32 then ^body else ^exit
^body:
  %next = hgraph.add %i, %one : i32
  %x = hgraph.array_get char %a[%i]
  %y = hgraph.shr %x, %one : i32
  hgraph.array_set char %b[%i], %y
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}

// If the arrays are one, each iteration reads what the last wrote.
// CHECK-LABEL: "LT;->overlaps
// CHECK: hgraph.select eq %arg0, %arg1
// CHECK: hgraph.vector_set
hgraph.method static "LT;->overlaps([I[II)V"(%a: !hgraph.ref, %b: !hgraph.ref, %n: i32) {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  hgraph.goto ^loop(%zero : i32)
^loop(%i: i32):
  hgraph.if lt %i, %n : i32 then ^body else ^exit
^body:
  %next = hgraph.add %i, %one : i32
  %x = hgraph.array_get int %a[%i]
  hgraph.array_set int %b[%next], %x
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}

// CHECK-LABEL: "LT;->depends
// CHECK-NOT: hgraph.vector
// REMARK: depends on one shortly before it
hgraph.method static "LT;->depends([I[II)V"(%a: !hgraph.ref, %b: !hgraph.ref, %n: i32) {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  hgraph.goto ^loop(%zero : i32)
^loop(%i: i32):
  hgraph.if lt %i, %n : i32 then ^body else ^exit
^body:
  %next = hgraph.add %i, %one : i32
  %x = hgraph.array_get int %a[%i]
  hgraph.array_set int %a[%next], %x
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}

// CHECK-LABEL: "LT;->reals
// CHECK-NOT: hgraph.vector
// REMARK: no counter or integer reduction
hgraph.method static "LT;->reals([F[FI)F"(%a: !hgraph.ref, %b: !hgraph.ref, %n: i32) {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  %start = hgraph.constant 0.0 : f32
  hgraph.goto ^loop(%zero, %start : i32, f32)
^loop(%i: i32, %s: f32):
  hgraph.if lt %i, %n : i32 then ^body else ^exit
^body:
  %next = hgraph.add %i, %one : i32
  %x = hgraph.array_get float %a[%i]
  %t = hgraph.add %s, %x : f32
  hgraph.goto ^loop(%next, %t : i32, f32)
^exit:
  hgraph.return %s : f32
}

// CHECK-LABEL: "LT;->running
// CHECK-NOT: hgraph.vector
// REMARK: no counter or integer reduction
hgraph.method static "LT;->running([I[II)I"(%a: !hgraph.ref, %b: !hgraph.ref, %n: i32) {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  %start = hgraph.constant 0 : i32
  hgraph.goto ^loop(%zero, %start : i32, i32)
^loop(%i: i32, %s: i32):
  hgraph.if lt %i, %n : i32 then ^body else ^exit
^body:
  %next = hgraph.add %i, %one : i32
  %x = hgraph.array_get int %a[%i]
  %t = hgraph.add %s, %x : i32
  hgraph.array_set int %b[%i], %t
  hgraph.goto ^loop(%next, %t : i32, i32)
^exit:
  hgraph.return %s : i32
}

// CHECK-LABEL: "LT;->strides
// CHECK-NOT: hgraph.vector
// REMARK: does not count up by one
hgraph.method static "LT;->strides([I[II)V"(%a: !hgraph.ref, %b: !hgraph.ref, %n: i32) {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  %two = hgraph.constant 2 : i32
  hgraph.goto ^loop(%zero : i32)
^loop(%i: i32):
  hgraph.if lt %i, %n : i32 then ^body else ^exit
^body:
  %next = hgraph.add %i, %two : i32
  hgraph.array_set int %a[%i], %n
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}

// CHECK-LABEL: "LT;->checked
// CHECK-NOT: hgraph.vector
// REMARK: it has a check
hgraph.method static "LT;->checked([I[II)V"(%a: !hgraph.ref, %b: !hgraph.ref, %n: i32) {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  hgraph.goto ^loop(%zero : i32)
^loop(%i: i32):
  hgraph.if lt %i, %n : i32 then ^body else ^exit
^body:
  %next = hgraph.add %i, %one : i32
  %e = hgraph.env pc 0
  %length = hgraph.array_length %a
  %j = hgraph.bounds_check %i, %length at %e
  hgraph.array_set int %a[%j], %n
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}
