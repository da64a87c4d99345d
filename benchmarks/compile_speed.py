#!/usr/bin/env python3
"""Time dex-translate beside `dexdump -d`, which stands in for ART's dex2oat.

dex2oat -j1 takes about 6 times dexdump's CPU time. The two sides alternate, and each
figure is the median over the repeats.
"""

import argparse
import tempfile
from pathlib import Path
from statistics import median

from measure import ROOT, print_header, print_row, run


def code_megabytes(object_file: Path) -> float:
    sections = run(["llvm-size-22", "-A", object_file]).stdout.splitlines()
    return sum(int(line.split()[1]) for line in sections if line.startswith(".text")) / 1e6


def measure(app: Path, level: str, args: argparse.Namespace, output: Path) -> None:
    command: list[str | Path] = [args.bin / "dex-translate", app, "-o", output]
    command += [f"-O{level}", f"--target={args.target}"]
    rounds = [
        (run(["dexdump", "-d", app], quiet=True), run([*command, "-j1"]), run([*command, "-j2"]))
        for _ in range(args.repeats)
    ]
    print_row(
        app.name,
        f"-O{level}",
        f"{median(serial.cpu_seconds for _, serial, _ in rounds):.2f}",
        f"{median(serial.cpu_seconds / peer.cpu_seconds for peer, serial, _ in rounds):.1f}",
        f"{median(serial.wall_seconds / both.wall_seconds for _, serial, both in rounds):.2f}",
        f"{median(serial.peak_mib for _, serial, _ in rounds):.0f}",
        f"{code_megabytes(output):.1f}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", type=Path, nargs="+", help="APK, jar or dex files")
    parser.add_argument("--bin", type=Path, default=ROOT / "build/bin")
    parser.add_argument("--levels", default="012", help="default: %(default)s")
    parser.add_argument("--target", default="x86_64")
    parser.add_argument("--repeats", type=int, default=5)
    args = parser.parse_args()

    print_header("App", "Level", "CPU s, -j1", "Over dexdump", "-j2 gain", "Peak MiB", "Code MB")
    with tempfile.TemporaryDirectory() as scratch:
        for app in args.apps:
            for level in args.levels:
                measure(app, level, args, Path(scratch) / "app.o")


if __name__ == "__main__":
    main()
