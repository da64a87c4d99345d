// REQUIRES: core
// RUN: dex-opt %s --hgraph-fold-statics | FileCheck %s

// CHECK-LABEL: "LT;->length()I"
// CHECK:         %[[LENGTH:.*]] = hgraph.constant 36 : i32
// CHECK-NOT:     _check
// CHECK:         hgraph.return %[[LENGTH]]
hgraph.method static "LT;->length()I"() {
  %e = hgraph.env pc 0
  %class = hgraph.load_class "Ljava/lang/Integer;"
  %ready = hgraph.clinit_check %class at %e
  %digits = hgraph.field_get %ready, "Ljava/lang/Integer;->digits:[B"
  %array = hgraph.null_check %digits at %e
  %length = hgraph.array_length %array
  hgraph.return %length : i32
}

// CHECK-LABEL: "LT;->type()Ljava/lang/Object;"
// CHECK:         %[[TYPE:.*]] = hgraph.load_class "J"
// CHECK-NEXT:    hgraph.return %[[TYPE]]
hgraph.method static "LT;->type()Ljava/lang/Object;"() {
  %class = hgraph.load_class "Ljava/lang/Long;"
  %type = hgraph.field_get %class, "Ljava/lang/Long;->TYPE:Ljava/lang/Class;"
  hgraph.return %type : !hgraph.ref
}

// File's initializer asks the system, and the runtime sets System.out.
// CHECK-LABEL: "LT;->unknown()V"
// CHECK:         hgraph.clinit_check
// CHECK-NEXT:    hgraph.field_get
// CHECK:         hgraph.field_get
// CHECK-NEXT:    hgraph.null_check
hgraph.method static "LT;->unknown()V"() {
  %e = hgraph.env pc 0
  %file = hgraph.load_class "Ljava/io/File;"
  %ready = hgraph.clinit_check %file at %e
  %separator = hgraph.field_get %ready, "Ljava/io/File;->separatorChar:C"
  %system = hgraph.load_class "Ljava/lang/System;"
  %out = hgraph.field_get %system, "Ljava/lang/System;->out:Ljava/io/PrintStream;"
  %stream = hgraph.null_check %out at %e
  hgraph.return
}
