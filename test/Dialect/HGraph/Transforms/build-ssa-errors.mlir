// RUN: dex-opt %s --hgraph-build-ssa --split-input-file --verify-diagnostics

hgraph.method static "LT;->conflict(IF)I"(%i: i32, %f: f32) locals {
  %v0 = hgraph.local v0
  hgraph.local_store %v0, %i : i32
  hgraph.if eq %i, %i : i32 then ^other else ^merge
^other:
  hgraph.local_store %v0, %f : f32
  hgraph.goto ^merge
^merge:
  // expected-error @below {{reads v0 of LT;->conflict(IF)I, which does not hold a value of type 'i32' on every path}}
  %r = hgraph.local_load %v0 : i32
  hgraph.return %r : i32
}

// -----

hgraph.method static "LT;->undefined()I"() locals {
  %v0 = hgraph.local v0
  // expected-error @below {{does not hold a value of type 'i32'}}
  %r = hgraph.local_load %v0 : i32
  hgraph.return %r : i32
}

// -----

hgraph.method static "LT;->mixed(Ljava/lang/Object;I)V"(%o: !hgraph.ref, %i: i32) locals {
  %v0 = hgraph.local v0
  hgraph.local_store %v0, %o : !hgraph.ref
  %a = hgraph.local_load %v0 : i32
  // expected-error @below {{compares a reference with a number}}
  hgraph.if eq %a, %i : i32 then ^exit else ^exit
^exit:
  hgraph.return
}
