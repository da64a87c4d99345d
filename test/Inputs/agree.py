"""Check that a Java program prints the same under HotSpot and at every level of dexc."""

import argparse
import difflib
import os
import shutil
import subprocess
import sys
from pathlib import Path


def run(*command, **environment):
    done = subprocess.run(
        command, stdout=subprocess.PIPE, timeout=900, env=os.environ | environment
    )
    if done.returncode:
        sys.exit(f"exit status {done.returncode}: {' '.join(map(str, command))}")
    return done.stdout.decode(errors="backslashreplace").splitlines()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jdk", type=Path, required=True)
    parser.add_argument("--scratch", type=Path, required=True)
    parser.add_argument("--targets", default="x86_64")
    parser.add_argument("--levels", default="012")
    parser.add_argument("--runtime", default="", help="DEXRT_OPTIONS")
    parser.add_argument("--flag", action="append", default=[], help="for dexc")
    parser.add_argument("sources", type=Path, nargs="+", help="one defines the class Main")
    args = parser.parse_args()

    shutil.rmtree(args.scratch, ignore_errors=True)
    classes, dex = args.scratch / "classes", args.scratch / "program.jar"
    quick = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
    javac = [args.jdk / "bin/javac", *(f"-J{flag}" for flag in quick)]
    run(*javac, "-Xlint:none", "-XDignore.symbol.file", "-d", classes, *args.sources)
    expected = run(args.jdk / "bin/java", *quick, "-Dstdout.encoding=UTF-8", "-cp", classes, "Main")
    if not expected:
        sys.exit("the program prints nothing, so there is nothing to compare")
    run("dexc", "--emit=dex", *sorted(classes.rglob("*.class")), "-o", dex)

    for target in args.targets.split(","):
        for level in args.levels:
            flags = [f"--target={target}", f"-O{level}", "--main=Main", *args.flag]
            actual = run("dexc", dex, *flags, "--run", DEXRT_OPTIONS=args.runtime)
            if actual != expected:
                lines = difflib.unified_diff(expected, actual, "HotSpot", " ".join(flags), n=1)
                sys.exit("\n".join(line.rstrip("\n") for line in lines))


if __name__ == "__main__":
    main()
