"""Checks that the manual names each option, and that the references have each pass and op."""

import re
import subprocess
import sys
from pathlib import Path

source, build = map(Path, sys.argv[1:])


def find_missing(names, pages):
    assert names
    text = "".join(page.read_text() for page in pages)
    return [name for name in names if not re.search(rf"{re.escape(name)}(?![\w-])", text)]


def get_help(tool):
    return subprocess.check_output([tool, "--help"], text=True)


ours = "".join(get_help(tool).split("dexmlir options:")[1] for tool in ("dexc", "dex-translate"))
options = re.findall(r"^ +-(-\w[\w-]*)", ours, re.M)
passes = re.findall(r"^ +-(-hgraph-(?!stats|O)[\w-]*\w)", get_help("dex-opt"), re.M)
declarations = "".join(file.read_text() for file in build.glob("include/**/*Ops.h.inc"))
ops = re.findall(r'StringLiteral\("(hgraph\.\w+)"\)', declarations)

missing = (
    find_missing(options, source.glob("docs/*.md"))
    + find_missing(passes, [build / "docs/passes.md"])
    + find_missing(ops, [build / "docs/ops.md"])
)
sys.exit(f"not documented: {', '.join(missing)}" if missing else None)
