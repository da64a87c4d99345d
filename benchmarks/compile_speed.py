#!/usr/bin/env python3
"""Time dex-translate beside `dexdump -d`, which stands in for ART's dex2oat.

dex2oat -j1 takes about 6 times dexdump's CPU time. The two sides alternate, and each
figure is the median over the repeats.
"""

import argparse
import hashlib
import re
import struct
import tempfile
import zipfile
import zlib
from pathlib import Path
from statistics import median

from measure import ROOT, Command, print_header, print_row, run

COPIES = 10
# The length of a dex string, and a descriptor up to its first slash.
FOREIGN_PACKAGE = re.compile(rb"[\x80-\xff]*[\x00-\x7f]\[*L(?!java|jdk|sun|dalvik)[a-z0-9]+/")


def megabytes(object_file: Path, prefix: str) -> float:
    sections = run(["llvm-size-22", "-A", object_file]).stdout.splitlines()
    return sum(int(line.split()[1]) for line in sections if line.startswith(prefix)) / 1e6


def translate(args: argparse.Namespace, *options: str | Path) -> list[str | Path]:
    return [args.bin / "dex-translate", f"--target={args.target}", *options]


def measure_levels(args: argparse.Namespace, scratch: Path) -> None:
    print_header(
        "App", "Level", "CPU s", "Over dexdump", "-j2 gain", "Peak MiB", "Code MB", "Data MB"
    )
    first, second = scratch / "first.o", scratch / "second.o"
    for app in args.apps:
        for level in args.levels:
            rounds = [
                (
                    run(["dexdump", "-d", app], quiet=True),
                    run(translate(args, app, f"-O{level}", "-j1", "-o", first)),
                    run(translate(args, app, f"-O{level}", "-j2", "-o", second)),
                )
                for _ in range(args.repeats)
            ]
            if first.read_bytes() != second.read_bytes():
                raise SystemExit(f"{app}: -j1 and -j2 made different objects at -O{level}")
            print_row(
                app.name,
                f"-O{level}",
                f"{median(one.cpu_seconds for _, one, _ in rounds):.2f}",
                f"{median(one.cpu_seconds / peer.cpu_seconds for peer, one, _ in rounds):.1f}",
                f"{median(one.wall_seconds / two.wall_seconds for _, one, two in rounds):.2f}",
                f"{median(one.peak_mib for _, one, _ in rounds):.0f}",
                f"{megabytes(first, '.text'):.1f}",
                f"{megabytes(first, '.data'):.1f}",
            )


def print_cost(args: argparse.Namespace, app: Path, what: str, command: Command) -> None:
    runs = [run(command) for _ in range(args.repeats)]
    print_row(
        app.name,
        what,
        f"{median(each.cpu_seconds for each in runs):.2f}",
        f"{median(each.peak_mib for each in runs):.0f}",
    )


def measure_ways(args: argparse.Namespace, scratch: Path) -> None:
    print_header("App", "Way, at -O1 -j1", "CPU s", "Peak MiB")
    text, bytecode, output = scratch / "app.mlir", scratch / "app.mlirbc", scratch / "output"
    flags: Command = ["-O1", "-j1", "-o", output]
    opt: Command = [args.bin / "dex-opt", "--hgraph-O1", "--mlir-disable-threading", "-o", output]
    for app in args.apps:
        importing = translate(args, app, "--import-dex")
        ways: dict[str, Command] = {
            "dex to object": translate(args, app, *flags),
            "-g": translate(args, app, "-g", *flags),
            "--import-dex": [*importing, "-o", text],
            "--import-dex --emit-bytecode": [*importing, "--emit-bytecode", "-o", bytecode],
            "dex-opt on text": [*opt, text],
            "dex-opt on bytecode": [*opt, bytecode, "--emit-bytecode"],
            "--hgraph-to-asm on bytecode": translate(args, bytecode, "--hgraph-to-asm", *flags),
        }
        for what, command in ways.items():
            print_cost(args, app, what, command)


def rename_packages(dex: bytes, digit: int) -> bytes:
    """Turn `Lcom/a/B;` into `Lcom7a/B;`, which keeps the strings' lengths and order."""
    data = bytearray(dex)
    count, table = struct.unpack_from("<II", data, 56)
    for offset in struct.unpack_from(f"<{count}I", data, table):
        if match := FOREIGN_PACKAGE.match(dex, offset):
            data[match.end() - 1] = ord("0") + digit
    data[12:32] = hashlib.sha1(data[32:]).digest()
    struct.pack_into("<I", data, 8, zlib.adler32(data[12:]))
    return bytes(data)


def write_copies(app: Path, count: int, path: Path) -> None:
    with zipfile.ZipFile(app) as archive:
        names = [name for name in archive.namelist() if re.fullmatch(r"classes\d*\.dex", name)]
        files = [archive.read(name) for name in names]
    copies = (rename_packages(dex, digit) for digit in range(count) for dex in files)
    with zipfile.ZipFile(path, "w") as archive:
        for number, dex in enumerate(copies, 1):
            archive.writestr(f"classes{number if number > 1 else ''}.dex", dex)


def measure_tenfold(args: argparse.Namespace, scratch: Path) -> None:
    print_header("App", "Input", "CPU s", "Peak MiB")
    copies = scratch / "copies.apk"
    for app in args.apps:
        for count in (1, COPIES):
            write_copies(app, count, copies)
            for level in args.levels:
                command = translate(args, copies, f"-O{level}", "-j1", "-o", scratch / "app.o")
                print_cost(args, app, f"{count} times, -O{level}", command)


def main() -> None:
    tables = {"levels": measure_levels, "ways": measure_ways, "tenfold": measure_tenfold}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", type=Path, nargs="+", help="APKs, or jars of dex")
    parser.add_argument("--table", choices=tables, default="levels", help="default: %(default)s")
    parser.add_argument("--bin", type=Path, default=ROOT / "build/bin")
    parser.add_argument("--levels", default="012", help="default: %(default)s")
    parser.add_argument("--target", default="x86_64")
    parser.add_argument("--repeats", type=int, default=5)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        tables[args.table](args, Path(scratch))


if __name__ == "__main__":
    main()
