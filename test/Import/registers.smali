# Locals, and what a run of code need not load or check again.

# REQUIRES: smali
# RUN: smali assemble --api 28 %s -o %t.dex
# RUN: dex-translate --import-dex %t.dex | FileCheck %s

.class LTest;
.super Ljava/lang/Object;
.field x:I
.field final y:I

# CHECK-LABEL: "LTest;-><init>()V"(
# CHECK-SAME:    %[[THIS:[^:]+]]: !hgraph.ref) locals
# CHECK-NOT:     null_check
# CHECK:         hgraph.invoke direct "Ljava/lang/Object;-><init>()V"(%[[THIS]])
# CHECK-NEXT:    hgraph.constructor_fence %[[THIS]]
# CHECK-NEXT:    hgraph.return
.method constructor <init>()V
  .locals 0
  invoke-direct {p0}, Ljava/lang/Object;-><init>()V
  return-void
.end method

# The array's type decides what aget loads.
# CHECK-LABEL: "LTest;->arrays(
# CHECK:         %[[ARRAY:.+]] = hgraph.null_check
# CHECK-NEXT:    %[[LENGTH:.+]] = hgraph.array_length %[[ARRAY]]
# CHECK-NEXT:    %[[INDEX:.+]] = hgraph.bounds_check %{{.+}}, %[[LENGTH]]
# CHECK-NEXT:    hgraph.array_get float %[[ARRAY]][%[[INDEX]]]
# CHECK:         hgraph.store_check
# CHECK-NEXT:    hgraph.array_set
# CHECK-NOT:     hgraph.{{store|null}}_check
# CHECK:         hgraph.array_set
# CHECK:         hgraph.null_check
# CHECK-NEXT:    hgraph.unreachable
.method static arrays([F[Ljava/lang/Object;I)V
  .locals 1
  aget v0, p0, p2
  aput-object p0, p1, p2
  const/4 v0, 0
  aput-object v0, p1, p2
  aget v0, v0, p2
  return-void
.end method

# CHECK-LABEL: "LTest;->constants(
# CHECK-SAME:    %[[X:[^:]+]]: f32)
# CHECK:         %[[ONE:.+]] = hgraph.constant 1.0{{.*}} : f32
# CHECK:         hgraph.add %[[X]], %[[ONE]] : f32
.method static constants(F)F
  .locals 2
  const/high16 v0, 0x3f800000
  move v1, v0
  add-float/2addr p0, v1
  return p0
.end method

# CHECK-LABEL: "LTest;->divisions(
# CHECK-NOT:     div_zero_check
# CHECK:         hgraph.div
# CHECK:         %[[DIVISOR:.+]] = hgraph.div_zero_check
# CHECK-NEXT:    hgraph.rem %{{.+}}, %[[DIVISOR]]
.method static divisions(II)I
  .locals 0
  div-int/lit8 p0, p0, 3
  rem-int/2addr p0, p1
  return p0
.end method

# CHECK-LABEL: "LTest;->forwarding(
# CHECK-SAME:    %[[X:[^:]+]]: i32)
# CHECK:         %[[TEN:.+]] = hgraph.constant 10 : i32
# CHECK-NEXT:    %[[V3:.+]] = hgraph.local v3
# CHECK-NEXT:    %[[V1:.+]] = hgraph.local v1
# CHECK-NEXT:    hgraph.local_store %[[V3]], %[[X]]
# CHECK-NEXT:    %[[ENV:.+]] = hgraph.env pc 0
# CHECK-NEXT:    hgraph.suspend_check at %[[ENV]]
# CHECK-NEXT:    %[[LESS:.+]] = hgraph.sub %[[TEN]], %[[X]]
# CHECK-NEXT:    hgraph.local_store %[[V1]], %[[LESS]]
# CHECK-NEXT:    hgraph.return %[[LESS]]
.method static forwarding(I)I
  .locals 3
  rsub-int/lit8 v1, p0, 10
  return v1
.end method

# One check serves a run. After a merge the register is loaded again.
# CHECK-LABEL: "LTest;->nullChecks(
# CHECK:         %[[ENV:.+]] = hgraph.env pc 1 line 7
# CHECK-NEXT:    %[[CHECKED:.+]] = hgraph.null_check %{{.+}} at %[[ENV]]
# CHECK-NEXT:    hgraph.field_get %[[CHECKED]], "LTest;->x:I"
# CHECK:         hgraph.if
# CHECK-NOT:     null_check
# CHECK:         hgraph.field_set %[[CHECKED]]
# CHECK:         %[[LOADED:.+]] = hgraph.local_load %{{.+}} : !hgraph.ref
# CHECK-NEXT:    hgraph.env pc 7 line 9
# CHECK-NEXT:    hgraph.null_check %[[LOADED]]
.method static nullChecks(LTest;)V
  .locals 1
  nop
  .line 7
  iget v0, p0, LTest;->x:I
  if-eqz v0, :merge
  iput v0, p0, LTest;->x:I
  :merge
  .line 9
  iget v0, p0, LTest;->x:I
  return-void
.end method

# Neither object that merges here can be null.
# CHECK-LABEL: "LTest;->neverNull(
# CHECK-NOT:     null_check
# CHECK:         %[[CAST:.+]] = hgraph.check_cast non_null
# CHECK-NOT:     null_check
# CHECK:         hgraph.field_get %[[CAST]]
.method neverNull(Z)V
  .locals 0
  if-eqz p1, :merge
  const-string p0, "text"
  :merge
  check-cast p0, LTest;
  iget p1, p0, LTest;->x:I
  return-void
.end method
