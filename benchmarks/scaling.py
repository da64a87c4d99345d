#!/usr/bin/env python3
"""Check that a method ten times as large costs about ten times as much to compile."""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

# Each shape gives the lines of a method of some size. v0 to v2 are ints, v3 is an int[] and v4 a
# Big. Registers from v10 up are for the shape.
Lines = Iterator[str]


def diamonds(size: int) -> Lines:
    for n in range(size):
        yield f"if-ge v0, v1, :a{n}\n iput v0, v4, LBig;->f:I\n add-int/lit16 v0, v0, {n}\n :a{n}"
        yield "iget v2, v4, LBig;->f:I\n xor-int/2addr v1, v2"


def nested_tests(size: int) -> Lines:
    for n in range(size):
        yield f"const v2, {n}\n if-ne v0, v2, :a{n}\n aput v1, v3, v2\n goto/32 :end\n :a{n}"
    yield ":end"


def switch(size: int) -> Lines:
    yield "packed-switch v0, :table"
    for n in range(size):
        yield f":a{n}\n mul-int/lit16 v1, v1, {n}\n" + ("goto/32 :end" if n % 2 else "")
    yield "goto/32 :end\n :table\n .packed-switch 0"
    yield from (f":a{n}" for n in range(size))
    yield ".end packed-switch\n :end"


def loops(size: int) -> Lines:
    for n in range(size):
        yield f"const v2, 0\n :a{n}\n if-ge v2, v0, :b{n}\n aget v5, v3, v2\n add-int/2addr v1, v5"
        yield f"aput v1, v3, v2\n add-int/lit8 v2, v2, 1\n goto :a{n}\n :b{n}"


def nested_loops(size: int) -> Lines:
    yield from (f":a{n}\n aget v2, v3, v0\n add-int/2addr v1, v2" for n in range(size))
    for n in reversed(range(size)):
        yield f"add-int/lit8 v0, v0, 1\n if-ge v0, v1, :b{n}\n goto/32 :a{n}\n :b{n}"


def try_ranges(size: int) -> Lines:
    for n in range(size):
        yield f":a{n}\n aget v1, v3, v1\n div-int/2addr v0, v1\n :b{n}\n goto :d{n}"
        yield f".catch Ljava/lang/RuntimeException; {{:a{n} .. :b{n}}} :c{n}"
        yield f":c{n}\n add-int/lit16 v1, v0, {n}\n :d{n}"


def one_handler(size: int) -> Lines:
    yield ":start"
    yield from ("aget v1, v3, v1\n add-int/2addr v0, v1" for _ in range(size))
    yield ":end\n .catchall {:start .. :end} :end"


def registers(size: int) -> Lines:
    for n in range(size):
        yield f"aget v1, v3, v1\n move/16 v{10 + n}, v1"
    yield ":loop"
    for n in range(size):
        yield f"move/from16 v2, v{10 + n}\n add-int/2addr v1, v2\n move/16 v{10 + n}, v1"
    yield "if-gez v1, :end\n goto/32 :loop\n :end"


def references(size: int) -> Lines:
    """Each is live across 200 branches and calls."""
    for n in range(size):
        yield f"iget-object v4, v4, LBig;->next:LBig;\n move-object/16 v{10 + n}, v4"
    for n in range(200):
        yield f"if-ge v0, v1, :a{n}\n invoke-static {{v1}}, LBig;->opaque(I)I\n move-result v1"
        yield f":a{n}"
    for n in range(size):
        yield f"move-object/from16 v5, v{10 + n}\n iput v1, v5, LBig;->f:I"


def irreducible(size: int) -> Lines:
    """A coroutine: each loop can also be entered in its middle."""
    yield "packed-switch v0, :table"
    for n in range(size):
        yield f":b{n}\n aget v2, v3, v1\n add-int/2addr v0, v2\n :a{n}"
        yield f"invoke-static {{v1}}, LBig;->opaque(I)I\n move-result v1\n if-gez v1, :b{n}"
    yield "goto :end\n :table\n .packed-switch 0"
    yield from (f":a{n}" for n in range(size))
    yield ".end packed-switch\n :end"


