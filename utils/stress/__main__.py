"""Generate programs, and check that they print the same however they are compiled and run."""

import argparse
import sys
from pathlib import Path

from batch import Batch, prepare
from configurations import Configuration, choose_configurations, run_batch
from dice import Dice

MOST_REPORTS = 3


def check(batch: Batch, configurations: list[Configuration], dexc: Path) -> bool:
    expected, all_agree = dict(batch.expected), True
    for configuration in configurations:
        results = run_batch(batch, configuration, dexc)
        for name, line in results.items():
            expected.setdefault(name, line if line.startswith(name) else f"{name} to end")
        wrong = [name for name, line in results.items() if line != expected[name]]
        if wrong:
            all_agree = False
            print(f"FAILED: {' '.join(wrong)}")
            print(f"  {configuration.describe(dexc, batch.dex, wrong[0])}")
        for name in wrong[:MOST_REPORTS]:
            print(f"  expected {expected[name]}\n  but got  {results[name]}", flush=True)
    return all_agree


def main() -> None:
    parser = argparse.ArgumentParser(prog="utils/stress", description=__doc__)
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[2] / "build")
    parser.add_argument("--work", type=Path, help="keeps the programs; default: BUILD/stress")
    parser.add_argument("--first", type=int, default=0, help="the first program's seed")
    parser.add_argument("--count", type=int, default=500, help="how many programs")
    parser.add_argument("--batch", type=int, default=250, help="how many are linked together")
    parser.add_argument("--targets", default="x86_64", help="separated by commas")
    parser.add_argument("--orders", type=int, default=1, help="random orders of passes to try")
    parser.add_argument("--salt", type=int, default=0, help="varies the orders and registers")
    parser.add_argument("--verify-each", action="store_true", help="verify after each pass")
    args = parser.parse_args()

    build = args.build.absolute()
    dexc, jdk, work = build / "bin/dexc", build / "lib/dexmlir/jdk", args.work or build / "stress"
    seeds, failures = range(args.first, args.first + args.count), 0
    for start in range(0, args.count, args.batch):
        some = seeds[start : start + args.batch]
        batch = prepare(some, work.absolute(), dexc, jdk)
        dice, profile = Dice(some.start + (args.salt << 32)), batch.folder / "distorted.dexprof"
        configurations = choose_configurations(args.targets.split(","), dice, args.orders, profile)
        for configuration in configurations:
            configuration.flags += ["--verify-each"] * args.verify_each
        if check(batch, configurations, dexc):
            print(f"{some[0]} to {some[-1]} agree in {len(configurations)} ways", flush=True)
        else:
            failures += 1
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
