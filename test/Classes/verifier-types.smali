# The body of an invalid method throws the reason.

# REQUIRES: smali
# RUN: smali assemble --api 28 %s -o %t.dex
# RUN: dex-translate --import-dex %t.dex | FileCheck %s

.class LBad;
.super Ljava/lang/Object;
.field own:I
.field static text:Ljava/lang/String;

# CHECK-DAG: ->undefined({{.*}} at pc 0: v0 holds nothing, but return needs int"
.method static undefined()I
  .registers 1
  return v0
.end method

# CHECK-DAG: ->skipsCoreConstructor({{.*}} at pc 2: {{.*}} cannot initialize a java.lang.Throwable"
.method static skipsCoreConstructor()V
  .registers 1
  new-instance v0, Ljava/lang/Throwable;
  invoke-direct {v0}, Ljava/lang/Object;-><init>()V
  throw v0
.end method

# CHECK-DAG: ->absentConstructor({{.*}} at pc 2: LAbsent;-><init>()V cannot initialize a Bad"
.method static absentConstructor()V
  .registers 1
  new-instance v0, LBad;
  invoke-direct {v0}, LAbsent;-><init>()V
  return-void
.end method

# CHECK-DAG: ->undefinedOnOnePath({{.*}} at pc 3: v0 holds conflicting types, but return needs int"
.method static undefinedOnOnePath(I)I
  .registers 2
  if-eqz p0, :skip
  const/4 v0, 1
  :skip
  return v0
.end method

# CHECK-DAG: ->undefinedInHandler({{.*}} at pc 3: v0 holds nothing, but return needs int"
.method static undefinedInHandler(I)I
  .registers 2
  :start
  div-int v0, p0, p0
  :end
  .catchall {:start .. :end} :handler
  return p0
  :handler
  return v0
.end method

# CHECK-DAG: ->changedInTry({{.*}} at pc 7: v0 holds float, but return needs int"
.method static changedInTry(I)I
  .registers 3
  const/4 v0, 1
  :start
  div-int v1, p0, p0
  int-to-float v0, p0
  div-int v1, p0, p0
  :end
  .catchall {:start .. :end} :handler
  return p0
  :handler
  return v0
.end method

# CHECK-DAG: ->changedInLoop({{.*}} at pc 1: v0 holds conflicting types, but neg-int needs int"
.method static changedInLoop(I)V
  .registers 3
  move v0, p0
  :loop
  neg-int v1, v0
  int-to-float v0, v1
  goto :loop
.end method

# CHECK-DAG: ->floatAsInt({{.*}} at pc 0: v0 holds float, but return needs int"
.method static floatAsInt(F)I
  .registers 1
  return p0
.end method

# CHECK-DAG: ->oneAsNull({{.*}} at pc 1: v0 holds a constant, but return-object needs java.lang.Object"
.method static oneAsNull()Ljava/lang/Object;
  .registers 1
  const/4 v0, 1
  return-object v0
.end method

# CHECK-DAG: ->longAsDouble({{.*}} at pc 0: v0 holds long, but return-wide needs double"
.method static longAsDouble(J)D
  .registers 2
  return-wide p0
.end method

# CHECK-DAG: ->brokenPair({{.*}} at pc 1: v0 holds half of a pair, but return-wide needs long"
.method static brokenPair(J)J
  .registers 2
  const/4 v1, 0
  return-wide v0
.end method

# CHECK-DAG: ->movedHalf({{.*}} at pc 0: v2 holds half of a pair, but move needs int"
.method static movedHalf(J)V
  .registers 3
  move v0, p1
  return-void
.end method

# CHECK-DAG: ->referenceAsNumber({{.*}} at pc 0: v1 holds java.lang.Object, but move needs int"
.method static referenceAsNumber(Ljava/lang/Object;)V
  .registers 2
  move v0, p0
  return-void
.end method

# CHECK-DAG: ->orderedReferences({{.*}} at pc 0: v0 holds java.lang.Object, but if-ltz needs int"
.method static orderedReferences(Ljava/lang/Object;)V
  .registers 1
  if-ltz p0, :done
  :done
  return-void
.end method

# CHECK-DAG: ->mixedEquality({{.*}} at pc 0: v1 holds int, but if-eq needs a reference"
.method static mixedEquality(Ljava/lang/Object;I)V
  .registers 2
  if-eq p0, p1, :done
  :done
  return-void
.end method

# CHECK-DAG: ->wrongReturn({{.*}} at pc 0: return-void is in a method that returns int"
.method static wrongReturn()I
  .registers 0
  return-void
.end method

# CHECK-DAG: ->downcast({{.*}} at pc 0: v0 holds java.lang.Object, but return-object needs java.lang.String"
.method static downcast(Ljava/lang/Object;)Ljava/lang/String;
  .registers 1
  return-object p0
.end method

