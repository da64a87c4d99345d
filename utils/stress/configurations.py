"""The ways in which a batch of programs is compiled and run."""

import os
import platform
import shlex
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import profiles
from batch import Batch, Results, parse_results
from dice import Dice

STRESS = "-Xgc:stress"
MOST_SECONDS = 900
# A stressed collector is at its busiest early in a process.
PROGRAMS_IN_A_PROCESS = 10
# These get other instructions than the default.
OTHER_CPUS = {"x86_64": "x86-64-v2", "aarch64": "neoverse-n1"}
# What may run in any order and any number of times.
PASSES = (
    *("intrinsics", "sharpening", "constant-folding", "simplify", "dce", "gvn", "licm", "bce"),
    *("lse", "strength-reduce", "dead-phis", "redundant-phis", "select", "inline"),
    *("fold-statics", "split-cold-paths", "sink-allocations", "vectorize"),
    *("fuse-concatenation", "unswitch", "peel", "thin-suspend-checks"),
    "select{max-arm-ops=4 max-selects=4}",
    "inline{max-callee-size=300 max-guards=2 max-recursion=2 inline-boxing=true}",
)


@dataclass
class Configuration:
    target: str
    flags: list[str]
    stresses_collector: bool = True
    # Where to put the profile that its runs record, for later configurations.
    profile: Path | None = None

    def describe(self, dexc: Path, dex: Path, name: str) -> str:
        """A command for the shell that repeats one program's run."""
        command = shlex.join([str(dexc), str(dex), *self.flags, "--run", "--", name])
        return f"DEXRT_OPTIONS={STRESS} {command}" if self.stresses_collector else command


def shuffled_passes(dice: Dice) -> str:
    chosen = dice.some(PASSES * 2, dice.between(6, 20))
    return "--passes=" + ",".join(f"hgraph-{name}" for name in chosen)


def choose_configurations(
    targets: list[str], dice: Dice, orders: int, profile: Path
) -> list[Configuration]:
    """The first is the plainest: it is the oracle for programs that HotSpot cannot run."""
    use_profile = f"--profile-use={profile}"
    chosen = []
    for target in targets:
        chosen.append(Configuration(target, ["-O0"], stresses_collector=False))
        if target == targets[0]:
            chosen.append(Configuration(target, ["-O0", "--profile-generate"], False, profile))
        few_registers = f"--registers={dice.between(5, 8)}"
        other_cpu = dice.one([], [f"--mcpu={OTHER_CPUS[target]}"])
        chosen += [
            Configuration(target, ["-O1", *dice.one([], [], [few_registers], ["--debuggable"])]),
            Configuration(target, ["-O2"]),
            Configuration(target, ["-O2", use_profile, few_registers, *other_cpu]),
            *(
                Configuration(target, [shuffled_passes(dice), *dice.one([], [use_profile])])
                for _ in range(orders)
            ),
        ]
    for configuration in chosen:
        configuration.flags += [f"--target={configuration.target}", "--check-allocation"]
    return chosen


def run(command: list[str], folder: str, runtime: str = "") -> tuple[str, str]:
    """Gives the output, and what went wrong if anything did."""
    environment = os.environ | {"DEXRT_OPTIONS": runtime}
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            capture_output=True,
            env=environment,
            errors="replace",
            timeout=MOST_SECONDS,
        )
    except subprocess.TimeoutExpired as timeout:
        return (timeout.stdout or b"").decode(errors="replace"), "no end"
    if not done.returncode and not done.stderr:
        return done.stdout, ""
    return done.stdout, "\n".join([f"exit status {done.returncode}", *done.stderr.split("\n")[:8]])


def run_batch(batch: Batch, configuration: Configuration, dexc: Path) -> Results:
    """A program that crashes has the message as its result, as has the first if none compiles."""
    with tempfile.TemporaryDirectory() as folder:
        program = f"{folder}/program"
        _, fault = run([str(dexc), str(batch.dex), *configuration.flags, "-o", program], folder)
        if fault:
            return {batch.names[0]: fault}
        target = configuration.target
        command = [program] if target == platform.machine() else [f"qemu-{target}", program]
        results: Results = {}
        recorded, records = Path(folder, profiles.FILE_NAME), []
        while rest := [name for name in batch.names if name not in results]:
            names = rest[:PROGRAMS_IN_A_PROCESS]
            output, fault = run(command + names, folder, STRESS * configuration.stresses_collector)
            results |= {n: line for n, line in parse_results(output).items() if n in names}
            if missing := [name for name in names if name not in results]:
                results[missing[0]] = fault or "no output"
            elif fault:
                results[names[-1]] = fault
            if recorded.exists():
                records.append(recorded.read_text())
        if configuration.profile:
            configuration.profile.write_text(profiles.distort(records))
        return results
