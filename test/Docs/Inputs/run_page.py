"""Runs the examples of a page of the manual.

    run_page.py SCRATCH PAGE

In a `console` block, a line that starts with `$ ` is a command, and the lines below it are all that
it must print, but for white space. There `...` stands for any text, of any number of lines. The
commands run in SCRATCH, beside a link to `examples`. An `mlir` block that is a whole method must
pass the verifier.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

scratch, page = map(Path, sys.argv[1:])


def run(command, text=""):
    result = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        cwd=scratch,
        input=text,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if result.returncode:
        sys.exit(f"{page}: failed: {command}\n{result.stdout}")
    return result.stdout


def matches(expected, actual):
    parts = [re.escape("".join(part.split())) for part in expected.split("...")]
    return re.fullmatch(".*?".join(parts), "".join(actual.split()))


shutil.rmtree(scratch, ignore_errors=True)
scratch.mkdir(parents=True)
(scratch / "examples").symlink_to(Path(__file__).parents[3] / "examples")

count = 0
for language, block in re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(), re.M | re.S):
    if language == "mlir" and block.startswith("hgraph."):
        run("dex-opt", block)
        count += 1
    elif language == "console":
        for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.M)[1:]:
            command, expected = example.split("\n", 1)
            actual = run(command)
            if not matches(expected, actual):
                sys.exit(f"{page}: {command}\n--- should print\n{expected}--- prints\n{actual}")
            count += 1
if not count:
    sys.exit(f"{page}: no examples")
