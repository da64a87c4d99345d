#!/usr/bin/env python3
"""Count the ARM64 instructions that each program in benchmarks/programs runs, under qemu.

A count covers the whole process: start-up, making the data, one round, and the collector.
"""

import argparse
from statistics import geometric_mean

from measure import print_header, print_row, run
from suite import HERE, Program, add_arguments, get_programs


def count(program: Program, level: str, plugin: str) -> int:
    binary = program.build(f"aarch64{level}", "--target=aarch64", level)
    done = program.run(["qemu-aarch64", "-plugin", plugin, *binary], 1, program.heap_options())
    return int(done.stderr.split()[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    args = parser.parse_args()
    programs = get_programs(args)
    plugin = str(args.work.resolve() / "count-instructions.so")
    run(["cc", "-O2", "-shared", "-fPIC", HERE / "count-instructions.c", "-o", plugin])

    print_header("Program", "-O1, millions", "-O2, millions", "-O2 over -O1")
    ratios = []
    for program in programs:
        first, second = (count(program, level, plugin) for level in ("-O1", "-O2"))
        ratios.append(second / first)
        print_row(program.name, f"{first / 1e6:.0f}", f"{second / 1e6:.0f}", f"{ratios[-1]:.2f}")
    print_row("geometric mean", "", "", f"**{geometric_mean(ratios):.2f}**")


if __name__ == "__main__":
    main()