def interpreter(size: int) -> Lines:
    yield ":loop\n aget v2, v3, v0\n add-int/lit8 v0, v0, 1\n packed-switch v2, :table"
    yield "goto/32 :end"
    for n in range(size):
        yield f":a{n}\n iget v2, v4, LBig;->f:I\n add-int/lit16 v1, v2, {n}\n aput v1, v3, v2"
        yield "goto/32 :loop"
    yield ":table\n .packed-switch 0"
    yield from (f":a{n}" for n in range(size))
    yield ".end packed-switch\n :end"


def calls(size: int) -> Lines:
    for _ in range(size):
        yield "new-instance v5, LBig;\n invoke-direct {v5, v1}, LBig;-><init>(I)V"
        yield "invoke-virtual {v5, v4}, LBig;->add(LBig;)I\n move-result v1"


def stores(size: int) -> Lines:
    for n in range(size):
        yield f"const v2, {n}\n aget v5, v3, v2\n add-int/2addr v1, v5\n aput v1, v3, v2"


# The smaller size of each is no less than the most that a method of the apps has.
SHAPES: dict[Callable[[int], Lines], int] = {
    diamonds: 1000,
    nested_tests: 1000,
    switch: 1000,
    loops: 200,
    nested_loops: 25,
    try_ranges: 500,
    one_handler: 1000,
    registers: 300,
    references: 110,
    irreducible: 100,
    interpreter: 300,
    calls: 2000,
    stores: 1000,
}

CLASS = """\
.class LBig;
.super Ljava/lang/Object;
.field f:I
.field next:LBig;
.method static native opaque(I)I
.end method
.method constructor <init>(I)V
  .registers 2
  invoke-direct {{p0}}, Ljava/lang/Object;-><init>()V
  iput p1, p0, LBig;->f:I
  return-void
.end method
.method final add(LBig;)I
  .registers 2
  iget p0, p0, LBig;->f:I
  iget p1, p1, LBig;->f:I
  add-int/2addr p0, p1
  return p0
.end method
.method static run(II[ILBig;)I
  .registers {registers}
  move/from16 v0, p0
  move/from16 v1, p1
  move-object/from16 v3, p2
  move-object/from16 v4, p3
{body}
  add-int/2addr v0, v1
  return v0
.end method
"""


def assemble(shape: Callable[[int], Lines], size: int, work: Path) -> Path:
    source = work / f"{shape.__name__}-{size}.smali"
    count = 16 + (size if shape in (registers, references) else 0)
    text = CLASS.format(registers=count, body="\n".join(shape(size)))
    dex = source.with_suffix(".dex")
    if not dex.exists() or source.read_text() != text:
        source.write_text(text)
        subprocess.run(["smali", "assemble", "--api", "28", source, "-o", dex], check=True)
    return dex


def measure(command: list[str | Path]) -> tuple[float, float]:
    """CPU milliseconds and peak megabytes."""
    _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return (usage.ru_utime + usage.ru_stime) * 1000, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[1] / "build")
    parser.add_argument("--levels", default="012")
    parser.add_argument("shapes", nargs="*", help="default: all")
    args = parser.parse_args()
    work = args.build / "scaling"
    work.mkdir(exist_ok=True)

    print("| Shape | Size | Level | ms | ms at ten times the size | Ratio | MB | MB at ten times |")
    print("| --- " * 8 + "|")
    for shape, size in SHAPES.items():
        if args.shapes and shape.__name__ not in args.shapes:
            continue
        inputs = [assemble(shape, each, work) for each in (size, 10 * size)]
        for level in args.levels:
            tool = [args.build / "bin/dex-translate", f"-O{level}", "-j1", "-o", work / "out.o"]
            (time, memory), (more_time, more_memory) = (measure([*tool, dex]) for dex in inputs)
            times = f"{time:.0f} | {more_time:.0f} | {more_time / time:.1f}"
            sizes = f"{memory:.0f} | {more_memory:.0f}"
            print(f"| {shape.__name__} | {size} | -O{level} | {times} | {sizes} |", flush=True)


if __name__ == "__main__":
    main()
