// RUN: dex-opt %s | FileCheck %s
// RUN: dex-opt %s --mlir-print-op-generic | dex-opt | FileCheck %s
// RUN: dex-opt %s --emit-bytecode | dex-opt | FileCheck %s

// CHECK: heat -2 {
hgraph.method "LT;->f(I)V"(%this: !hgraph.ref, %i: i32) heat -2 {
  %e = hgraph.env pc 0
  %class = hgraph.class_of %this
  // CHECK: hgraph.count "LT;->f(I)V" checksum 7 pc 3 edge 0 class %
  hgraph.count "LT;->f(I)V" checksum 7 pc 3 edge 0 class %class
  // CHECK: hgraph.invoke hot virtual {{.*}} likely "60% LA; 5% Lodd name;"
  hgraph.invoke hot virtual "LT;->f(I)V"(%this, %i) at %e likely "60% LA; 5% Lodd name;"
  // CHECK: else ^bb2 weights [0, 5]
  hgraph.if eq %i, %i : i32 then ^table else ^end weights [0, 5]
^table:
  // CHECK: else ^bb2 weights [1, 2, 3]
  hgraph.switch %i [1: ^end, 2: ^end] else ^end weights [1, 2, 3]
^end:
  hgraph.return
}
