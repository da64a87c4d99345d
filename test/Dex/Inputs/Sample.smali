.class public LSample;
.super Ljava/lang/Object;
.implements Ljava/lang/Cloneable;
.source "Sample.java"

.annotation runtime LTag;
  numbers = { -1t, 300s, 'x', 70000, -5000000000L, 1.5f, -2.25, true }
  names = { "text", LSample;, .enum LColor;->RED:LColor;, LSample;->with_space:I, LSample;->run(JI)I, null }
  nested = .subannotation LInner; .end subannotation
.end annotation
.annotation build LInvisible;
.end annotation

# Four values are narrower than their fields, and the last field has none.
.field static a:J = -1t
.field static b:D = 0.5f
.field static c:F = 3
.field static d:I = '\uffff'
.field static e:Ljava/lang/String; = "\u0000\ud83d\ude00\ud800\u00e9"
.field static f:Ljava/lang/Class; = [LSample;
.field static g:Z = true
.field static h:I

.field with_space:I
  .annotation runtime LTag;
  .end annotation
.end field

.method static run(JI)I
  .registers 5
  .param p0, "wide"
  .param p2, "divisor"
    .annotation runtime LPositive;
    .end annotation
  .end param
  .line 10
  const/4 v0, 1
  .local v0, "list":Ljava/util/List;, "Ljava/util/List<*>;"
  :start
  .line 500
  div-int/2addr v0, p2
  :middle
  .end local v0
  .line 7
  rem-int v1, v0, p2
  :end
  .restart local v0
  return v0
  :arithmetic
  .local v0, "other":I
  return p2
  :any
  return p2
  .catch Ljava/lang/ArithmeticException; {:start .. :middle} :arithmetic
  .catchall {:start .. :end} :any
.end method
