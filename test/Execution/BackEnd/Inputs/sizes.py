"""Print a smali class whose branches, frame, fields and switch are beyond any short encoding."""

STEPS = 30_000
SLOTS = 4_500
CASES = 5_000


def method(signature: str, registers: int, body: list[str]) -> None:
    print(f".method static {signature}\n.registers {registers}", *body, ".end method", sep="\n")


def far(name: str, steps: int) -> None:
    """Three kinds of branch over `steps` remainders, and a loop around them."""
    body = ["const-wide v0, 1000000007L", "const-wide v2, 0x123456789L", "const/4 v4, 0"]
    body += [":again", "const/4 v5, 7"]
    for number, test in enumerate(["if-gez p2", "if-nez p2", "if-ne p2, v5"]):
        body += [f"{test}, :near{number}", "goto/32 :next", f":near{number}"]
    body += ["add-long/2addr p0, v2", "rem-long/2addr p0, v0"] * steps
    body += [":next", "add-int/lit8 p2, p2, 1", "add-int/lit8 v4, v4, 1", "const/16 v5, 10"]
    body += ["if-eq v4, v5, :done", "goto/32 :again", ":done", "return-wide p0"]
    method(f"{name}(JI)J", 9, body)


def frame() -> None:
    """Keeps every element, and a reference, alive across a collection."""
    body = ["move-object/from16 v0, p0"]
    for slot in range(SLOTS):
        body += [f"const v1, {slot}", "aget-wide v2, v0, v1", f"move-wide/16 v{6 + 2 * slot}, v2"]
    body += ["invoke-static {v0}, LMain;->clearAndCollect([J)V", "array-length v1, v0"]
    body += ["int-to-long v2, v1"]
    for slot in range(SLOTS):
        body += [f"move-wide/16 v4, v{6 + 2 * slot}", "sub-long v2, v4, v2"]
    method("frame([J)J", 7 + 2 * SLOTS, [*body, "return-wide v2"])


def fields() -> None:
    """Copies a value through the first and the last fields of both kinds."""
    body = []
    for number in (0, SLOTS - 1):
        body += [f"iput-wide p1, p0, LSizes;->own{number:04}:J"]
        body += [f"iget-wide v0, p0, LSizes;->own{number:04}:J"]
        body += [f"sput-wide v0, LSizes;->shared{number:04}:J"]
        body += [f"sget-wide p1, LSizes;->shared{number:04}:J"]
    body += ["iget-wide v0, p0, LSizes;->own4000:J", "add-long/2addr p1, v0"]
    method("fields(LSizes;J)J", 5, [*body, "return-wide p1"])


def switch() -> None:
    body = ["packed-switch p0, :table", "const/4 v0, -1", "return v0"]
    for case in range(CASES):
        body += [f":case{case}", f"const v0, {case * 100_003}", "return v0"]
    body += [":table", ".packed-switch 70001", *(f":case{case}" for case in range(CASES))]
    method("choose(I)I", 2, [*body, ".end packed-switch"])


print(".class LSizes;\n.super Ljava/lang/Object;")
for field in range(SLOTS):
    print(f".field {'volatile' * (field % 2)} own{field:04}:J")
    print(f".field static volatile shared{field:04}:J")
print(".method constructor <init>()V\n.registers 1")
print("invoke-direct {p0}, Ljava/lang/Object;-><init>()V\nreturn-void\n.end method")
far("far", STEPS // 20)
far("farther", STEPS)
frame()
fields()
switch()
