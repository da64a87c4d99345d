// RUN: dex-opt %s --split-input-file --verify-diagnostics

hgraph.method static "LT;->f(I)I"(%a: i32) {
  %ror = hgraph.constant 3 : i32
  // expected-error @+1 {{needs a constant kind of shift, and a constant distance below the width}}
  %r = hgraph.intrinsic add_shifted(%a, %a, %ror, %ror) : (i32, i32, i32, i32) -> i32
  hgraph.return %r : i32
}

// -----

hgraph.method static "LT;->g(I)I"(%a: i32) {
  %eight = hgraph.constant 8 : i32
  // expected-error @+1 {{needs a constant number of bits, and a constant distance of at most 4}}
  %r = hgraph.intrinsic add_extended(%a, %a, %eight, %eight) : (i32, i32, i32, i32) -> i32
  hgraph.return %r : i32
}

// -----

hgraph.method static "LT;->h([II)V"(%a: !hgraph.ref, %i: i32) {
  // expected-error @+1 {{needs a constant offset of at most 255}}
  %r = hgraph.intrinsic array_data(%a, %i) : (!hgraph.ref, i32) -> !hgraph.ref
  hgraph.return
}
