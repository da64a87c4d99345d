// RUN: dex-opt %s --whole-program --hgraph-inline=max-guards=2 --hgraph-inline=max-guards=2 \
// RUN:   | FileCheck %s

hgraph.class interface abstract "LShape;" {
  hgraph.declare public abstract "sides()I"
}
hgraph.class "LSquare;" implements "LShape;" {
}
hgraph.class abstract "LNode;" {
  hgraph.declare abstract "arity()I"
  hgraph.declare abstract "kind()I"
}
hgraph.class "LLeaf;" extends "LNode;" {
  hgraph.declare native "kind()I"
}
hgraph.class "LPair;" extends "LNode;" {
  hgraph.declare native "kind()I"
}
hgraph.class "LSum;" extends "LPair;" {
  hgraph.declare native "kind()I"
}

hgraph.method public "LSquare;->sides()I"(%this: !hgraph.ref) {
  %n = hgraph.constant 4 : i32
  hgraph.return %n : i32
}
hgraph.method "LLeaf;->arity()I"(%this: !hgraph.ref) {
  %n = hgraph.constant 0 : i32
  hgraph.return %n : i32
}
hgraph.method "LPair;->arity()I"(%this: !hgraph.ref) {
  %n = hgraph.constant 2 : i32
  hgraph.return %n : i32
}

// A proxy may implement the interface, so the call stays, with one guard.
// CHECK-LABEL: "LT;->open(LShape;)I"
// CHECK: %[[SQUARE:.*]] = hgraph.load_class "LSquare;"
// CHECK: %[[CLASS:.*]] = hgraph.class_of %arg0
// CHECK: hgraph.if eq %[[CLASS]], %[[SQUARE]]
// CHECK-NOT: hgraph.class_of
// CHECK: hgraph.invoke interface
// CHECK-NEXT: hgraph.try
hgraph.method static "LT;->open(LShape;)I"(%shape: !hgraph.ref) {
  %e = hgraph.env pc 0
  %n = hgraph.invoke interface "LShape;->sides()I"(%shape) at %e
  hgraph.try ^next catch ^handler
^next:
  hgraph.return %n : i32
^handler:
  %exception = hgraph.caught
  hgraph.throw %exception at %e
  hgraph.unreachable
}

// What is not a Leaf is a Pair.
// CHECK-LABEL: "LT;->closed(LNode;)I"
// CHECK: hgraph.if
// CHECK-NOT: hgraph.if
// CHECK-NOT: hgraph.invoke
hgraph.method static "LT;->closed(LNode;)I"(%node: !hgraph.ref) {
  %e = hgraph.env pc 0
  %n = hgraph.invoke virtual "LNode;->arity()I"(%node) at %e
  hgraph.return %n : i32
}

// CHECK-LABEL: "LT;->keepsThreeTargets(LNode;)I"
// CHECK-NEXT: hgraph.env
// CHECK-NEXT: hgraph.invoke virtual
hgraph.method static "LT;->keepsThreeTargets(LNode;)I"(%node: !hgraph.ref) {
  %e = hgraph.env pc 0
  %n = hgraph.invoke virtual "LNode;->kind()I"(%node) at %e
  hgraph.return %n : i32
}
