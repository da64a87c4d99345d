"""The programs in benchmarks/programs: how each is built and run."""

import argparse
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from measure import ROOT, Command, Run, run

HERE = ROOT / "benchmarks"
C1 = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]


@dataclass
class Program:
    folder: Path
    bin: Path
    work: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def jdk(self) -> Path:
        return self.bin.parent / "lib/dexmlir/jdk"

    @property
    def classes(self) -> Path:
        return self.work / f"{self.name}-classes.jar"

    @property
    def dex(self) -> Path:
        return self.work / f"{self.name}-dex.jar"

    def heap_options(self) -> list[str]:
        stated = self.folder / "heap.txt"
        size = stated.read_text().strip() if stated.exists() else "256m"
        return [f"-Xms{size}", f"-Xmx{size}"]

    def libraries(self) -> list[str]:
        listing = self.folder / "libs.txt"
        lines = listing.read_text().splitlines() if listing.exists() else []
        for package, jar in map(str.split, lines):
            if not Path(jar).exists():
                sys.exit(f"{self.name} needs {jar}: install the Debian package {package}")
        return [line.split()[1] for line in lines]

    def convert(self) -> None:
        """Make its class files and its dex, with the library classes that it reaches."""
        sources = [HERE / "common/Bench.java", *self.folder.glob("*.java")]
        newest = max(source.stat().st_mtime for source in sources)
        if self.dex.exists() and newest < self.dex.stat().st_mtime:
            return
        jars = self.libraries()
        with tempfile.TemporaryDirectory() as scratch:
            options = ["-encoding", "UTF-8", "-proc:none", "-cp", ":".join([scratch, *jars])]
            run([self.jdk / "bin/javac", *options, "-d", scratch, *sources])
            pack = HERE / "common/Pack.java"
            run([self.jdk / "bin/java", *C1, pack, self.classes, scratch, *jars])
        run([self.bin / "dexc", "--emit=dex", self.classes, "-o", self.dex])

    def build(self, suffix: str, *flags: str) -> Command:
        binary = self.work / f"{self.name}-{suffix}"
        run([self.bin / "dexc", self.dex, "--main=Main", *flags, "-o", binary])
        return [binary]

    def on_hotspot(self, *flags: str) -> Command:
        return [self.jdk / "bin/java", *flags, "-cp", self.classes, "Main"]

    def run(self, command: Command, rounds: int, runtime_options: list[str]) -> Run:
        """Run it in the work folder, and check its checksum."""
        environment = {"DEXRT_OPTIONS": " ".join(runtime_options)}
        done = run([*command, str(rounds)], environment, folder=self.work)
        if done.stdout != (self.folder / "expected.txt").read_text():
            sys.exit(f"wrong checksum from {' '.join(map(str, command))}: {done.stdout}")
        return done


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", help="only these programs")
    parser.add_argument("--bin", type=Path, default=ROOT / "build/bin")
    parser.add_argument("--work", type=Path, default=ROOT / "build/benchmarks")


def get_programs(args: argparse.Namespace) -> list[Program]:
    args.work.mkdir(parents=True, exist_ok=True)
    folders = [HERE / "programs" / name for name in args.names] or sorted(HERE.glob("programs/*"))
    programs = [Program(folder, args.bin.resolve(), args.work.resolve()) for folder in folders]
    for program in programs:
        program.convert()
    return programs
