"""What the benchmark commands share: timing a process and printing a table."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

Command = Sequence[str | Path]


@dataclass
class Run:
    wall_seconds: float
    cpu_seconds: float
    peak_mib: float
    stdout: str
    stderr: str


def run(
    command: Command,
    environment: dict[str, str] | None = None,
    quiet: bool = False,
    folder: Path | None = None,
) -> Run:
    """Run the command to its end, and exit if it fails. A quiet one prints to /dev/null."""
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        start = time.perf_counter()
        process = subprocess.Popen(
            command,
            stdout=subprocess.DEVNULL if quiet else out,
            stderr=err,
            cwd=folder,
            env=os.environ | (environment or {}),
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        stdout, stderr = (stream.read().decode(errors="replace") for stream in (out, err))
    if process.returncode:
        sys.exit(f"{stderr}exit status {process.returncode}: {' '.join(map(str, command))}")
    return Run(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, stdout, stderr)


def print_header(*columns: str) -> None:
    print_row(*columns)
    print_row(*["---"] * len(columns))


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)
