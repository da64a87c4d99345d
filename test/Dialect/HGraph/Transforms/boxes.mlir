// REQUIRES: core
// RUN: dex-opt %s --hgraph-inline --hgraph-simplify --hgraph-dce | FileCheck %s

// CHECK-LABEL: "LT;->roundTrip(J)J"
// CHECK-NEXT: hgraph.return %arg0
hgraph.method static "LT;->roundTrip(J)J"(%x: i64) {
  %e = hgraph.env pc 0
  %box = hgraph.invoke static "Ljava/lang/Long;->valueOf(J)Ljava/lang/Long;"(%x) at %e
  %f = hgraph.env pc 4 [v0 = %box : !hgraph.ref]
  %checked = hgraph.null_check %box at %f
  %y = hgraph.invoke virtual "Ljava/lang/Long;->longValue()J"(%checked) at %f
  hgraph.return %y : i64
}

// Parsing may throw.
// CHECK-LABEL: "LT;->keepsParsing(Ljava/lang/String;)V"
// CHECK: hgraph.invoke
hgraph.method static "LT;->keepsParsing(Ljava/lang/String;)V"(%text: !hgraph.ref) {
  %e = hgraph.env pc 0
  %box = hgraph.invoke static "Ljava/lang/Long;->valueOf(Ljava/lang/String;)Ljava/lang/Long;"(%text) at %e
  hgraph.return
}
