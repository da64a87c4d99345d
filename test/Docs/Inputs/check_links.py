"""Checks that the manual's relative links lead to a file, and to a heading in it."""

import re
import sys
from pathlib import Path


def get_anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


source = Path(sys.argv[1])
faults = []
for page in [*source.glob("*.md"), *source.glob("docs/*.md")]:
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.S)
    for path, anchor in re.findall(r"\]\(([^:)#]*)(?:#([^)]*))?\)", prose):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in get_anchors(target)):
            faults.append(f"{page}: nothing is at {path}#{anchor}")
sys.exit("\n".join(faults) or None)
