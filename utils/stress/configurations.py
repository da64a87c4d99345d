"""The ways in which a batch of programs is compiled and run."""

import os
import shlex
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

from batch import Batch, Results, parse_results
from dice import Dice

CHECKS = ["--verify-each", "--check-allocation"]
SECONDS_FOR_A_BATCH = 120
# What may run in any order and any number of times.
PASSES = (
    *("intrinsics", "sharpening", "constant-folding", "simplify", "dce", "gvn", "licm", "bce"),
    *("lse", "strength-reduce", "dead-phis", "redundant-phis", "select", "inline"),
    "select{max-arm-ops=4 max-selects=4}",
    "inline{max-callee-size=300 max-guards=2 max-recursion=2 inline-boxing=true}",
)


@dataclass
class Configuration:
    flags: list[str]
    runtime: str = ""

    def describe(self, dexc: Path, dex: Path, name: str) -> str:
        """A command for the shell that repeats one program's run."""
        command = shlex.join([str(dexc), str(dex), *self.flags, "--run", "--", name])
        return f"DEXRT_OPTIONS={self.runtime} {command}" if self.runtime else command


def shuffled_passes(dice: Dice) -> str:
    chosen = dice.some(PASSES * 2, dice.between(6, 20))
    return "--passes=" + ",".join(f"hgraph-{name}" for name in chosen)


def choose_configurations(target: str, seed: int, orders: int) -> list[Configuration]:
    """The first is the plainest: it is the oracle for programs that HotSpot cannot run."""
    dice = Dice(seed)

    def few_registers() -> str:
        return f"--registers={dice.between(5, 8)}"

    chosen = [
        Configuration(["-O0"]),
        Configuration(["-O1"]),
        Configuration(["-O2"]),
        Configuration(["-O2"], "-Xgc:stress"),
        Configuration(["-O2", few_registers()], "-Xgc:stress"),
        Configuration([dice.one("-O0", "-O1"), few_registers(), "--debuggable"], "-Xgc:stress"),
        *(Configuration([shuffled_passes(dice)]) for _ in range(orders)),
    ]
    for configuration in chosen:
        configuration.flags += [f"--target={target}", *CHECKS]
    return chosen


def run(command: list[str], runtime: str) -> tuple[str, str]:
    """Gives the output, and what went wrong if anything did."""
    pipe, environment = subprocess.PIPE, os.environ | {"DEXRT_OPTIONS": runtime}
    with subprocess.Popen(
        command, stdout=pipe, stderr=pipe, env=environment, errors="replace", start_new_session=True
    ) as process:
        try:
            output, errors = process.communicate(timeout=SECONDS_FOR_A_BATCH)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGTERM)
            return process.communicate()[0], "does not end"
    if process.returncode or errors:
        return output, f"exit status {process.returncode}: " + "\n".join(errors.splitlines()[:8])
    return output, ""


def run_batch(batch: Batch, configuration: Configuration, dexc: Path) -> Results:
    """A program that crashes has the message as its result. The others after it have none."""
    command = [str(dexc), str(batch.dex), "-j1", *configuration.flags, "--run", "--", *batch.names]
    output, fault = run(command, configuration.runtime)
    results = parse_results(output)
    if fault:
        results[next((n for n in batch.names if n not in results), batch.names[-1])] = fault
    return results