# CHECK-DAG: ->mergedClasses({{.*}} at pc 3: v1 holds java.lang.Object, but return-object needs java.lang.String"
.method static mergedClasses(LBad;Ljava/lang/String;)Ljava/lang/String;
  .registers 2
  if-eqz p0, :done
  move-object p1, p0
  :done
  return-object p1
.end method

# CHECK-DAG: ->mergedWithAbsent({{.*}} at pc 3: v0 holds Bad, but return-object needs java.lang.String"
.method static mergedWithAbsent(LAbsent;LBad;)Ljava/lang/String;
  .registers 2
  if-eqz p0, :done
  move-object p0, p1
  :done
  return-object p0
.end method

# CHECK-DAG: ->wrongSideOfTest({{.*}} at pc 4: v1 holds java.lang.Object, but return-object needs java.lang.String"
.method static wrongSideOfTest(Ljava/lang/Object;)Ljava/lang/String;
  .registers 2
  instance-of v0, p0, Ljava/lang/String;
  if-nez v0, :other
  return-object p0
  :other
  return-object p0
.end method

# CHECK-DAG: ->throwString({{.*}} at pc 0: v0 holds java.lang.String, but throw needs java.lang.Throwable"
.method static throwString(Ljava/lang/String;)V
  .registers 1
  throw p0
.end method

# CHECK-DAG: ->catchString({{.*}} at pc 0: a handler catches java.lang.String, which is not a Throwable"
.method static catchString(I)V
  .registers 1
  :start
  div-int/2addr p0, p0
  :end
  .catch Ljava/lang/String; {:start .. :end} :end
  return-void
.end method

# CHECK-DAG: ->castToInt({{.*}} at pc 0: int is not a reference type"
.method static castToInt(Ljava/lang/Object;)V
  .registers 1
  check-cast p0, I
  return-void
.end method

# CHECK-DAG: ->notAnArray({{.*}} at pc 0: v0 holds java.lang.Object, but array-length needs an array"
.method static notAnArray(Ljava/lang/Object;)V
  .registers 1
  array-length p0, p0
  return-void
.end method

