# Converted once by the build, to find the classes of smali that are worth sharing.
.class public LAssembled;
.super Ljava/lang/Object;

.field static count:I = 1

.method public static run(I)Ljava/lang/String;
  .registers 2
  :start
  sget v0, LAssembled;->count:I
  if-eqz p0, :end
  invoke-static {v0}, LAssembled;->run(I)Ljava/lang/String;
  :end
  .catchall {:start .. :end} :end
  const-string v0, "done"
  return-object v0
.end method
