// REQUIRES: core
// RUN: dex-opt %s --hgraph-gvn --hgraph-simplify --hgraph-dce | FileCheck %s

// No call changes a string's bytes, but one may compute its hash.
// CHECK-LABEL: "LT;->acrossCall(Ljava/lang/String;)I"
// CHECK: String;->coder:B
// CHECK: String;->hash:I
// CHECK: hgraph.invoke
// CHECK-NOT: String;->coder:B
// CHECK: String;->hash:I
hgraph.method static "LT;->acrossCall(Ljava/lang/String;)I"(%s: !hgraph.ref) {
  %e = hgraph.env pc 0
  %a = hgraph.field_get %s, "Ljava/lang/String;->coder:B"
  %b = hgraph.field_get %s, "Ljava/lang/String;->hash:I"
  hgraph.invoke static "LT;->use(II)V"(%a, %b) at %e
  %c = hgraph.field_get %s, "Ljava/lang/String;->coder:B"
  %d = hgraph.field_get %s, "Ljava/lang/String;->hash:I"
  %r = hgraph.add %c, %d : i32
  hgraph.return %r : i32
}

// CHECK-LABEL: "LT;->literal()I"
// CHECK-NEXT: hgraph.constant 3 : i32
// CHECK-NEXT: hgraph.return
hgraph.method static "LT;->literal()I"() {
  %s = hgraph.load_string "a€b"
  %bytes = hgraph.field_get %s, "Ljava/lang/String;->value:[B"
  %coder = hgraph.field_get %s, "Ljava/lang/String;->coder:B"
  %size = hgraph.array_length %bytes
  %length = hgraph.shr %size, %coder : i32
  hgraph.return %length : i32
}