# CHECK-DAG: ->mergedArrays({{.*}} at pc 3: v0 holds java.lang.Object, but array-length needs an array"
.method static mergedArrays([I[F)V
  .registers 2
  if-eqz p0, :done
  move-object p0, p1
  :done
  array-length p0, p0
  return-void
.end method

# CHECK-DAG: ->wrongElement({{.*}} at pc 0: v0 holds byte[], but aget-boolean needs another kind of array"
.method static wrongElement([BI)V
  .registers 2
  aget-boolean p0, p0, p1
  return-void
.end method

# CHECK-DAG: ->intIntoFloats({{.*}} at pc 0: v1 holds int, but aput needs float"
.method static intIntoFloats([FI)V
  .registers 2
  aput p1, p0, p1
  return-void
.end method

# CHECK-DAG: ->intIntoNull({{.*}} at pc 1: v1 holds int, but aput-object needs java.lang.Object"
.method static intIntoNull(I)V
  .registers 2
  const/4 v0, 0
  aput-object p0, v0, v0
  return-void
.end method

# CHECK-DAG: ->objectFromNull({{.*}} at pc 3: v0 holds a constant, but return-object needs java.lang.Object"
.method static objectFromNull()Ljava/lang/Object;
  .registers 1
  const/4 v0, 0
  aget v0, v0, v0
  return-object v0
.end method

# CHECK-DAG: ->wrongData({{.*}} at pc 0: v0 holds long[], but fill-array-data needs an array of 4-byte numbers"
.method static wrongData([J)V
  .registers 1
  fill-array-data p0, :data
  return-void
  :data
  .array-data 4
  1
  .end array-data
.end method

# CHECK-DAG: ->filledWithObject({{.*}} at pc 0: v0 holds java.lang.Object, but filled-new-array needs java.lang.String"
.method static filledWithObject(Ljava/lang/Object;)V
  .registers 1
  filled-new-array {p0}, [Ljava/lang/String;
  return-void
.end method

# CHECK-DAG: ->filledWithLongs({{.*}} at pc 0: filled-new-array cannot make a long[]"
.method static filledWithLongs(J)V
  .registers 2
  filled-new-array {p0, p1}, [J
  return-void
.end method

# CHECK-DAG: ->newArrayOfClass({{.*}} at pc 0: Bad is not an array type"
.method static newArrayOfClass(I)V
  .registers 1
  new-array p0, p0, LBad;
  return-void
.end method

# CHECK-DAG: ->newInstanceOfArray({{.*}} at pc 0: new-instance cannot make an array"
.method static newInstanceOfArray()V
  .registers 1
  new-instance v0, [I
  return-void
.end method

# CHECK-DAG: ->wrongFieldOpcode({{.*}} at pc 0: sget does not suit LBad;->text:Ljava/lang/String;"
.method static wrongFieldOpcode()V
  .registers 1
  sget v0, LBad;->text:Ljava/lang/String;
  return-void
.end method

# CHECK-DAG: ->wrongReceiver({{.*}} at pc 0: v0 holds java.lang.String, but iget needs Bad"
.method static wrongReceiver(Ljava/lang/String;)V
  .registers 1
  iget p0, p0, LBad;->own:I
  return-void
.end method

# CHECK-DAG: ->tooFewArguments({{.*}} at pc 0: the number of argument registers does not suit (I)V"
.method static tooFewArguments()V
  .registers 0
  invoke-static {}, LAbsent;->f(I)V
  return-void
.end method

# CHECK-DAG: ->splitArgument({{.*}} at pc 0: the halves of a wide argument are not adjacent"
.method static splitArgument(JI)V
  .registers 3
  invoke-static {p0, p2}, LAbsent;->f(J)V
  return-void
.end method

# CHECK-DAG: ->callsInitializer({{.*}} at pc 0: invoke-static cannot call LBad;-><clinit>()V"
.method static callsInitializer()V
  .registers 0
  invoke-static {}, LBad;-><clinit>()V
  return-void
.end method

# CHECK-DAG: ->virtualPrivate({{.*}} at pc 0: only invoke-direct can call the private LBad;->virtualPrivate()V"
.method private virtualPrivate()V
  .registers 1
  invoke-virtual {p0}, LBad;->virtualPrivate()V
  return-void
.end method

# CHECK-DAG: ->notPolymorphic({{.*}} at pc 0: LBad;->f([Ljava/lang/Object;)Ljava/lang/Object; is not signature polymorphic"
.method static notPolymorphic(LBad;)V
  .registers 1
  invoke-polymorphic {p0}, LBad;->f([Ljava/lang/Object;)Ljava/lang/Object;, ()V
  return-void
.end method

# CHECK-DAG: ->lateResult({{.*}} at pc 4: move-result follows a result of nothing"
.method static lateResult()V
  .registers 1
  invoke-static {}, LAbsent;->f()I
  nop
  move-result v0
  return-void
.end method

# CHECK-DAG: ->wrongResult({{.*}} at pc 3: move-result-object follows a result of int"
.method static wrongResult()V
  .registers 1
  invoke-static {}, LAbsent;->f()I
  move-result-object v0
  return-void
.end method

# CHECK-DAG: ->fallsIntoException({{.*}} at pc 1: move-exception is reached without an exception"
.method static fallsIntoException(I)V
  .registers 1
  :start
  div-int/2addr p0, p0
  :end
  .catchall {:start .. :end} :end
  move-exception p0
  return-void
.end method

# CHECK-DAG: ->usesUninitialized({{.*}} at pc 2: v0 holds an uninitialized object, but return-object needs java.lang.Object"
.method static usesUninitialized()Ljava/lang/Object;
  .registers 1
  new-instance v0, LBad;
  return-object v0
.end method

# CHECK-DAG: ->initializesTwice({{.*}} at pc 5: v0 holds java.lang.Object, but invoke-direct needs an uninitialized object"
.method static initializesTwice()V
  .registers 1
  new-instance v0, Ljava/lang/Object;
  invoke-direct {v0}, Ljava/lang/Object;-><init>()V
  invoke-direct {v0}, Ljava/lang/Object;-><init>()V
  return-void
.end method

# CHECK-DAG: ->foreignConstructor({{.*}} at pc 2: LBad;-><init>()V cannot initialize a java.lang.Object"
.method static foreignConstructor()V
  .registers 1
  new-instance v0, Ljava/lang/Object;
  invoke-direct {v0}, LBad;-><init>()V
  return-void
.end method

# CHECK-DAG: ->mergesTwoNews({{.*}} at pc 6: v0 holds conflicting types, but invoke-direct needs a reference"
.method static mergesTwoNews(I)V
  .registers 2
  new-instance v0, Ljava/lang/Object;
  if-eqz p0, :merge
  new-instance v0, Ljava/lang/Object;
  :merge
  invoke-direct {v0}, Ljava/lang/Object;-><init>()V
  return-void
.end method

# CHECK-DAG: -><init>(I)V at pc 5: the constructor returns without calling another"
.method constructor <init>(I)V
  .registers 2
  if-eqz p1, :done
  invoke-direct {v0}, Ljava/lang/Object;-><init>()V
  :done
  return-void
.end method

# CHECK-DAG: -><init>()V at pc 0: v0 holds an uninitialized object, but invoke-virtual needs java.lang.Object"
.method constructor <init>()V
  .registers 1
  invoke-virtual {p0}, Ljava/lang/Object;->hashCode()I
  invoke-direct {v0}, Ljava/lang/Object;-><init>()V
  return-void
.end method
