#!/usr/bin/env python3
"""Run the programs in benchmarks/programs, built by dexc, beside HotSpot's C1 and C2.

A run's time is that of its best round. The sides alternate, all with a 256 MB heap, and
each ratio to C2 is the median over the repeats. Every run's checksum is checked.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean, median

from measure import ROOT, Command, print_header, print_row, run

HERE = ROOT / "benchmarks"
HEAP = ["-Xms256m", "-Xmx256m"]
C1 = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]


def libraries(program: Path) -> list[str]:
    listing = program / "libs.txt"
    pairs = [line.split() for line in listing.read_text().splitlines()] if listing.exists() else []
    for package, jar in pairs:
        if not Path(jar).exists():
            sys.exit(f"{program.name} needs {jar}: install the Debian package {package}")
    return [jar for _, jar in pairs]


def convert(program: Path, jdk: Path, args: argparse.Namespace) -> tuple[Path, Path]:
    """The program as class files and as dex, with the library classes that it reaches."""
    classes, dex = (args.work / f"{program.name}-{form}.jar" for form in ("classes", "dex"))
    sources = [HERE / "common/Bench.java", *program.glob("*.java")]
    if dex.exists() and all(source.stat().st_mtime < dex.stat().st_mtime for source in sources):
        return classes, dex
    jars = libraries(program)
    with tempfile.TemporaryDirectory() as scratch:
        options = ["-encoding", "UTF-8", "-proc:none", "-cp", ":".join([scratch, *jars])]
        run([jdk / "bin/javac", *options, "-d", scratch, *sources])
        run([jdk / "bin/java", *C1, HERE / "common/Pack.java", classes, scratch, *jars])
    run([args.bin / "dexc", "--emit=dex", classes, "-o", dex])
    return classes, dex


def best_round(program: Path, command: Command, rounds: int) -> float:
    done = run([*command, str(rounds)], {"DEXRT_OPTIONS": " ".join(HEAP)})
    if done.stdout != (program / "expected.txt").read_text():
        sys.exit(f"wrong checksum from {' '.join(map(str, command))}: {done.stdout}")
    lines = (line.split() for line in done.stderr.splitlines())
    return min(int(words[2]) for words in lines if words[:1] == ["round"]) / 1e9


def measure(program: Path, args: argparse.Namespace) -> list[float]:
    """Print the program's row, and return its ratios."""
    jdk = args.bin.parent / "lib/dexmlir/jdk"
    classes, dex = convert(program, jdk, args)
    c2: Command = [jdk / "bin/java", *HEAP, "-cp", classes, "Main"]
    sides: list[tuple[Command, int]] = [([c2[0], *C1, *c2[1:]], args.steady_rounds)]
    for level in args.levels:
        binary = args.work / f"{program.name}-O{level}"
        run([args.bin / "dexc", dex, "--main=Main", f"-O{level}", "-o", binary])
        sides.append(([binary], args.steady_rounds))

    references, ratios = [], []
    for _ in range(args.repeats):
        references.append(best_round(program, c2, args.rounds))
        ratios.append([best_round(program, *side) / references[-1] for side in sides])
    medians = [median(column) for column in zip(*ratios, strict=True)]
    print_row(program.name, f"{median(references) * 1000:.0f}", *(f"{m:.2f}" for m in medians))
    return medians


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only these programs")
    parser.add_argument("--bin", type=Path, default=ROOT / "build/bin")
    parser.add_argument("--work", type=Path, default=ROOT / "build/benchmarks")
    parser.add_argument("--levels", default="12", help="default: %(default)s")
    parser.add_argument("--rounds", type=int, default=12, help="for C2, which must warm up")
    parser.add_argument("--steady-rounds", type=int, default=4, help="for C1 and dexc")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()

    args.work.mkdir(parents=True, exist_ok=True)
    programs = [HERE / "programs" / name for name in args.names]
    print_header("Program", "C2, ms", "C1", *(f"-O{level}" for level in args.levels))
    rows = [measure(program, args) for program in programs or sorted(HERE.glob("programs/*"))]
    means = (f"**{geometric_mean(column):.2f}**" for column in zip(*rows, strict=True))
    print_row("geometric mean", "", *means)


if __name__ == "__main__":
    main()
