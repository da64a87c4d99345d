// RUN: dex-opt %s --hgraph-build-ssa | FileCheck %s
// RUN: dex-opt %s --hgraph-build-ssa=print-phis --mlir-disable-threading -o /dev/null \
// RUN:   | FileCheck %s --check-prefix=PHIS

// Steps 1, 2 and 12: a loop header's phi gets the input of its back edge, and
// no local is left.
// CHECK-LABEL: "LT;->count(I)I"(%arg0: i32) {
// CHECK-NOT:     hgraph.local
// CHECK:         hgraph.goto ^bb1(%arg0 : i32)
// CHECK:       ^bb1(%[[I:.*]]: i32):
// CHECK-NEXT:    %[[NEXT:.*]] = hgraph.neg %[[I]]
// CHECK:         hgraph.goto ^bb1(%[[NEXT]] : i32)
// CHECK-NOT:     hgraph.local
// CHECK:         hgraph.return %[[NEXT]]
// PHIS-LABEL: count(I)I
// PHIS-NEXT:  block 1 v0, 2 inputs: int
hgraph.method static "LT;->count(I)I"(%n: i32) locals {
  %v0 = hgraph.local v0
  hgraph.local_store %v0, %n : i32
  hgraph.goto ^loop
^loop:
  %i = hgraph.local_load %v0 : i32
  %next = hgraph.neg %i : i32
  hgraph.local_store %v0, %next : i32
  hgraph.if lt %next, %n : i32 then ^loop else ^exit
^exit:
  %r = hgraph.local_load %v0 : i32
  hgraph.return %r : i32
}

// S-a, step 7: a register that a loop does not write needs no merge, so
// environments keep it although nothing else reads it.
// CHECK-LABEL: "LT;->unmerged(Ljava/lang/Object;J)V"
// CHECK:       ^bb1:
// CHECK-NEXT:    hgraph.env pc 1 [v0 = %arg0 : !hgraph.ref, v1 = %arg1 : i64]
// PHIS-LABEL: unmerged(
// PHIS-NEXT:  v0, 2 inputs: redundant
// PHIS-NEXT:  v1, 2 inputs: redundant
hgraph.method static "LT;->unmerged(Ljava/lang/Object;J)V"(%o: !hgraph.ref, %l: i64) locals {
  %v0 = hgraph.local v0
  %v1 = hgraph.local v1
  hgraph.local_store %v0, %o : !hgraph.ref
  hgraph.local_store %v1, %l : i64
  hgraph.goto ^loop
^loop:
  %e = hgraph.env pc 1
  hgraph.suspend_check at %e
  hgraph.goto ^loop
}

// S-a in an irreducible loop, where the redundant phis feed each other.
// CHECK-LABEL: "LT;->irreducible(Ljava/lang/Object;I)V"
// CHECK-NOT:     ^bb{{[0-9]+}}(
// CHECK:         hgraph.env pc 1 [v0 = %arg0 : !hgraph.ref]
// CHECK-NOT:     ^bb{{[0-9]+}}(
// CHECK:         hgraph.env pc 2 [v0 = %arg0 : !hgraph.ref]
hgraph.method static "LT;->irreducible(Ljava/lang/Object;I)V"(%o: !hgraph.ref, %c: i32) locals {
  %v0 = hgraph.local v0
  hgraph.local_store %v0, %o : !hgraph.ref
  hgraph.if eq %c, %c : i32 then ^a else ^b
^a:
  %e1 = hgraph.env pc 1
  hgraph.suspend_check at %e1
  hgraph.goto ^b
^b:
  %e2 = hgraph.env pc 2
  hgraph.suspend_check at %e2
  hgraph.goto ^a
}

