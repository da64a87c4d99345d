// RUN: dex-opt %s --hgraph-bce | FileCheck %s
// RUN: dex-opt %s --hgraph-bce --remarks-filter=bce -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK

// CHECK-LABEL: "LT;->constants([II)V"
// CHECK:         %[[FIVE:.*]] = hgraph.constant 5
// CHECK:         %[[EIGHT:.*]] = hgraph.constant 8
// CHECK-NOT:     hgraph.bounds_check
// CHECK:         hgraph.bounds_check %[[FIVE]]
// CHECK-NEXT:    hgraph.bounds_check %[[EIGHT]]
// CHECK-NEXT:    hgraph.return
// REMARK-DAG: nothing proves the index
hgraph.method static "LT;->constants([II)V"(%a: !hgraph.ref, %hash: i32) {
  %e = hgraph.env pc 0
  %three = hgraph.constant 3 : i32
  %five = hgraph.constant 5 : i32
  %eight = hgraph.constant 8 : i32
  %class = hgraph.load_class "[I"
  %fresh = hgraph.new_array %class, %eight at %e
  %known = hgraph.array_length %fresh
  %unknown = hgraph.array_length %a
  %masked = hgraph.and %hash, %five : i32
  %0 = hgraph.bounds_check %masked, %known at %e
  %1 = hgraph.bounds_check %five, %known at %e
  %2 = hgraph.bounds_check %five, %unknown at %e
  %3 = hgraph.bounds_check %three, %unknown at %e
  %4 = hgraph.bounds_check %eight, %known at %e
  hgraph.return
}

// i + 1 <= n does not bound i: the sum may have wrapped around.
// CHECK-LABEL: "LT;->tests(II)V"
// CHECK:       ^bb2:
// CHECK-NEXT:    hgraph.return
// CHECK:       ^bb4:
// CHECK-NEXT:    hgraph.bounds_check
hgraph.method static "LT;->tests(II)V"(%i: i32, %n: i32) {
  %e = hgraph.env pc 0
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  hgraph.if lt %i, %zero : i32 then ^exit else ^positive
^positive:
  hgraph.if lt %i, %n : i32 then ^within else ^other
^within:
  %0 = hgraph.bounds_check %i, %n at %e
  hgraph.return
^other:
  %next = hgraph.add %i, %one : i32
  hgraph.if le %next, %n : i32 then ^wrapped else ^exit
^wrapped:
  %1 = hgraph.bounds_check %i, %n at %e
  hgraph.return
^exit:
  hgraph.return
}

// a[i], a[n - 1 - i] and the triangle a[j] for j <= i, in a try, with no copy.
// CHECK-LABEL: "LT;->induction([I)V"
// CHECK-NOT:     {{hgraph.bounds_check|i64}}
// CHECK:         hgraph.return
hgraph.method static "LT;->induction([I)V"(%a: !hgraph.ref) {
  %e = hgraph.env pc 0
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  %n = hgraph.array_length %a
  %last = hgraph.sub %n, %one : i32
  hgraph.goto ^outer(%zero : i32)
^outer(%i: i32):
  hgraph.if lt %i, %n : i32 then ^body else ^exit
^body:
  %mirror = hgraph.sub %last, %i : i32
  %0 = hgraph.bounds_check %mirror, %n at %e
  %1 = hgraph.bounds_check %i, %n at %e
  hgraph.try ^enter catch ^handler
^enter:
  hgraph.goto ^inner(%i : i32)
^inner(%j: i32):
  hgraph.if ge %j, %zero : i32 then ^step else ^latch
^step:
  %2 = hgraph.bounds_check %j, %n at %e
  %down = hgraph.sub %j, %one : i32
  hgraph.goto ^inner(%down : i32)
^latch:
  %up = hgraph.add %i, %one : i32
  hgraph.goto ^outer(%up : i32)
^handler:
  %exception = hgraph.caught
  hgraph.goto ^exit
^exit:
  hgraph.return
}

// Up to an unknown n: tests choose between a bare loop and the checked one, and
// the sum of either reaches the return.
// CHECK-LABEL: "LT;->versioned([II)I"
// CHECK:         hgraph.if ne %arg0, %{{.*}} : !hgraph.ref then ^{{.*}} else ^[[SLOW:bb[0-9]+]]
// CHECK:         hgraph.if ult %{{.*}} : i64 then ^{{.*}} else ^[[SLOW]]
// CHECK:         hgraph.suspend_check
// CHECK-NOT:     _check
// CHECK:         hgraph.array_get int %arg0
// CHECK:       ^bb{{[0-9]+}}(%[[SUM:[^:]*]]: i32):
// CHECK-NEXT:    hgraph.return %[[SUM]]
// CHECK:       ^[[SLOW]]:
// CHECK:         hgraph.null_check
// CHECK:         hgraph.bounds_check
hgraph.method static "LT;->versioned([II)I"(%a: !hgraph.ref, %n: i32) {
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  hgraph.goto ^loop(%zero, %zero : i32, i32)
^loop(%i: i32, %sum: i32):
  %e = hgraph.env pc 0
  hgraph.suspend_check at %e
  hgraph.if lt %i, %n : i32 then ^body else ^exit
^body:
  %array = hgraph.null_check %a at %e
  %length = hgraph.array_length %array
  %index = hgraph.bounds_check %i, %length at %e
  %element = hgraph.array_get int %array[%index]
  %more = hgraph.add %sum, %element : i32
  %next = hgraph.add %i, %one : i32
  hgraph.goto ^loop(%next, %more : i32, i32)
^exit:
  hgraph.return %sum : i32
}

// Stepping by two, i may wrap past the limit, so the bare loop needs a test
// that it does not.
// CHECK-LABEL: "LT;->may_overflow(I)V"
// CHECK:         %[[HIGHEST:.*]] = hgraph.constant 2147483646 : i64
// CHECK:         hgraph.if le %{{.*}}, %[[HIGHEST]]
// CHECK:         hgraph.bounds_check
hgraph.method static "LT;->may_overflow(I)V"(%n: i32) {
  %e = hgraph.env pc 0
  %zero = hgraph.constant 0 : i32
  %two = hgraph.constant 2 : i32
  hgraph.goto ^loop(%zero : i32)
^loop(%i: i32):
  hgraph.if lt %i, %n : i32 then ^body else ^exit
^body:
  %index = hgraph.bounds_check %i, %n at %e
  %next = hgraph.add %i, %two : i32
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}

// CHECK-LABEL: "LT;->not_linear(II)V"
// CHECK:         hgraph.bounds_check
// CHECK-NOT:     hgraph.bounds_check
// REMARK-DAG: the index is not linear in the loop
hgraph.method static "LT;->not_linear(II)V"(%n: i32, %length: i32) {
  %e = hgraph.env pc 0
  %zero = hgraph.constant 0 : i32
  %one = hgraph.constant 1 : i32
  hgraph.goto ^loop(%zero : i32)
^loop(%i: i32):
  hgraph.if lt %i, %n : i32 then ^body else ^exit
^body:
  %square = hgraph.mul %i, %i : i32
  %index = hgraph.bounds_check %square, %length at %e
  %next = hgraph.add %i, %one : i32
  hgraph.goto ^loop(%next : i32)
^exit:
  hgraph.return
}
