# Code that does not decode or points astray. The assembler refuses most of it,
# so some methods are patched.

# REQUIRES: smali
# RUN: smali assemble --api 28 %s -o %t.dex
# RUN: python3 %S/Inputs/patch-dex.py %t.dex 13000171=3e000171 13000271=18000271 \
# RUN:   13000371=1a000371 13000471=29000100 13000571=29000000 13000671=2900f0ff \
# RUN:   14000771=2b000300 14000871=26000300 14000971=71600000 0a710000=0c710000
# RUN: dex-translate --import-dex %t.dex | FileCheck %s

.class LBad;
.super Ljava/lang/Object;

# CHECK-DAG: ->unusedOpcode({{.*}} at pc 0: the opcode is unused, or the instruction is cut short"
.method static unusedOpcode()V
  .registers 1
  const/16 v0, 0x7101
  return-void
.end method

# CHECK-DAG: ->cutShort({{.*}} at pc 0: the opcode is unused, or the instruction is cut short"
.method static cutShort()V
  .registers 2
  const/16 v0, 0x7102
  return-void
.end method

# CHECK-DAG: ->stringIndex({{.*}} at pc 0: an index is out of range"
.method static stringIndex()V
  .registers 1
  const/16 v0, 0x7103
  return-void
.end method

# CHECK-DAG: ->intoInstruction({{.*}} at pc 1: a branch or handler leads here, where no instruction starts"
.method static intoInstruction()V
  .registers 1
  const/16 v0, 0x7104
  return-void
.end method

# CHECK-DAG: ->toItself({{.*}} at pc 0: only goto/32 may branch to itself"
.method static toItself()V
  .registers 1
  const/16 v0, 0x7105
  return-void
.end method

# CHECK-DAG: ->beforeStart({{.*}} at pc 0: the offset leads out of the method"
.method static beforeStart()V
  .registers 1
  const/16 v0, 0x7106
  return-void
.end method

# CHECK-DAG: ->noTable({{.*}} at pc 0: the offset does not lead to a switch table of this kind"
.method static noTable()V
  .registers 1
  const v0, 0x7107
  return-void
.end method

# CHECK-DAG: ->noData({{.*}} at pc 0: the offset does not lead to array data"
.method static noData()V
  .registers 1
  const v0, 0x7108
  return-void
.end method

# CHECK-DAG: ->sixArguments({{.*}} at pc 0: there are more than five argument registers"
.method static sixArguments()V
  .registers 1
  const v0, 0x7109
  return-void
.end method

# CHECK-DAG: ->unsortedKeys({{.*}} at pc 0: the keys of the switch do not ascend"
.method static unsortedKeys(I)V
  .registers 1
  sparse-switch p0, :cases
  :done
  return-void
  :cases
  .sparse-switch
  0x710a -> :done
  0x710b -> :done
  .end sparse-switch
.end method

# Even where it cannot be reached.
# CHECK-DAG: ->register({{.*}} at pc 1: a register is out of range"
.method static register()V
  .registers 1
  return-void
  const/4 v1, 0
.end method

# CHECK-DAG: ->upperHalf({{.*}} at pc 0: a register is out of range"
.method static upperHalf()V
  .registers 1
  const-wide/16 v0, 0
  return-void
.end method

# CHECK-DAG: ->range({{.*}} at pc 0: a register is out of range"
.method static range()V
  .registers 2
  invoke-static/range {v1 .. v2}, LAbsent;->f(J)V
  return-void
.end method

# CHECK-DAG: ->offTheEnd({{.*}} at pc 0: control runs off the end of the code"
.method static offTheEnd()V
  .registers 1
  const/4 v0, 0
.end method

# CHECK-DAG: ->intoData({{.*}} at pc 1: control runs off the end of the code"
.method static intoData([I)V
  .registers 1
  nop
  fill-array-data p0, :data
  :data
  .array-data 4
  1
  .end array-data
.end method
