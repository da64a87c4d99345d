"""Many generated programs in one jar, since javac and D8 are slow to start."""

import hashlib
import json
import shutil
import subprocess
import zipfile
from dataclasses import dataclass
from pathlib import Path

from java_program import JavaProgram
from smali_program import generate_smali

HERE = Path(__file__).parent
QUICK_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
FACTORY = """\
class Programs {
  static Subject create(String name) throws ReflectiveOperationException {
    return switch (name) {
CASES      default -> (Subject) Class.forName(name).getConstructor().newInstance();
    };
  }
}
"""

# Each program's line of checksums, by its name.
Results = dict[str, str]


def name_of(seed: int) -> str:
    """One program in three is smali."""
    return f"S{seed}" if seed % 3 == 2 else f"J{seed}"


def parse_results(output: str) -> Results:
    return {line.split()[0]: line for line in output.splitlines() if " " in line}


@dataclass
class Batch:
    folder: Path
    names: list[str]
    # What HotSpot printed, for the programs that are Java.
    expected: Results

    @property
    def dex(self) -> Path:
        return self.folder / "programs.jar"


def write_source(seed: int, folder: Path) -> Path:
    name = name_of(seed)
    is_java = name.startswith("J")
    path = folder / f"{name}.{'java' if is_java else 'smali'}"
    path.write_text(JavaProgram(name, seed).generate() if is_java else generate_smali(name, seed))
    return path


def write_factory(java: list[Path], folder: Path) -> Path:
    """Names the Java programs, so that an analysis of the whole program finds them."""
    path = folder / "Programs.java"
    cases = "".join(f'      case "{each.stem}" -> new {each.stem}();\n' for each in java)
    path.write_text(FACTORY.replace("CASES", cases))
    return path


def convert(seeds: range, folder: Path, dexc: Path, jdk: Path) -> Results:
    """Writes the sources and the dex, and runs the Java programs on HotSpot."""
    sources = [write_source(seed, folder) for seed in seeds]
    java = [path for path in sources if path.suffix == ".java"]
    smali = [path for path in sources if path.suffix == ".smali"]
    classes, jar = folder / "classes", folder / "classes.jar"
    javac: list[str | Path] = [jdk / "bin/javac", *(f"-J{flag}" for flag in QUICK_JVM), "-nowarn"]
    harness = [HERE / "Main.java", write_factory(java, folder)]
    subprocess.run([*javac, "-d", classes, *harness, *java], check=True)
    with zipfile.ZipFile(jar, "w") as archive:
        for path in sorted(classes.iterdir()):
            archive.write(path, path.name)
    shutil.rmtree(classes)
    subprocess.run([dexc, "--emit=dex", jar, *smali, "-o", folder / "programs.jar"], check=True)
    hotspot: list[str | Path] = [jdk / "bin/java", *QUICK_JVM, "-cp", jar, "Main"]
    return parse_results(subprocess.check_output(hotspot + [p.stem for p in java], text=True))


def prepare(seeds: range, work: Path, dexc: Path, jdk: Path) -> Batch:
    """Reuses the batch of an earlier run, unless the generator has changed since."""
    patterns = ("Main.java", "dice.py", "java_*.py", "smali_*.py")
    generator = b"".join(p.read_bytes() for each in patterns for p in sorted(HERE.glob(each)))
    folder = work / hashlib.sha256(generator).hexdigest()[:8] / f"{seeds.start}-{seeds.stop}"
    record = folder / "expected.json"
    if not record.exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        record.write_text(json.dumps(convert(seeds, folder, dexc, jdk)))
    return Batch(folder, [name_of(seed) for seed in seeds], json.loads(record.read_text()))
