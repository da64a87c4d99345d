// RUN: dex-opt %s --no-core-library --hgraph-intrinsics --hgraph-intrinsics | FileCheck %s

hgraph.class final "Ljava/lang/Integer;" {
  hgraph.field static "size:I"
  hgraph.declare static "<clinit>()V"
  hgraph.declare static "rotateLeft(II)I"
  hgraph.declare static "bitCount(I)I"
}
hgraph.class final "Ljava/lang/System;" {
  hgraph.declare static native "arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V"
}
hgraph.class final "Ljava/util/Objects;" {
  hgraph.declare static "checkIndex(II)I"
}
hgraph.class final "Ljdk/internal/misc/Unsafe;" {
  hgraph.declare public native "putReferenceRelease(Ljava/lang/Object;JLjava/lang/Object;)V"
}
hgraph.class "Ljava/lang/ref/Reference;" {
  hgraph.field "referent:Ljava/lang/Object;"
  hgraph.declare public "get()Ljava/lang/Object;"
}

// CHECK-LABEL: "LT;->rotate(II)I"
// CHECK-NOT: clinit_check
// CHECK: %[[N:.*]] = hgraph.neg %arg1
// CHECK-NEXT: hgraph.ror %arg0, %[[N]]
hgraph.method static "LT;->rotate(II)I"(%x: i32, %n: i32) {
  %e = hgraph.env pc 0
  %c = hgraph.load_class "Ljava/lang/Integer;"
  %i = hgraph.clinit_check %c at %e
  %r = hgraph.invoke static "Ljava/lang/Integer;->rotateLeft(II)I"(%x, %n) at %e
  hgraph.return %r : i32
}

// CHECK-LABEL: "LT;->keepsCheckForField()I"
// CHECK: hgraph.clinit_check
// CHECK: hgraph.intrinsic bit_count
hgraph.method static "LT;->keepsCheckForField()I"() {
  %e = hgraph.env pc 0
  %c = hgraph.load_class "Ljava/lang/Integer;"
  %i = hgraph.clinit_check %c at %e
  %x = hgraph.field_get %c, "Ljava/lang/Integer;->size:I"
  %r = hgraph.invoke static "Ljava/lang/Integer;->bitCount(I)I"(%x) at %e
  hgraph.return %r : i32
}

// The call stays, once, to throw into the handler.
// CHECK-LABEL: "LT;->guarded(II)I"
// CHECK: hgraph.if lt %arg1, %{{.*}} then ^[[THROW:bb[0-9]+]]
// CHECK: hgraph.if uge %arg0, %arg1 : i32 then ^[[THROW]]
// CHECK: ^[[THROW]]:
// CHECK-NEXT: hgraph.invoke static "Ljava/util/Objects;->checkIndex(II)I"
// CHECK-NEXT: hgraph.try
// CHECK: hgraph.unreachable
hgraph.method static "LT;->guarded(II)I"(%i: i32, %n: i32) {
  %e = hgraph.env pc 0
  %r = hgraph.invoke static "Ljava/util/Objects;->checkIndex(II)I"(%i, %n) at %e
  hgraph.try ^next catch ^handler(%n : i32)
^next:
  hgraph.return %r : i32
^handler(%m: i32):
  %exception = hgraph.caught
  hgraph.return %m : i32
}

// CHECK-LABEL: "LT;->copy([I[ILjava/lang/Object;I)V"
// CHECK: hgraph.intrinsic copy_memory(%arg0,
// CHECK: hgraph.intrinsic try_array_copy(%arg0,
// CHECK-NOT: hgraph.intrinsic
// CHECK: hgraph.return
hgraph.method static "LT;->copy([I[ILjava/lang/Object;I)V"(%a: !hgraph.ref, %b: !hgraph.ref, %any: !hgraph.ref, %n: i32) {
  %e = hgraph.env pc 0
  hgraph.invoke static "Ljava/lang/System;->arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V"(%a, %n, %b, %n, %n) at %e
  hgraph.invoke static "Ljava/lang/System;->arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V"(%a, %n, %any, %n, %n) at %e
  hgraph.return
}

// CHECK-LABEL: "LT;->release(
// CHECK: hgraph.unsafe_set release {{.*}} %arg1[%arg2], %arg1
hgraph.method static "LT;->release(LT;LT;J)V"(%u: !hgraph.ref, %o: !hgraph.ref, %at: i64) {
  %e = hgraph.env pc 0
  hgraph.invoke virtual "Ljdk/internal/misc/Unsafe;->putReferenceRelease(Ljava/lang/Object;JLjava/lang/Object;)V"(%u, %o, %at, %o) at %e
  hgraph.return
}

// A subclass may override it.
// CHECK-LABEL: "LT;->keepsDispatch(
// CHECK: hgraph.invoke virtual
// CHECK-NEXT: hgraph.unsafe_get acquire
hgraph.method static "LT;->keepsDispatch(LT;)V"(%r: !hgraph.ref) {
  %e = hgraph.env pc 0
  %0 = hgraph.invoke virtual "Ljava/lang/ref/Reference;->get()Ljava/lang/Object;"(%r) at %e
  %1 = hgraph.invoke direct "Ljava/lang/ref/Reference;->get()Ljava/lang/Object;"(%r) at %e
  hgraph.return
}