// S-b, S-c, steps 3 and 11: v0 merges an int with a reference, and v1 two ints.
// Only an environment uses them, so neither is an error and both are killed.
// CHECK-LABEL: "LT;->killed(ILjava/lang/Object;I)V"
// CHECK:       ^bb2:
// CHECK-NEXT:    hgraph.env pc 9{{$}}
// PHIS-LABEL: killed(
// PHIS-NEXT:  v0, 2 inputs: dead, in conflict
// PHIS-NEXT:  v1, 2 inputs: dead{{$}}
hgraph.method static "LT;->killed(ILjava/lang/Object;I)V"(%i: i32, %o: !hgraph.ref, %j: i32) locals {
  %v0 = hgraph.local v0
  %v1 = hgraph.local v1
  hgraph.local_store %v0, %i : i32
  hgraph.local_store %v1, %i : i32
  hgraph.if eq %i, %j : i32 then ^other else ^merge
^other:
  hgraph.local_store %v0, %o : !hgraph.ref
  hgraph.local_store %v1, %j : i32
  hgraph.goto ^merge
^merge:
  %e = hgraph.env pc 9
  hgraph.suspend_check at %e
  hgraph.return
}

// S-b, S-c, step 10: a debuggable method revives v1, but not v0.
// CHECK-LABEL: "LT;->revived(ILjava/lang/Object;I)V"
// CHECK:       ^bb{{[0-9]+}}(%v1: i32):
// CHECK-NEXT:    hgraph.env pc 9 [v1 = %v1 : i32]
hgraph.method static "LT;->revived(ILjava/lang/Object;I)V"(%i: i32, %o: !hgraph.ref, %j: i32) locals debuggable {
  %v0 = hgraph.local v0
  %v1 = hgraph.local v1
  hgraph.local_store %v0, %i : i32
  hgraph.local_store %v1, %i : i32
  hgraph.if eq %i, %j : i32 then ^other else ^merge
^other:
  hgraph.local_store %v0, %o : !hgraph.ref
  hgraph.local_store %v1, %j : i32
  hgraph.goto ^merge
^merge:
  %e = hgraph.env pc 9
  hgraph.suspend_check at %e
  hgraph.return
}

// Steps 4 and 5: a merge of two constants is read as an int and twice as a
// float. It gets two phis, and the constants get float equivalents.
// CHECK-LABEL: "LT;->equivalents(I)F"
// CHECK-DAG:     %[[I1:.*]] = hgraph.constant 1065353216 : i32
// CHECK-DAG:     %[[I2:.*]] = hgraph.constant 1073741824 : i32
// CHECK-DAG:     %[[F1:.*]] = hgraph.constant 1.000000e+00 : f32
// CHECK-DAG:     %[[F2:.*]] = hgraph.constant 2.000000e+00 : f32
// CHECK-DAG:     hgraph.goto ^[[MERGE:.*]](%[[I1]], %[[F1]] : i32, f32)
// CHECK-DAG:     hgraph.goto ^[[MERGE]](%[[I2]], %[[F2]] : i32, f32)
// CHECK:       ^[[MERGE]](%[[I:.*]]: i32, %[[F:.*]]: f32):
// CHECK-NEXT:    hgraph.convert %[[I]]
// CHECK-NEXT:    hgraph.add %[[F]], %[[F]]
// PHIS-LABEL: equivalents(
// PHIS-NEXT:  v0, 2 inputs: int float
hgraph.method static "LT;->equivalents(I)F"(%c: i32) locals {
  %one = hgraph.constant 1065353216 : i32
  %two = hgraph.constant 1073741824 : i32
  %v0 = hgraph.local v0
  hgraph.local_store %v0, %one : i32
  hgraph.if eq %c, %one : i32 then ^other else ^merge
^other:
  hgraph.local_store %v0, %two : i32
  hgraph.goto ^merge
^merge:
  %i = hgraph.local_load %v0 : i32
  %f = hgraph.local_load %v0 : f32
  %g = hgraph.local_load %v0 : f32
  %x = hgraph.convert %i : i32 to float
  %sum = hgraph.add %f, %g : f32
  %r = hgraph.add %x, %sum : f32
  hgraph.return %r : f32
}

