# REQUIRES: smali
# RUN: smali assemble --api 28 %s -o %t.dex

# With no optimization allowed, -O2 is -O0. A limit that is not reached changes nothing.
# RUN: dex-translate %t.dex -O0 -o %t.O0.o
# RUN: dex-translate %t.dex -O2 -o %t.O2.o
# RUN: not cmp %t.O0.o %t.O2.o
# RUN: dex-translate %t.dex -O2 --pass-limit=0 -o - | cmp - %t.O0.o
# RUN: dex-translate %t.dex -O2 --pass-limit=100000 -o - | cmp - %t.O2.o

# RUN: dex-translate %t.dex --passes=hgraph-gvn,hgraph-dce --pass-limit=3 -o %t.o 2>&1 \
# RUN:   | FileCheck %s --check-prefix=LIMIT
# LIMIT: last optimization: 3, hgraph-gvn on LSample;->caller(I)I

# RUN: not dex-translate %t.dex --passes=hgraph-magic -o %t.o 2>&1 \
# RUN:   | FileCheck %s --check-prefix=UNKNOWN
# UNKNOWN: 'hgraph-magic' does not refer to a registered pass

# A reproducer has the callee but no other method, and replays the inlining.
# RUN: dex-translate %t.dex --import-dex --method=caller --emit-reproducer -O1 -o %t.mlir
# RUN: FileCheck %s --check-prefix=SAVED --implicit-check-not=hgraph.method < %t.mlir
# SAVED: hgraph.method {{.*}}callee
# SAVED: hgraph.method {{.*}}caller
# SAVED: pipeline: "builtin.module(hgraph.method(hgraph-build-ssa{{.*}}hgraph-linear-scan
# RUN: dex-opt %t.mlir --run-reproducer | FileCheck %s --check-prefix=REPLAYED
# REPLAYED: hgraph.method {{.*}}caller{{.*}}allocated
# REPLAYED-NOT: hgraph.invoke
# REPLAYED: hgraph.mul

# RUN: not dex-translate %t.dex --import-dex --method=absent --emit-reproducer 2>&1 \
# RUN:   | FileCheck %s --check-prefix=ABSENT
# ABSENT: error: no method with code matches --method

.class LSample;
.super Ljava/lang/Object;

.method static callee(I)I
  .registers 1
  mul-int/2addr p0, p0
  return p0
.end method

.method static caller(I)I
  .registers 1
  invoke-static {p0}, LSample;->callee(I)I
  move-result p0
  return p0
.end method

.method static unrelated()V
  .registers 0
  return-void
.end method
