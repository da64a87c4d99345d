#!/usr/bin/env python3
"""Run a fuzzer, seeded with the project's tests. Findings go to BUILD/fuzz/TARGET-*."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def sources(suffix: str) -> list[str]:
    """Whole files, and the parts of files that split-file or -split-input-file would make."""
    texts = [path.read_text() for path in sorted(ROOT.glob(f"test/**/*{suffix}"))]
    for path in sorted(ROOT.glob("test/**/*.test")):
        _, *parts = re.split(r"^#--- (.*)\n", path.read_text(), flags=re.M)
        named = zip(parts[::2], parts[1::2], strict=True)
        texts += [text for name, text in named if name.endswith(suffix)]
    return [part for text in texts for part in text.split("// -----")]


def write_ir_seeds(folder: Path) -> None:
    for number, text in enumerate(sources(".mlir")):
        (folder / f"{number}.mlir").write_text(re.sub(r"^ *//.*\n", "", text, flags=re.M))


def write_dex_seeds(folder: Path) -> None:
    """Only classes with much in them, since each takes a JVM. Some tests are meant to fail."""
    with tempfile.NamedTemporaryFile("w", suffix=".smali") as source:
        for number, text in enumerate(text for text in sources(".smali") if len(text) > 1000):
            Path(source.name).write_text(text)
            command = ["smali", "assemble", "--api", "28", source.name]
            subprocess.run([*command, "-o", folder / f"{number}.dex"], capture_output=True)
    # Archives, containers, annotations and debug information.
    inputs, sample = ROOT / "test/Dex/Inputs", folder / "sample.dex"
    subprocess.run(["smali", "assemble", *inputs.glob("*.smali"), "-o", sample], check=True)
    subprocess.run([sys.executable, "-B", inputs / "make_files.py", sample, folder], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=["dex", "import", "ir"])
    parser.add_argument("--build", type=Path, default=ROOT / "build-fuzz")
    parser.add_argument("--seconds", type=int, default=1800)
    parser.epilog = "Other options, such as -timeout=600, go to libFuzzer."
    args, more_options = parser.parse_known_args()

    work, is_ir = args.build / "fuzz", args.target == "ir"
    seeds, corpus = work / ("seeds-ir" if is_ir else "seeds-dex"), work / f"corpus-{args.target}"
    corpus.mkdir(parents=True, exist_ok=True)
    if not seeds.exists():
        seeds.mkdir()
        (write_ir_seeds if is_ir else write_dex_seeds)(seeds)
    fuzzer = args.build / f"bin/{args.target}-fuzzer"
    options = [f"-max_total_time={args.seconds}", f"-artifact_prefix={work}/{args.target}-"]
    options += [
        "-max_len=8192",
        "-len_control=0",
        "-timeout=60",
        "-close_fd_mask=2",
        "-print_final_stats=1",
    ]
    os.execv(fuzzer, [fuzzer, *options, *more_options, corpus, seeds])


if __name__ == "__main__":
    main()
