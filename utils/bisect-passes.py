#!/usr/bin/env python3
"""Find the pass and the method with which a program starts to go wrong.

Takes a dexc command that has --run, and searches for the lowest --pass-limit at which its output
or exit status differs from that with no optimization. Give it dex, which needs no converting:

    utils/bisect-passes.py build/bin/dexc program.jar -O2 --run -- ARGUMENT...
"""

import argparse
import os
import re
import signal
import subprocess
import sys
from typing import NamedTuple

NO_LIMIT = 2**32 - 1


class Run(NamedTuple):
    outcome: tuple[int, bytes]
    # How many optimizations ran, and the last of them. Unknown if the compiler crashed.
    optimizations: int | None
    last: str


def run(command: list[str], limit: int, timeout: float) -> Run:
    limited = [command[0], f"--pass-limit={limit}", *command[1:]]
    pipe = subprocess.PIPE
    with subprocess.Popen(limited, stdout=pipe, stderr=pipe, start_new_session=True) as process:
        try:
            output, errors = process.communicate(timeout=timeout)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGTERM)
            output, errors = process.communicate()
    note = re.search(r"^last optimization: (\d+), (.*)", errors.decode(errors="replace"), re.M)
    outcome = process.returncode, output
    return Run(outcome, int(note[1]), note[2]) if note else Run(outcome, None, "a crash")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--timeout", type=float, default=120, help="seconds for each run")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    args = parser.parse_args()
    if not args.command:
        parser.error("no command")

    expected, worst = (run(args.command, limit, args.timeout) for limit in (0, NO_LIMIT))
    if worst.outcome == expected.outcome:
        sys.exit("The outcome is the same with no optimization, so no pass is to blame.")
    good, bad, runs = 0, worst.optimizations or NO_LIMIT, 2
    while bad - good > 1:
        middle = (good + bad) // 2
        attempt = run(args.command, middle, args.timeout)
        runs += 1
        if attempt.outcome == expected.outcome:
            good = middle
        else:
            bad, worst = middle, attempt
    print(f"--pass-limit={bad} adds {worst.last}, and goes wrong ({runs} runs)")


if __name__ == "__main__":
    main()
