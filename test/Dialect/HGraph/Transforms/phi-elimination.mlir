// RUN: dex-opt %s --hgraph-dead-phis | FileCheck %s --check-prefixes=CHECK,DEAD
// RUN: dex-opt %s --hgraph-redundant-phis | FileCheck %s --check-prefixes=CHECK,REDUNDANT

// %dead and %cycle feed only each other and an environment. %same merges one
// value, and %feeder is live only through %live.
// CHECK-LABEL: "LT;->loop(II)I"
// DEAD:        ^bb1(%[[SAME:[^:]*]]: i32, %[[FEEDER:[^:]*]]: i32, %[[LIVE:[^:]*]]: i32):
// DEAD-NEXT:     hgraph.env pc 0 [v1 = %[[SAME]] : i32]
// DEAD:          hgraph.goto ^bb1(%[[SAME]], %arg1, %[[FEEDER]] : i32, i32, i32)
// REDUNDANT:   ^bb1(%v0: i32, %{{[^:]*}}: i32, %{{[^:]*}}: i32, %{{[^:]*}}: i32):
// REDUNDANT-NEXT: hgraph.env pc 0 [v0 = %v0 : i32, v1 = %arg0 : i32]
hgraph.method static "LT;->loop(II)I"(%a: i32, %b: i32) {
  hgraph.goto ^loop(%a, %b, %a, %a, %a : i32, i32, i32, i32, i32)
^loop(%dead: i32, %cycle: i32, %same: i32, %feeder: i32, %live: i32):
  %e = hgraph.env pc 0 [v0 = %dead : i32, v1 = %same : i32]
  hgraph.suspend_check at %e
  hgraph.if lt %same, %live : i32 then ^latch else ^exit
^latch:
  hgraph.goto ^loop(%cycle, %dead, %same, %b, %feeder : i32, i32, i32, i32, i32)
^exit:
  hgraph.return %a : i32
}

// A debuggable method keeps the phis that its environments use.
// CHECK-LABEL: "LT;->debuggable(II)V"
// CHECK:       ^bb1(%v0: i32):
hgraph.method static "LT;->debuggable(II)V"(%a: i32, %b: i32) debuggable {
  hgraph.goto ^loop(%a : i32)
^loop(%p: i32):
  %e = hgraph.env pc 0 [v0 = %p : i32]
  hgraph.suspend_check at %e
  hgraph.goto ^loop(%b : i32)
}
