# Code that the JVM would refuse, or that needs absent classes, and is valid dex.

# REQUIRES: smali
# RUN: smali assemble --api 28 %s -o %t.dex
# RUN: dex-translate --import-dex %t.dex -o %t.mlir
# RUN: FileCheck %s --implicit-check-not=hgraph.fail < %t.mlir
# RUN: dex-opt %t.mlir --hgraph-build-ssa -o /dev/null

# CHECK-COUNT-15: hgraph.method

.class LGood;
.super Ljava/lang/Object;
.field own:I

# Sets its own field first, and calls the other constructor through an alias.
.method constructor <init>()V
  .registers 2
  const/4 v0, 1
  iput v0, p0, LGood;->own:I
  move-object v0, p0
  invoke-direct {v0}, Ljava/lang/Object;-><init>()V
  invoke-virtual {p0}, Ljava/lang/Object;->hashCode()I
  return-void
.end method

.method static inlinedConstructor()LGood;
  .registers 1
  new-instance v0, LGood;
  invoke-direct {v0}, Ljava/lang/Object;-><init>()V
  return-object v0
.end method

.method static newInLoop()V
  .registers 2
  :loop
  new-instance v0, Ljava/lang/Object;
  invoke-direct {v0}, Ljava/lang/Object;-><init>()V
  move-object v1, v0
  goto :loop
.end method

.method static narrowed(Ljava/lang/Object;)Ljava/lang/String;
  .registers 2
  instance-of v0, p0, Ljava/lang/String;
  if-eqz v0, :other
  return-object p0
  :other
  const/4 v0, 0
  return-object v0
.end method

.method static narrowedAlias(Ljava/lang/Object;)I
  .registers 3
  move-object v1, p0
  instance-of v0, v1, [I
  if-nez v0, :array
  return v0
  :array
  array-length v0, p0
  return v0
.end method

.method static unrelatedTest(Ljava/lang/String;)Ljava/lang/String;
  .registers 2
  instance-of v0, p0, LGood;
  if-eqz v0, :done
  iget v0, p0, LGood;->own:I
  :done
  return-object p0
.end method

.method static unrelatedArrayTests([I)I
  .registers 2
  instance-of v0, p0, [LGood;
  if-eqz v0, :second
  nop
  :second
  instance-of v0, p0, LGood;
  if-eqz v0, :done
  nop
  :done
  array-length v0, p0
  return v0
.end method

.method static anyInterface(LGood;)Ljava/io/Serializable;
  .registers 1
  return-object p0
.end method

.method static mergedArrays([[LGood;[[Ljava/lang/String;I)Ljava/lang/Object;
  .registers 3
  if-eqz p2, :done
  move-object p0, p1
  :done
  aget-object p0, p0, p2
  aget-object p0, p0, p2
  return-object p0
.end method

.method static absentAsAny(LAbsent;LMissing;)V
  .registers 2
  if-eqz p0, :done
  move-object p0, p1
  :done
  throw p0
.end method

.method static anyAsAbsent(Ljava/lang/Object;)LAbsent;
  .registers 1
  return-object p0
.end method

.method static declaringReceiver(Ljava/lang/String;)I
  .registers 1
  invoke-virtual {p0}, LGood;->hashCode()I
  move-result p0
  return p0
.end method

.method static copiesConflict(IF)V
  .registers 3
  if-eqz p0, :merge
  move p0, p1
  :merge
  move v0, p0
  return-void
.end method

.method static intAsBoolean(I)Z
  .registers 1
  return p0
.end method

.method static unbalancedLock(Ljava/lang/Object;)V
  .registers 1
  monitor-exit p0
  monitor-enter p0
  monitor-enter p0
  return-void
.end method