// Steps 6 and 9: only the double equivalent is used, through a move. The long
// phi is dead, and the environment gets the live one.
// CHECK-LABEL: "LT;->live_equivalent(I)D"
// CHECK:       ^bb{{[0-9]+}}(%v0: f64):
// CHECK-NEXT:    hgraph.env pc 5 [v0 = %v0 : f64, v2 = %v0 : f64]
// CHECK:         hgraph.return %v0 : f64
// PHIS-LABEL: live_equivalent(
// PHIS-NEXT:  v0, 2 inputs: double{{$}}
hgraph.method static "LT;->live_equivalent(I)D"(%c: i32) locals {
  %one = hgraph.constant 1 : i64
  %two = hgraph.constant 2 : i64
  %v0 = hgraph.local v0
  %v2 = hgraph.local v2
  hgraph.local_store %v0, %one : i64
  hgraph.if eq %c, %c : i32 then ^other else ^merge
^other:
  hgraph.local_store %v0, %two : i64
  hgraph.goto ^merge
^merge:
  %moved = hgraph.local_load %v0 : i64
  hgraph.local_store %v2, %moved : i64
  %e = hgraph.env pc 5
  hgraph.suspend_check at %e
  %d = hgraph.local_load %v2 : f64
  hgraph.return %d : f64
}

// Steps 7 and 8: a phi of two zeros goes, and the zero that is then compared
// with a reference becomes null.
// CHECK-LABEL: "LT;->null_compare(Ljava/lang/Object;I)V"
// CHECK:         %[[NULL:.*]] = hgraph.constant null
// CHECK:       ^bb2:
// CHECK-NEXT:    hgraph.if eq %arg0, %[[NULL]] : !hgraph.ref
hgraph.method static "LT;->null_compare(Ljava/lang/Object;I)V"(%o: !hgraph.ref, %c: i32) locals {
  %zero = hgraph.constant 0 : i32
  %v0 = hgraph.local v0
  %v1 = hgraph.local v1
  hgraph.local_store %v0, %o : !hgraph.ref
  hgraph.local_store %v1, %zero : i32
  hgraph.if eq %c, %c : i32 then ^other else ^merge
^other:
  %again = hgraph.constant 0 : i32
  hgraph.local_store %v1, %again : i32
  hgraph.goto ^merge
^merge:
  %a = hgraph.local_load %v0 : i32
  %b = hgraph.local_load %v1 : i32
  hgraph.if eq %a, %b : i32 then ^exit else ^exit
^exit:
  hgraph.return
}

// A handler's phi has the register's value before each op that can throw.
// CHECK-LABEL: "LT;->handler(I)I"
// CHECK:         %[[FIRST:.*]] = hgraph.invoke
// CHECK-NEXT:    hgraph.try ^bb1 catch ^bb3(%arg0 : i32)
// CHECK:         %[[SECOND:.*]] = hgraph.invoke
// CHECK-NEXT:    hgraph.try ^bb2 catch ^bb3(%[[FIRST]] : i32)
// CHECK:         hgraph.return %[[SECOND]]
// CHECK:       ^bb3(%[[BEFORE:.*]]: i32):
// CHECK:         hgraph.return %[[BEFORE]]
hgraph.method static "LT;->handler(I)I"(%x: i32) locals {
  %v0 = hgraph.local v0
  hgraph.local_store %v0, %x : i32
  %e = hgraph.env pc 0
  %first = hgraph.invoke static "LT;->count(I)I"(%x) at %e
  hgraph.try ^one catch ^handler
^one:
  hgraph.local_store %v0, %first : i32
  %second = hgraph.invoke static "LT;->count(I)I"(%x) at %e
  hgraph.try ^two catch ^handler
^two:
  hgraph.local_store %v0, %second : i32
  %r = hgraph.local_load %v0 : i32
  hgraph.return %r : i32
^handler:
  %exception = hgraph.caught
  %before = hgraph.local_load %v0 : i32
  hgraph.return %before : i32
}

// Overwriting half of a pair kills it, and a pair kills its second register.
// CHECK-LABEL: "LT;->halves(JLjava/lang/Object;)V"
// CHECK:         hgraph.env pc 1 [v1 = %arg1 : !hgraph.ref]
// CHECK:         hgraph.env pc 2 [v0 = %arg0 : i64]
hgraph.method static "LT;->halves(JLjava/lang/Object;)V"(%l: i64, %o: !hgraph.ref) locals {
  %v0 = hgraph.local v0
  %v1 = hgraph.local v1
  hgraph.local_store %v0, %l : i64
  hgraph.local_store %v1, %o : !hgraph.ref
  %e1 = hgraph.env pc 1
  hgraph.local_store %v0, %l : i64
  %e2 = hgraph.env pc 2
  hgraph.return
}
