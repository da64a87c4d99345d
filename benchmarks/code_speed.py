#!/usr/bin/env python3
"""Run the programs in benchmarks/programs, built by dexc, beside HotSpot's C1 and C2.

A run's time is that of its best round. The sides alternate, all with the same heap size, and
each ratio to C2 is the median over the repeats. Every run's checksum is checked.
"""

import argparse
from pathlib import Path
from statistics import geometric_mean, median

from chart import draw_ratios
from measure import Command, print_header, print_row
from suite import C1, Program, add_arguments, get_programs

SIDES = ["C1", "-O1", "-O2", "-O2, profile"]


def best_round(program: Program, command: Command, rounds: int) -> float:
    done = program.run(command, rounds, program.heap_options())
    lines = (line.split() for line in done.stderr.splitlines())
    return min(int(words[2]) for words in lines if words[:1] == ["round"]) / 1e9


def build_with_profile(program: Program) -> Command:
    program.run(program.build("counting", "--profile-generate"), 1, program.heap_options())
    return program.build("profiled", f"--profile-use={program.work / 'default.dexprof'}")


def measure(program: Program, args: argparse.Namespace) -> list[float]:
    """Print the program's row, and return its ratios."""
    c2 = program.on_hotspot(*program.heap_options())
    sides = [
        program.on_hotspot(*C1, *program.heap_options()),
        program.build("O1", "-O1"),
        program.build("O2"),
        build_with_profile(program),
    ]
    references, ratios = [], []
    for _ in range(args.repeats):
        references.append(best_round(program, c2, args.rounds))
        times = [best_round(program, side, args.steady_rounds) for side in sides]
        ratios.append([time / references[-1] for time in times])
    medians = [median(column) for column in zip(*ratios, strict=True)]
    print_row(program.name, f"{median(references) * 1000:.0f}", *(f"{m:.2f}" for m in medians))
    return medians


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    parser.add_argument("--rounds", type=int, default=12, help="for C2, which must warm up")
    parser.add_argument("--steady-rounds", type=int, default=4, help="for C1 and dexc")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--chart", type=Path, help="also draw the times, as SVG")
    args = parser.parse_args()

    programs = get_programs(args)
    print_header("Program", "C2, ms", *SIDES)
    rows = {program.name: measure(program, args) for program in programs}
    means = [geometric_mean(column) for column in zip(*rows.values(), strict=True)]
    print_row("geometric mean", "", *(f"**{mean:.2f}**" for mean in means))
    if args.chart:
        rows["geometric mean"] = means
        ours = {name: ratios[1:] for name, ratios in rows.items()}
        args.chart.write_text(draw_ratios(ours, SIDES[1:], "Time over HotSpot C2's"))


if __name__ == "__main__":
    main()
