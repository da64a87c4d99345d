# Handlers, switches and the suspend checks of loops.

# REQUIRES: smali
# RUN: smali assemble --api 28 %s -o %t.dex
# RUN: dex-translate --import-dex %t.dex | FileCheck %s

.class LTest;
.super Ljava/lang/Object;

# A branch backwards is no loop.
# CHECK-LABEL: "LTest;->backwards(
# CHECK:         hgraph.suspend_check
# CHECK-NOT:     hgraph.suspend_check
.method static backwards()V
  .locals 0
  goto :later
  :earlier
  return-void
  :later
  goto :earlier
.end method

# CHECK-LABEL: "LTest;->catchLoop(
# CHECK:         hgraph.try ^{{.+}} catch ^[[HANDLER:[a-z0-9]+]]
# CHECK:       ^[[HANDLER]]:
# CHECK-NEXT:    hgraph.caught
# CHECK-NEXT:    hgraph.env
# CHECK-NEXT:    hgraph.suspend_check
# CHECK-NOT:     hgraph.suspend_check
# CHECK:         hgraph.monitor_exit
.method static catchLoop(Ljava/lang/Object;)V
  .locals 1
  :start
  monitor-enter p0
  return-void
  :handler
  move-exception v0
  monitor-exit p0
  :end
  .catchall {:start .. :end} :handler
  throw v0
.end method

# CHECK-LABEL: "LTest;->dispatch(
# CHECK:         hgraph.div_zero_check
# CHECK-NEXT:    hgraph.try ^[[NORMAL:.+]] catch ^[[HANDLER:[a-z0-9]+]]
# CHECK-NEXT:  ^[[NORMAL]]:
# CHECK-NEXT:    hgraph.div
# CHECK:         hgraph.invoke static
# CHECK-NEXT:    hgraph.try ^{{.+}} catch ^[[HANDLER]]
# CHECK:       ^[[HANDLER]]:
# CHECK-NEXT:    %[[CAUGHT:.+]] = hgraph.caught
# CHECK:         %[[CLASS:.+]] = hgraph.resolve catch_class "LAbsent;"
# CHECK-NEXT:    hgraph.instance_of non_null %[[CAUGHT]], %[[CLASS]]
# CHECK-NEXT:    hgraph.if ne {{.+}} then ^[[FITS:.+]] else ^[[OTHER:[a-z0-9]+]]
# CHECK-NEXT:  ^[[FITS]]:
# CHECK-NEXT:    hgraph.local_store %{{.+}}, %[[CAUGHT]]
# CHECK:       ^[[OTHER]]:
# CHECK-NEXT:    hgraph.throw %[[CAUGHT]]
# CHECK-NEXT:    hgraph.unreachable
.method static dispatch(I)Ljava/lang/Object;
  .locals 1
  const/4 v0, 0
  :start
  div-int/2addr p0, p0
  invoke-static {}, LTest;->backwards()V
  :end
  .catch LAbsent; {:start .. :end} :handler
  return-object v0
  :handler
  move-exception v0
  return-object v0
.end method

# CHECK-LABEL: "LTest;->irreducible(
# CHECK-COUNT-2: hgraph.suspend_check
# CHECK-NOT:     hgraph.suspend_check
.method static irreducible(I)V
  .locals 0
  if-eqz p0, :second
  :first
  add-int/lit8 p0, p0, 1
  :second
  if-nez p0, :first
  return-void
.end method

# CHECK-LABEL: "LTest;->loopToStart(
# CHECK:         hgraph.suspend_check
# CHECK-NEXT:    hgraph.goto ^[[LOOP:.+]]
# CHECK-NEXT:  ^[[LOOP]]:
# CHECK-NEXT:    hgraph.env pc 0
# CHECK-NEXT:    hgraph.suspend_check
# CHECK-NEXT:    hgraph.goto ^[[LOOP]]
.method static loopToStart()V
  .locals 0
  :start
  goto/32 :start
.end method

# Nothing in the try can throw, so the handler is left out.
# CHECK-LABEL: "LTest;->quietTry(
# CHECK-NOT:     hgraph.{{try|caught|throw}}
.method static quietTry(I)I
  .locals 0
  :start
  div-int/lit8 p0, p0, 2
  :end
  .catchall {:start .. :end} :handler
  return p0
  :handler
  move-exception p0
  throw p0
.end method

# CHECK-LABEL: "LTest;->switchGaps(
# CHECK:         hgraph.switch %{{.+}} [5: ^[[CASE:[a-z0-9]+]], 7: ^[[CASE]]] else
.method static switchGaps(I)V
  .locals 0
  packed-switch p0, :cases
  :default
  return-void
  :case
  return-void
  :cases
  .packed-switch 5
    :case
    :default
    :case
  .end packed-switch
.end method
