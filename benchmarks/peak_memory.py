#!/usr/bin/env python3
"""Compare the peak memory of the programs in benchmarks/programs with HotSpot's.

Both sides have their default settings. It needs GNU time: a child of this script would start
with the script's own peak.
"""

import argparse
from statistics import geometric_mean

from measure import Command, print_header, print_row
from suite import Program, add_arguments, get_programs

ROUNDS = 12


def peak_mib(program: Program, command: Command) -> float:
    done = program.run(["time", "--format=%M", *command], ROUNDS, [])
    return int(done.stderr.split()[-1]) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    programs = get_programs(parser.parse_args())
    print_header("Program", "dexmlir, MiB", "HotSpot, MiB", "Ratio")
    ratios = []
    for program in programs:
        ours = peak_mib(program, program.build("O2"))
        theirs = peak_mib(program, program.on_hotspot())
        ratios.append(ours / theirs)
        print_row(program.name, f"{ours:.0f}", f"{theirs:.0f}", f"{ratios[-1]:.2f}")
    print_row("geometric mean", "", "", f"**{geometric_mean(ratios):.2f}**")


if __name__ == "__main__":
    main()
