// RUN: dex-opt %s --hgraph-inline=max-guards=2 | FileCheck %s

hgraph.class interface abstract "LShape;" {
  hgraph.declare public abstract "sides()I"
}
hgraph.class "LSquare;" implements "LShape;" {
}
hgraph.class "LOpaque;" implements "LShape;" {
  hgraph.declare public native "sides()I"
}
hgraph.class "LStranger;" {
  hgraph.declare public native "sides()I"
}

hgraph.method public "LSquare;->sides()I"(%this: !hgraph.ref) {
  %n = hgraph.constant 4 : i32
  hgraph.return %n : i32
}

// What cannot be inlined is still called directly. Nothing is left for the last call.
// CHECK-LABEL: "LT;->covered
// CHECK-DAG: hgraph.if eq {{.*}} weights [70, 30]
// CHECK-DAG: hgraph.if eq {{.*}} weights [30, 0]
// CHECK-DAG: hgraph.invoke direct "LOpaque;->sides()I"
// CHECK-DAG: hgraph.invoke interface "LShape;->sides()I"(%arg0) at %{{[0-9]+$}}
hgraph.method static "LT;->covered(LShape;)I"(%s: !hgraph.ref) {
  %e = hgraph.env pc 0
  %n = hgraph.invoke interface "LShape;->sides()I"(%s) at %e likely "70% LSquare; 30% LOpaque;"
  hgraph.return %n : i32
}

// CHECK-LABEL: "LT;->scattered
// CHECK-NOT: hgraph.if
// CHECK: hgraph.invoke hot interface
hgraph.method static "LT;->scattered(LShape;)I"(%s: !hgraph.ref) {
  %e = hgraph.env pc 0
  %n = hgraph.invoke interface "LShape;->sides()I"(%s) at %e likely "10% LSquare; 10% LOpaque;"
  hgraph.return %n : i32
}

// CHECK-LABEL: "LT;->impossible
// CHECK-NOT: hgraph.load_class "LStranger;"
// CHECK: hgraph.if eq {{.*}} weights [20, 0]
hgraph.method static "LT;->impossible(LShape;)I"(%s: !hgraph.ref) {
  %e = hgraph.env pc 0
  %n = hgraph.invoke interface "LShape;->sides()I"(%s) at %e likely "60% LStranger; 20% LAbsent; 20% LSquare;"
  hgraph.return %n : i32
}
