// RUN: dex-opt %s --hgraph-O0 | FileCheck %s --check-prefixes=CHECK,PLAIN
// RUN: dex-opt %s --hgraph-O1 | FileCheck %s --check-prefixes=CHECK,INLINED
// RUN: dex-opt %s --pass-pipeline='builtin.module(hgraph-O2)' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,INLINED
// RUN: dex-opt %s --pass-pipeline='builtin.module(hgraph.method(hgraph-O2))' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,INLINED

// The callee is allocated before its caller starts, so the inliner needs a copy.
hgraph.method static "LMain;->twice(I)I"(%x: i32) {
  %0 = hgraph.add %x, %x : i32
  hgraph.return %0 : i32
}

// CHECK-LABEL: "LMain;->answer()I"() allocated
// PLAIN:       hgraph.invoke
// INLINED:     hgraph.constant 42
// INLINED-NOT: hgraph.invoke
hgraph.method static "LMain;->answer()I"() {
  %half = hgraph.constant 21 : i32
  %env = hgraph.env pc 0
  %0 = hgraph.invoke static "LMain;->twice(I)I"(%half) at %env
  hgraph.return %0 : i32
}
