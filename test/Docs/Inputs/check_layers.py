"""Checks that each library includes only those above it in the table of docs/architecture.md."""

import re
import sys
from pathlib import Path

source = Path(sys.argv[1])
layers = re.findall(r"^\| `([A-Z][\w/]+)` \|", (source / "docs/architecture.md").read_text(), re.M)


def get_depth(path):
    for depth, layer in enumerate(layers):
        if path.startswith(layer + "/"):
            return depth
    sys.exit(f"docs/architecture.md does not list the folder of {path}")


faults = []
for root in ("include/dexmlir", "lib", "runtime"):
    for file in (source / root).rglob("*"):
        if file.suffix in (".h", ".cpp"):
            name = str(file.relative_to(source / root))
            depth = get_depth("ABI/" if root == "runtime" else name)
            for header in re.findall(r'#include "dexmlir/(.*)"', file.read_text()):
                if get_depth(header) > depth:
                    faults.append(f"{file} must not include {header}")
sys.exit("\n".join(faults) or None)
