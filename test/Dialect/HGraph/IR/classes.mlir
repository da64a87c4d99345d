// RUN: dex-opt %s | dex-opt | FileCheck %s
// RUN: dex-opt %s --mlir-print-op-generic | dex-opt | FileCheck %s
// RUN: dex-opt %s --emit-bytecode | dex-opt | FileCheck %s

// CHECK: hgraph.class "LEmpty;"{{$}}
hgraph.class "LEmpty;" {}

// CHECK-NEXT: hgraph.class external public interface abstract "LShape;" {
// CHECK-NEXT:   hgraph.declare public abstract "area()D"
// CHECK-NEXT: }
hgraph.class external public interface abstract "LShape;" {
  hgraph.declare public abstract "area()D"
}

// CHECK-NEXT: hgraph.class final "LSquare;" extends "LEmpty;" implements "LShape;", "Ljava/lang/Cloneable;" source "Square.java" unverifiable "bad" {
// CHECK-NEXT:   hgraph.field private volatile "side:D"
// CHECK-NEXT:   hgraph.declare bridge varargs "of([I)V"
hgraph.class final "LSquare;" extends "LEmpty;" implements "LShape;", "Ljava/lang/Cloneable;"
    source "Square.java" unverifiable "bad" {
  hgraph.field private volatile "side:D"
  hgraph.declare bridge varargs "of([I)V"
}

// CHECK-LABEL: "LValues;"
hgraph.class "LValues;" {
  // CHECK-NEXT: "z:Z" = true
  hgraph.field static "z:Z" = true
  // CHECK-NEXT: "i:I" = -2147483648
  hgraph.field static "i:I" = -2147483648
  // CHECK-NEXT: "j:J" = long 5000000000
  hgraph.field static "j:J" = 5000000000
  // CHECK-NEXT: "f:F" = float 1.500000e+00
  hgraph.field static "f:F" = float 1.5
  // CHECK-NEXT: "nan:F" = float 0x7F800001
  hgraph.field static "nan:F" = float 0x7F800001
  // CHECK-NEXT: "d:D" = double -0.000000e+00
  hgraph.field static "d:D" = double -0.0
  // CHECK-NEXT: = "a\C0\80b"
  hgraph.field static "s:Ljava/lang/String;" = "a\C0\80b"
  // CHECK-NEXT: = ""
  hgraph.field static "e:Ljava/lang/String;" = ""
  // CHECK-NEXT: = class "[I"
  hgraph.field static "c:Ljava/lang/Class;" = class "[I"
}

// CHECK-LABEL: "LAnnotated;"
// CHECK-SAME: annotations ["LMarker;", "LTag;" {value = [1, byte -1, short 2, char 65535], "odd name" = annotation "LInner;" {n = null}}]
hgraph.class "LAnnotated;" annotations ["LMarker;", "LTag;" {
    value = [1, byte -1, short 2, char 65535], "odd name" = annotation "LInner;" {n = null}}] {
  // CHECK-NEXT: "f:I" annotations ["LTag;" {e = enum "LColor;->RED:LColor;", f = field "LA;->f:I", none = []}]
  hgraph.field "f:I" annotations ["LTag;" {e = enum "LColor;->RED:LColor;", f = field "LA;->f:I", none = []}]
  // CHECK-NEXT: "m()V" annotations ["LTag;" {m = method "LA;->m(I)V", t = method_type "()V", h = method_handle}]{{$}}
  hgraph.declare "m()V" annotations ["LTag;" {m = method "LA;->m(I)V", t = method_type "()V", h = method_handle}]
  // CHECK-NEXT: "set(II)V" annotations [] parameters {{\[}}[], ["LPositive;"]]
  hgraph.declare "set(II)V" annotations [] parameters [[], ["LPositive;"]]
}
