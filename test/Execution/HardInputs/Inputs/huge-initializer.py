"""Prints a smali class whose static initializer has over 40,000 code units."""

COUNT = 4000

print(f""".class LHuge;
.super Ljava/lang/Object;
.field static table:[Ljava/lang/Integer;
.method static constructor <clinit>()V
  .locals 3
  const/16 v0, {COUNT}
  new-array v0, v0, [Ljava/lang/Integer;""")
for index in range(COUNT):
    print(f"""  const/16 v1, {index}
  mul-int v2, v1, v1
  invoke-static {{v2}}, Ljava/lang/Integer;->valueOf(I)Ljava/lang/Integer;
  move-result-object v2
  aput-object v2, v0, v1""")
print("""  sput-object v0, LHuge;->table:[Ljava/lang/Integer;
  return-void
.end method""")
